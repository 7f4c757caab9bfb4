"""`tickwork export` and `tickwork import`."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote

import httpx2
import typer

from tickwork.cli import upload_zip
from tickwork.cli.failure import fail
from tickwork.cli.remote import connect, printable, progress_bar, require_success
from tickwork.private_file import private_file

_CHUNK_BYTES = 2**16
_PLACES_SHOWN = 3


def export(url: str, token: str, campaign: str, output: Path | None, *, csv: bool) -> None:
    path = f"/api/campaigns/{quote(campaign, safe='')}/{'clocks.csv' if csv else 'export'}"
    with connect(url, token) as client, client.stream("GET", path) as response:
        require_success(response)
        with private_file(output) if output else nullcontext(sys.stdout.buffer) as out, progress_bar() as bar:
            task = bar.add_task("Exporting", total=int(response.headers.get("tickwork-records", 0)) or None)
            for chunk in response.iter_bytes():
                out.write(chunk)
                bar.advance(task, chunk.count(b"\n"))


def import_files(
    url: str,
    token: str,
    campaign: str | None,
    files: list[Path],
    *,
    dry_run: bool,
    overwrite: bool,
    confirm: str | None,
) -> None:
    alone = len(files) == 1 and files[0].is_file()
    with connect(url, token) as client:
        whole = alone and upload_zip.holds_export(files[0])
        if not (whole or campaign):
            fail("say which campaign the clocks go to, with --campaign or TICKWORK_CAMPAIGN.")
        if whole and (overwrite or confirm is not None):
            fail("--confirm and --overwrite are for clocks. A whole export makes a new campaign, and changes none.")
        params: dict[str, str | bool] = {"dryRun": dry_run} | ({} if confirm is None else {"confirm": confirm})
        params |= {"overwrite": True} if overwrite else {}
        path = "/api/campaigns/import" if whole else f"/api/campaigns/{quote(campaign or '', safe='')}/import"
        with files[0].open("rb") if alone else upload_zip.zipped(files) as stream:
            answer = _send(client, path, stream, params)
    for line in _founded(answer) if whole else _reported(answer):
        typer.echo(printable(line))
    if dry_run:
        typer.echo("This was a dry run, and changed nothing.")
        if fingerprint := answer.get("fingerprint"):
            typer.echo(printable(f"To import just this, put --confirm {fingerprint} in place of --dry-run."))


def _send(client: httpx2.Client, path: str, stream: BinaryIO, params: dict[str, str | bool]) -> Any:
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)

    def chunks() -> Iterator[bytes]:
        task = bar.add_task("Sending", total=size)
        while chunk := stream.read(_CHUNK_BYTES):
            yield chunk
            bar.advance(task, len(chunk))
        bar.add_task("Importing", total=None)

    with progress_bar() as bar:
        response = client.post(path, params=params, content=chunks(), headers={"content-length": str(size)})
    require_success(response)
    return response.json()


def _founded(answer: Any) -> Iterator[str]:
    yield "{name}. Members: {members:,}. Clocks: {clocks:,}. Events: {events:,}.".format_map(answer)
    if answer["campaignId"]:
        yield f"The new campaign is {answer['campaignId']}"


def _reported(report: Any) -> Iterator[str]:
    for created in report["created"]:
        yield f"created  {created['type']} {created['name']}{_state(created)}"
    for updated in report["updated"]:
        yield f"updated  {updated['type']} {updated['name']}: {', '.join(updated['fields'])}{_state(updated)}"
        for change in updated["changes"]:
            yield f"           {change['field']}: {_shown(change['old'])} -> {_shown(change['new'])}"
    for kept in report["kept"]:
        values = f"{kept['field']} stays {_shown(kept['value'])}, not {_shown(kept['fileValue'])}"
        yield f"kept     {kept['type']} {kept['name']}: {values}. {kept['reason']}"
    for skipped in report["skipped"]:
        yield f"skipped  {skipped['place'] or 'the file'}: {skipped['reason']}"
    for assumed in report["assumed"]:
        places = assumed["places"]
        more = f"; and {len(places) - _PLACES_SHOWN:,} more" if len(places) > _PLACES_SHOWN else ""
        yield f"assumed  {assumed['text']} ({'; '.join(places[:_PLACES_SHOWN])}{more})"
    for warning in report["warnings"]:
        yield f"warning  {warning['place'] or 'the file'}: {warning['text']}"
    yield ", ".join(f"{len(report[deed]):,} {deed}" for deed in ("created", "updated", "skipped")) + "."
    if report["kept"]:
        yield "To take the file's values in place of those that were kept, add --overwrite."


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _state(imported: Any) -> str:
    """A clock's state after the import. A challenge has none."""
    return " ({kind} {filled}/{size}, {visibility}, {status})".format_map(imported) if imported["kind"] else ""
