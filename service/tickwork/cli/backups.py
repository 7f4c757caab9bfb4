"""`tickwork backup` and `tickwork restore`."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from tickwork.cli.failure import fail
from tickwork.cli.setup import UNREACHABLE, cluster_data_dir, read_settings, why
from tickwork.operator_error import OperatorError
from tickwork.ops import backup as backups
from tickwork.ops.backup.backup_file import Manifest
from tickwork.ops.cluster import default_data_dir, has_cluster, reach_cluster
from tickwork.settings import Settings


def backup(file: Path, data_dir: Path | None) -> None:
    settings = read_settings(data_dir=data_dir)
    folder = settings.data_dir or default_data_dir()
    with _reporting_errors("back up"):
        if not settings.database_url and not has_cluster(folder):
            fail(f"{folder} holds no Tickwork data. Give --data-dir, or set DATABASE_URL.")
        with _direct_url(settings) as url:
            manifest = asyncio.run(backups.take_backup(url, file))
    typer.echo(f"Backed up {_summary(manifest)} to {file}.")


def restore(file: Path, data_dir: Path | None, *, replace: bool, restore_access: bool) -> None:
    settings = read_settings(data_dir=data_dir)
    with _reporting_errors("restore"), backups.open_backup(file) as backup, _direct_url(settings) as url:
        kept_endings = asyncio.run(backups.restore(url, backup, replace=replace, restore_access=restore_access))
    typer.echo(f"Restored {_summary(backup.manifest)}, as of {backup.manifest.taken_at:%Y-%m-%d %H:%M:%S} UTC.")
    if kept_endings:
        typer.echo(
            "Later revocations, account deletions, removals and demotions were kept, and open invites are void. "
            "--restore-access would bring those back too."
        )
    else:
        typer.echo("Every token, account, seat and invite in the backup works again, even one that was ended later.")


@contextmanager
def _direct_url(settings: Settings) -> Iterator[str]:
    """The database's URL, past any pooler. With no DATABASE_URL, the private cluster runs meanwhile."""
    if settings.database_url:
        yield settings.database_direct_url or settings.database_url
    else:
        with reach_cluster(cluster_data_dir(settings)) as url:
            yield url


@contextmanager
def _reporting_errors(verb: str) -> Iterator[None]:
    try:
        yield
    except OperatorError as error:
        fail(error)
    except UNREACHABLE as error:
        fail(f"cannot {verb}: {why(error)}")


def _summary(manifest: Manifest) -> str:
    counts = {name: manifest.tables[f"{name}s"].rows for name in ("user", "campaign", "event")}
    return ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
