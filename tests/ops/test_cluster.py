import os
import shutil
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.databases import query
from tickwork.operator_error import OperatorError
from tickwork.ops.cluster import private_cluster, reach_cluster
from tickwork.ops.cluster.account import Account
from tickwork.ops.cluster.folder import Folder, wait_until
from tickwork.ops.cluster.programs import find_programs

SERVER = """
import pathlib, signal, sys, time
from tickwork.ops.cluster import private_cluster

signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job starts with it ignored.
with private_cluster(pathlib.Path(sys.argv[1])) as url:
    try:
        print(url, flush=True)
        time.sleep(60)
    except KeyboardInterrupt:
        print("finishing requests", flush=True)
        sys.stdin.read()
"""


def cluster_programs(data_dir):
    """The folder of the programs that fit this data folder's cluster."""
    folder = Folder(data_dir / "cluster")
    return find_programs(Account.for_data(folder.data), folder.major_version())


@contextmanager
def server(data_dir):
    """Another process that serves from the folder, in a process group of its own as in a terminal."""
    command = [sys.executable, "-c", SERVER, data_dir]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, process_group=0) as child:
        try:
            yield child, child.stdout.readline().strip()
        finally:
            child.terminate()


def folder(data_dir):
    return Folder(data_dir / "cluster")


def postmaster(data_dir):
    return int(folder(data_dir).pid_file.read_text().split()[0])


def marks(url):
    return query(url, "SELECT marks FROM clock")


def mark(url):
    query(url, "UPDATE clock SET marks = marks + 1")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    path = tmp_path_factory.mktemp("original")
    with private_cluster(path) as url:
        query(url, "CREATE TABLE clock AS SELECT 0 AS marks")
    return path


@pytest.fixture
def data_dir(original, tmp_path):
    """A copy of a stopped cluster, as if restored from a backup."""
    yield shutil.copytree(original, tmp_path / "copy")
    shutil.rmtree(tmp_path / "copy")


def test_the_cluster_stops_on_exit_and_keeps_its_data(data_dir):
    with private_cluster(data_dir) as url:
        mark(url)
    assert not folder(data_dir).pid_file.exists()
    with private_cluster(data_dir) as url:
        assert marks(url) == 1


def test_the_cluster_is_durable_utf8_with_no_locale(data_dir):
    with private_cluster(data_dir) as url:
        assert query(url, "SHOW fsync") == query(url, "SHOW synchronous_commit") == "on"
        assert query(url, "SHOW server_encoding") == "UTF8"
        assert query(url, "SELECT datcollate::text FROM pg_database WHERE datname = current_database()") == "C"


def test_the_only_way_in_is_a_socket_in_a_closed_folder(data_dir):
    for path in (data_dir, folder(data_dir).path):
        path.chmod(0o755)
    with private_cluster(data_dir) as url:
        assert query(url, "SHOW listen_addresses") == ""
        assert query(url, "SHOW unix_socket_directories") == "."
    assert stat.S_IMODE(folder(data_dir).path.stat().st_mode) == 0o700


@pytest.mark.parametrize("name", ['Mo\'s "table", #1 & 100% é', "long name " * 20], ids=["odd", "long"])
def test_any_folder_will_do_and_its_parents_stay_closed(tmp_path, name):
    tmp_path.chmod(0o700)
    with private_cluster(tmp_path / name) as url:
        assert query(url, "SELECT current_database()") == "tickwork"
        psql = [cluster_programs(tmp_path / name) / "psql", url, "-XAtc", "SELECT current_database()"]
        assert subprocess.check_output(psql, text=True) == "tickwork\n"
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o700


def test_a_second_server_is_refused_and_the_first_goes_on(data_dir):
    with server(data_dir) as (_, url):
        with pytest.raises(OperatorError, match="Another Tickwork is serving"), private_cluster(data_dir):
            pass
        assert marks(url) == 0


def test_a_command_uses_the_servers_cluster_and_leaves_it_running(data_dir):
    with server(data_dir) as (_, url):
        before = postmaster(data_dir)
        with reach_cluster(data_dir) as reached:
            mark(reached)
        assert (marks(url), postmaster(data_dir)) == (1, before)


def test_commands_with_no_server_take_turns_to_run_the_cluster(data_dir):
    def command(_):
        with reach_cluster(data_dir) as url:
            mark(url)
            return marks(url)

    with ThreadPoolExecutor(3) as threads:
        assert sorted(threads.map(command, range(3))) == [1, 2, 3]
    assert not folder(data_dir).pid_file.exists()


def test_a_killed_servers_postgresql_is_replaced(data_dir):
    with server(data_dir) as (child, url):
        mark(url)
        child.kill()
    orphan = postmaster(data_dir)
    with private_cluster(data_dir) as url:
        assert marks(url) == 1
        assert postmaster(data_dir) != orphan


def test_after_a_power_cut_a_reused_process_id_is_left_alone(data_dir):
    with server(data_dir) as (child, url):
        mark(url)
        child.kill()
        os.kill(postmaster(data_dir), signal.SIGKILL)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        pid_file = folder(data_dir).pid_file
        pid_file.write_text(pid_file.read_text().replace(str(postmaster(data_dir)), str(bystander.pid), 1))
        with private_cluster(data_dir) as url:
            assert marks(url) == 1
        assert bystander.poll() is None


def test_a_killed_postgresql_comes_back_under_a_running_server(data_dir):
    with private_cluster(data_dir) as url:
        mark(url)
        killed = postmaster(data_dir)
        os.kill(killed, signal.SIGKILL)
        is_ready = [cluster_programs(data_dir) / "pg_isready", "--quiet", "--dbname", url]
        wait_until(lambda: subprocess.call(is_ready) == 0, "PostgreSQL stayed down")
        assert marks(url) == 1
        assert postmaster(data_dir) != killed


def test_ctrl_c_reaches_postgresql_only_when_the_server_is_done(data_dir):
    with server(data_dir) as (child, url):
        before = postmaster(data_dir)
        os.killpg(child.pid, signal.SIGINT)
        assert child.stdout.readline() == "finishing requests\n"
        assert (marks(url), postmaster(data_dir)) == (0, before)
        child.communicate()
    assert not folder(data_dir).pid_file.exists()


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_server_that_is_told_to_end_stops_its_cluster(data_dir, ending):
    with server(data_dir) as (child, _):
        child.send_signal(ending)
        child.wait()
    assert not folder(data_dir).pid_file.exists()


def test_an_interrupted_first_start_is_begun_again(tmp_path):
    (tmp_path / "cluster/draft/base").mkdir(parents=True)
    with private_cluster(tmp_path) as url:
        assert query(url, "SELECT current_database()") == "tickwork"


def test_conda_forges_programs_run_a_cluster_that_later_starts_find_them_for(tmp_path, monkeypatch):
    monkeypatch.setenv("TICKWORK_POSTGRES_PROGRAMS", "conda-forge")
    with private_cluster(tmp_path) as url:
        assert "tickwork" in cluster_programs(tmp_path).parts
        major = query(url, "SELECT current_setting('server_version_num')::int / 10000")
    monkeypatch.delenv("TICKWORK_POSTGRES_PROGRAMS")
    with private_cluster(tmp_path) as url:
        assert query(url, "SELECT current_setting('server_version_num')::int / 10000") == major


def test_programs_of_another_major_version_are_not_used(data_dir, monkeypatch):
    monkeypatch.setenv("TICKWORK_POSTGRES_PROGRAMS", "machine")
    (folder(data_dir).data / "PG_VERSION").write_text("99\n")
    with pytest.raises(OperatorError, match="no PostgreSQL 99"):
        cluster_programs(data_dir)


def test_an_unknown_source_of_programs_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("TICKWORK_POSTGRES_PROGRAMS", "apt")
    with pytest.raises(OperatorError, match="auto, machine, conda-forge"):
        cluster_programs(tmp_path)


def test_a_failed_start_gives_postgresqls_reason(data_dir):
    (folder(data_dir).data / "postgresql.auto.conf").write_text("shared_buffers = plenty\n")
    with pytest.raises(OperatorError, match="plenty"), private_cluster(data_dir):
        pass


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(OperatorError, match="Not a directory"), private_cluster(tmp_path / "notes"):
        pass
