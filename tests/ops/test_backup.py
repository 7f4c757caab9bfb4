import asyncio
import json
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest

from tests.databases import query
from tests.support.client import Refused, Table
from tests.support.commands import complaint, succeed
from tests.support.server import Server
from tickwork.operator_error import OperatorError
from tickwork.ops.backup import open_backup, restore, take_backup
from tickwork.ops.backup.backup_file import MANIFEST
from tickwork.store.postgres.migrations import migrate
from tickwork.store.tables import metadata

BOARD = "cursor clocks { nodes { id name version progress { filled } } } events { nodes { id summary } }"


def everything(url):
    """Every row, but for the marks that a restore sets."""
    rows = "SELECT array_agg(line ORDER BY line) FROM (SELECT (to_jsonb(t) {})::text line FROM {} t) lines"
    marks = {"campaigns": "- 'revision' - 'restored_at'"}
    return {name: query(url, rows.format(marks.get(name, ""), name)) for name in metadata.tables}


def put_back(path, url, replace=True):
    with open_backup(path) as archive:
        asyncio.run(restore(url, archive, replace=replace))


@pytest.fixture(scope="module")
def own_server(new_database):
    with Server(new_database()) as server:
        yield server


@pytest.fixture
def played(own_server, tmp_path):
    """A table with a clock, and a backup of it."""
    table = Table(own_server)
    table.url, table.backup = own_server.database_url, tmp_path / "backup.zip"
    table.clock_id = table.clock("Tab\tand \\N\n⚙", kind="PROGRESS", size=1000, repeats=True)
    table.gm.do("clockTick", clockId=table.clock_id, idempotencyKey="first")
    asyncio.run(take_backup(table.url, table.backup))
    return table


def test_a_running_private_cluster_goes_back_to_its_backup(tmp_path):
    folder, file = ("--data-dir", str(tmp_path / "data")), tmp_path / "backup.zip"
    with Server(None, *folder) as server, ExitStack() as streams:
        table = Table(server)
        clock = table.clock(kind="PROGRESS")
        table.gm.do("clockTick", clockId=clock)
        before = [table.read(client, BOARD) for client in (table.gm, table.player)]
        assert "4 users, 1 campaign, " in succeed("backup", file, *folder)
        assert stat.S_IMODE(file.stat().st_mode) == 0o600

        table.gm.do("clockTick", clockId=clock, times=2, idempotencyKey="later")
        latecomer = table.seat("PLAYER")
        later = [table.read(client, BOARD) for client in (table.gm, table.player, latecomer)]
        stream = streams.enter_context(table.follow(table.player))
        assert "--replace" in complaint("restore", file, *folder)
        assert table.read(table.gm, BOARD) == later[0]

        succeed("restore", file, "--replace", *folder)
        assert [table.read(client, BOARD) for client in (table.gm, table.player)] == before
        with pytest.raises(Refused, match="UNAUTHENTICATED"):
            table.read(latecomer, BOARD)
        with pytest.raises(Refused, match="UNAVAILABLE"):
            stream.next()
        with table.follow(table.player, after=later[1]["cursor"]) as lost, pytest.raises(Refused, match="BAD_CURSOR"):
            lost.next()

        stream = streams.enter_context(table.follow(table.player, "... on ClockTicked { after { filled } }"))
        table.gm.do("clockTick", clockId=clock, idempotencyKey="later")
        assert stream.next() == {"after": {"filled": 2}}


def test_a_backup_moves_every_row_to_another_database(played, new_database, tmp_path):
    file, target = tmp_path / "moved.zip", new_database()
    succeed("backup", file, url=played.url)
    succeed("restore", file, url=target)
    assert everything(target) == everything(played.url)


def test_a_writer_that_holds_a_later_copy_acts_on_the_restored_one(played):
    newcomer = played.seat("GM")
    newcomer.do("clockTick", clockId=played.clock_id, times=5)
    for _ in range(2):
        put_back(played.backup, played.url)
        assert newcomer.refusal("clockTick", clockId=played.clock_id).code == "UNAUTHENTICATED"
        ticked = played.gm.do("clockTick", "clock { progress { filled } }", clockId=played.clock_id)
        assert ticked["clock"]["progress"]["filled"] == 2


def test_a_restore_brings_back_a_deleted_campaign_and_ends_one_founded_since(played):
    before = played.read(played.gm, BOARD)
    founded = played.gm.do("campaignCreate", "campaign { id }", name="Later")["campaign"]["id"]
    name = f'{{ campaign(id: "{founded}") {{ name }} }}'
    assert played.gm.ask(name) == {"name": "Later"}
    played.gm.do("campaignDelete", campaignId=played.id)
    put_back(played.backup, played.url)
    assert played.read(played.gm, BOARD) == before
    assert played.gm.ask(name) is None


def test_a_backup_and_a_restore_in_mid_play_leave_each_clock_equal_to_its_ticks(played, tmp_path):
    enough = Event()

    def keep_ticking():
        while not enough.is_set():
            answer = played.gm.send(
                f'mutation {{ clockTick(input: {{clockId: "{played.clock_id}"}}) {{ __typename }} }}'
            )
            assert {error["extensions"]["code"] for error in answer.get("errors", ())} <= {"UNAVAILABLE"}

    with ThreadPoolExecutor() as threads:
        players = [threads.submit(keep_ticking) for _ in range(3)]
        try:
            asyncio.run(take_backup(played.url, tmp_path / "busy.zip"))
            put_back(tmp_path / "busy.zip", played.url)
        finally:
            enough.set()
    for player in players:
        player.result()
    ticks = f"SELECT count(*) FROM events WHERE subject_id = '{played.clock_id}' AND event ->> 'type' = 'ClockTicked'"
    filled = played.read(played.gm, BOARD)["clocks"]["nodes"][0]["progress"]["filled"]
    assert filled == query(played.url, ticks) % 1000


def edited(change):
    def damage(path):
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        manifest = json.loads(members[MANIFEST])
        change(members, manifest)
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in (members | {MANIFEST: json.dumps(manifest)}).items():
                archive.writestr(name, data)

    return damage


def flip_a_bit(path):
    edited(lambda *_: None)(path)
    path.write_bytes(path.read_bytes().replace(b"Clockwork", b"Clockworj"))


DAMAGE = {
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:-200]), "damaged"),
    "a flipped bit": (flip_a_bit, "damaged"),
    "a missing file": (edited(lambda members, _: members.pop("events.tsv")), "lacks events.tsv"),
    "a missing table": (edited(lambda _, manifest: manifest["tables"].pop("tokens")), "does not list"),
    "missing rows": (edited(lambda members, _: members.update({"tokens.tsv": b""})), "tokens has 0 rows"),
    "a newer release": (edited(lambda _, manifest: manifest.update(revision="9999")), "newer Tickwork"),
}


@pytest.mark.parametrize(("damage", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_backup_is_refused_and_changes_nothing(played, damage, cause):
    played.gm.do("clockTick", clockId=played.clock_id)
    before = everything(played.url)
    damage(played.backup)
    with pytest.raises(OperatorError, match=cause):
        put_back(played.backup, played.url)
    assert everything(played.url) == before


def test_a_restore_that_fails_at_its_last_step_changes_nothing(played, new_database):
    target = new_database()
    migrate(target)
    query(target, "INSERT INTO users (id, name) VALUES ('usr_kept', 'Kept')")
    query(target, "ALTER TABLE campaigns ADD CONSTRAINT never_restored CHECK (restored_at = 0)")
    before = everything(target)
    assert "never_restored" in complaint("restore", played.backup, "--replace", url=target)
    assert everything(target) == before


def test_a_backup_overwrites_no_file(played):
    kept = played.backup.read_bytes()
    with pytest.raises(OperatorError, match="exists already"):
        asyncio.run(take_backup(played.url, played.backup))
    assert played.backup.read_bytes() == kept


def test_a_backup_of_the_wrong_place_says_so_and_leaves_nothing_behind(new_database, tmp_path):
    assert "holds no Tickwork data" in complaint("backup", tmp_path / "a.zip", "--data-dir", tmp_path / "typo")
    with pytest.raises(OperatorError, match="holds no Tickwork data"):
        asyncio.run(take_backup(new_database(), tmp_path / "a.zip"))
    assert not list(tmp_path.iterdir())
