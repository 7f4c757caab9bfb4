"""Starting PostgreSQL, keeping it up, and stopping it."""

import os
import signal
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tickwork.operator_error import OperatorError
from tickwork.ops.cluster.account import Account
from tickwork.ops.cluster.folder import SOCKET, Folder, claim, wait_until

FAST_SHUTDOWN = signal.SIGINT
WATCH_INTERVAL = 0.5  # seconds


@contextmanager
def running(folder: Folder, programs: Path, account: Account) -> Iterator[None]:
    """Runs PostgreSQL for the length of the block, and restarts it if it exits."""
    process = start(folder, programs, account)
    leaving = threading.Event()

    def watch() -> None:
        nonlocal process
        while not leaving.wait(WATCH_INTERVAL):
            if process.poll() is not None:
                # PostgreSQL's log has the cause of a failure, and the next round tries again.
                with suppress(OperatorError, OSError):
                    process = start(folder, programs, account)

    watcher = threading.Thread(target=watch, name="postmaster", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        leaving.set()
        watcher.join()
        stop(process)


def start(folder: Folder, programs: Path, account: Account) -> subprocess.Popen[str]:
    _stop_orphan(folder)
    with claim(folder.data) as (descriptor, path), folder.log.open("a") as log:
        # After a crash, these files may name a process id that has been reused, and PostgreSQL would wait for that
        # process.
        folder.pid_file.unlink(missing_ok=True)
        (folder.data / f"{SOCKET}.lock").unlink(missing_ok=True)
        logged = log.tell()
        command = [str(programs / "postgres"), "-D", path]
        process = account.spawn(command, pass_fds=[descriptor], stdin=subprocess.DEVNULL, stdout=log, stderr=log)
    try:
        wait_until(lambda: _is_ready(folder) or process.poll() is not None, f"PostgreSQL is stuck: see {folder.log}.")
    except BaseException:
        stop(process)
        raise
    if process.returncode is not None:
        raise OperatorError(f"PostgreSQL did not start:\n{folder.log.read_bytes()[logged:].decode(errors='replace')}")
    return process


def stop(process: subprocess.Popen[str]) -> None:
    process.send_signal(FAST_SHUTDOWN)
    process.wait()


def _stop_orphan(folder: Folder) -> None:
    """Stops a PostgreSQL that a killed server left. If its socket answers, the recorded process id is still right."""
    if folder.is_listening():
        with suppress(FileNotFoundError, ProcessLookupError):
            os.kill(int(folder.pid_file.read_text().split()[0]), FAST_SHUTDOWN)
        wait_until(lambda: not folder.is_listening(), f"An earlier PostgreSQL in {folder.data} does not stop.")


def _is_ready(folder: Folder) -> bool:
    try:
        return folder.pid_file.read_bytes().split()[-1:] == [b"ready"]
    except FileNotFoundError:
        return False
