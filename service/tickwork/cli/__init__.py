"""The `tickwork` command and its options. A command imports its code when it runs, so that `--help` is quick."""

import gc
import io
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer, echo

gc.set_threshold(50_000)  # At the default 700, garbage collection takes a fifth of a command's start.

USUAL_URL = "http://127.0.0.1:8000"

DataDir = Annotated[Path | None, Option(help="The private cluster's folder. Unused with DATABASE_URL.")]
Url = Annotated[str, Option(envvar="TICKWORK_URL", help="The server's address.")]
Token = Annotated[str, Option(envvar="TICKWORK_TOKEN", help="Your token. The variable keeps it out of `ps`.")]
_CAMPAIGN = Option(envvar="TICKWORK_CAMPAIGN", help="The campaign's id.")

# A traceback's locals would hold tokens and database URLs.
app = Typer(
    help="Keeps the clocks of tabletop role-playing games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(user := Typer(help="Manage users.", no_args_is_help=True), name="user")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        echo(f"tickwork {version('tickwork')}")
        raise Exit


@app.callback()
def _before_any_command(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    # Windows gives a pipe or a file an old code page, which cannot spell most names.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)


@app.command()
def serve(
    host: Annotated[str | None, Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[int | None, Option(help="The port; 0 takes a free one.", show_default="PORT, or 8000")] = None,
    data_dir: DataDir = None,
    workers: Annotated[int | None, Option(help="How many processes serve.", show_default="1")] = None,
    demo: Annotated[bool | None, Option("--demo", help="Make a sample campaign, and print its tokens.")] = None,
) -> None:
    """Start the server, and unless DATABASE_URL is set, a private PostgreSQL."""
    from tickwork.cli import server

    server.serve(host=host, port=port, data_dir=data_dir, workers=workers, demo=demo)


@app.command()
def backup(file: Annotated[Path, Argument(help="The zip file to create.")], data_dir: DataDir = None) -> None:
    """Write everything to a file. It works while the server runs."""
    from tickwork.cli import backups

    backups.backup(file, data_dir)


@app.command()
def restore(
    file: Annotated[Path, Argument(exists=True, dir_okay=False, help="A file that `tickwork backup` wrote.")],
    data_dir: DataDir = None,
    replace: Annotated[bool, Option("--replace", help="Erase the data that the database holds now.")] = False,
    restore_access: Annotated[
        bool, Option("--restore-access", help="Also bring back tokens, accounts, seats and invites that ended later.")
    ] = False,
) -> None:
    """Put back a backup, whole or not at all. It works while the server runs."""
    from tickwork.cli import backups

    backups.restore(file, data_dir, replace=replace, restore_access=restore_access)


@app.command()
def export(
    token: Token,
    campaign: Annotated[str, _CAMPAIGN],
    url: Url = USUAL_URL,
    output: Annotated[Path | None, Option("--output", "-o", dir_okay=False, help="A file to write or replace.")] = None,
    csv: Annotated[bool, Option("--csv", help="Only the clocks, as a spreadsheet.")] = False,
) -> None:
    """Print a campaign and its history as JSON, from a running server."""
    from tickwork.cli import transfer

    transfer.export(url, token, campaign, output, csv=csv)


@app.command("import")
def import_files(
    files: Annotated[list[Path], Argument(exists=True, help="Files or folders of clocks, or one whole export.")],
    token: Token,
    campaign: Annotated[str | None, _CAMPAIGN] = None,
    url: Url = USUAL_URL,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would happen, and change nothing.")] = False,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Take the file's values even where that erases play or reveals a clock.")
    ] = False,
    confirm: Annotated[str | None, Option(help="A dry run's fingerprint: do just what it said, or nothing.")] = None,
) -> None:
    """Bring clocks into a campaign on a running server. A whole export makes a new campaign."""
    from tickwork.cli import transfer

    transfer.import_files(url, token, campaign, files, dry_run=dry_run, overwrite=overwrite, confirm=confirm)


@app.command("schema")
def print_schema(
    export: Annotated[bool, Option("--export", help="Print the JSON Schema of an export instead.")] = False,
    apollo: Annotated[bool, Option("--apollo", help="Print the setup of Apollo's cache instead.")] = False,
) -> None:
    """Print the GraphQL schema."""
    from tickwork.api.apollo_cache import apollo_cache
    from tickwork.api.schema import schema
    from tickwork.transfer.campaign.layout import json_schema

    print(json_schema().rstrip() if export else apollo_cache(schema.core) if apollo else schema)


@user.command("add")
def add_user(
    name: Annotated[str, Argument(help="A new name; or for another token, a user's name or id.")],
    data_dir: DataDir = None,
    new: Annotated[bool, Option("--new", help="Add a user although someone joined under this name.")] = False,
    revoke_old: Annotated[
        bool, Option("--revoke-old", help="End all the user's other tokens, invites, webhooks and sign-ins.")
    ] = False,
) -> None:
    """Print a new token for a user, who is made if need be. It works while the server runs."""
    from tickwork.cli import users

    users.add(name, data_dir, new=new, revoke_old=revoke_old)
