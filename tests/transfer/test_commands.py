"""`tickwork export` and `tickwork import`, and the examples in their docs."""

import json
import os
import pty
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.support.server import TICKWORK, environment
from tests.transfer.files import VERSION_1, note, sample
from tests.transfer.routes import clocks, exported
from tickwork.cli import app

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def shell(table, tmp_path):
    env = environment(url=table.server.url, token=table.gm.token, campaign=table.id)
    env |= {"PATH": f"{Path(TICKWORK).parent}{os.pathsep}{env['PATH']}", "TERM": "xterm"}

    def run(script, stderr=subprocess.PIPE):
        return subprocess.run(
            ["sh", "-ec", script], cwd=tmp_path, env=env, stdout=subprocess.PIPE, stderr=stderr, text=True
        )

    return run


@pytest.fixture
def vault(tmp_path):
    files = {"Clocks/a.md": note(name="Storm"), "Clocks/b.md": note(name="Flood"), "diary.md": b"Dear diary"}
    for path, content in (files | {".trash/c.md": note(name="Old"), "map.png": bytes(6_000_000)}).items():
        (tmp_path / "Vault" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "Vault" / path).write_bytes(content)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def outputs(shell, page):
    runs = [shell(script) for script in blocks(page, "sh")]
    assert [run.stderr for run in runs if run.returncode] == []
    return [run.stdout for run in runs]


@pytest.mark.usefixtures("vault")
def test_the_examples_of_importing_do_what_the_page_says(shell, table, tmp_path):
    (tmp_path / "clocks.csv").write_text(blocks("importing.md", "csv")[0])
    by_command, by_curl = outputs(shell, "importing.md")
    assert by_command.count("4 created, 0 updated, 0 skipped.") == 2
    assert [clock["name"] for clock in clocks(table)] == ["Storm", "Flood", "The vault door", "Guards alerted"]
    table.gm.do("actionUndo", campaignId=table.id)
    assert json.loads(by_curl)["dryRun"]
    report, printed = json.loads(shell(blocks("importing.md", "sh")[1]).stdout), blocks("importing.md", "json")[0]
    assert report == json.loads(printed) | {"fingerprint": report["fingerprint"]}


@pytest.mark.usefixtures("vault")
def test_the_command_confirms_its_preview_unless_play_has_changed_it(shell, table, tmp_path):
    def preview():
        printed = shell("tickwork import --dry-run Vault").stdout
        return printed, f"tickwork import Vault {re.search('--confirm [0-9a-f]+', printed)[0]}"

    printed, confirm = preview()
    assert "created  clock Storm (PROGRESS 0/4, SECRET, ACTIVE)" in printed
    (tmp_path / "Vault/Clocks/a.md").touch()
    assert shell(confirm).returncode == 0
    (tmp_path / "Vault/Clocks/a.md").write_bytes(note(progress=1))
    printed, confirm = preview()
    assert "filled: 0 -> 1" in printed
    table.gm.do("clockUpdate", clockId=clocks(table)[0]["id"], filled=2)
    assert "changed since that dry run" in shell(confirm).stderr
    assert "kept     clock Storm: filled stays 2, not 1." in preview()[0]
    assert "filled: 2 -> 1" in shell("tickwork import --overwrite Vault").stdout


@pytest.mark.usefixtures("vault")
def test_a_folders_other_tables_are_reported_unless_they_would_take_it_past_the_limit(shell, tmp_path):
    people = "|Name|Role|\n|-|-|\n|Wick|Fence|\n"
    (tmp_path / "Vault/thaw.md").write_text("|Clock|Progress|\n|-|-|\n|Thaw|1/4|")
    for prose, skipped in [("", 1), ("x" * 5_000_000, 0)]:
        (tmp_path / "Vault/people.md").write_text(people + prose)
        assert f"3 created, 0 updated, {skipped} skipped." in shell("tickwork import --dry-run Vault").stdout


@pytest.mark.usefixtures("vault")
def test_a_folder_gives_its_notes_lines_and_the_panel_of_progress_clocks(shell, tmp_path):
    panel = tmp_path / "Vault/.obsidian/plugins/progress-clocks/data.json"
    panel.parent.mkdir(parents=True)
    panel.write_text('{"state": {"sections": [{"children": [{"name": "Frost", "segments": 8, "filled": 3}]}]}}')
    (tmp_path / "Vault/town.md").write_text("- **Thaw**: 1/4")
    assert "4 created, 0 updated, 0 skipped." in shell("tickwork import --dry-run Vault").stdout


def test_the_examples_of_exporting_do_what_the_page_says(shell, table, tmp_path):
    table.clock("=1+1")
    printed = outputs(shell, "exporting.md")
    assert json.loads((tmp_path / "campaign.json").read_text()) == exported(table)
    assert {(tmp_path / name).stat().st_mode & 0o777 for name in ("campaign.json", "clocks.csv")} == {0o600}
    assert "'=1+1" in (tmp_path / "clocks.csv").read_text()
    assert "Members: 3. Clocks: 1. Events: 5.\nThe new campaign is cmp_" in printed[0]
    assert json.loads(printed[1]).keys() == json.loads(blocks("exporting.md", "json")[0]).keys()


def test_an_export_goes_through_a_link_and_never_replaces_a_pipe(shell, table, tmp_path):
    (tmp_path / "link").symlink_to("campaign.json")
    os.mkfifo(tmp_path / "pipe")
    assert shell("tickwork export -o link").returncode == 0
    assert json.loads((tmp_path / "campaign.json").read_text()) == exported(table)
    assert "pipe is not an ordinary file" in shell("tickwork export -o pipe").stderr
    assert ((tmp_path / "link").is_symlink(), (tmp_path / "pipe").is_fifo()) == (True, True)


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("import bad.csv", 'row 2: size is "many"'),
        ("import wildsea.json campaign.json", "campaign.json is the export of a whole campaign"),
        ("export -o missing/campaign.json", "There is no folder"),
        ("export --token wrong -o campaign.json", "This token is unknown"),
    ],
)
def test_a_failure_is_one_line_and_spoils_no_file(table, tmp_path, monkeypatch, command, complaint):
    files = {
        "bad.csv": b"name,size\nA,many",
        "wildsea.json": sample("wildsea.json"),
        "campaign.json": VERSION_1.read_bytes(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)
    env = {"TICKWORK_URL": table.server.url, "TICKWORK_TOKEN": table.gm.token, "TICKWORK_CAMPAIGN": table.id}
    run = CliRunner().invoke(app, command, env=env)
    assert (run.exit_code, run.stderr.count("\n"), run.stdout) == (1, 1, "")
    assert complaint in run.stderr
    assert ({path.name: path.read_bytes() for path in tmp_path.iterdir()}, clocks(table)) == (files, [])


def test_a_terminal_gets_a_progress_bar_which_stays_out_of_the_export(shell, table):
    screen, terminal = pty.openpty()
    run = shell("tickwork export", stderr=terminal)
    os.close(terminal)
    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as stream, suppress(OSError):
        while chunk := stream.read(4096):
            shown += chunk
    assert b"Exporting" in shown and b"100%" in shown
    assert json.loads(run.stdout) == exported(table)
