"""A backup's file: a zip with a manifest, and each table's rows in the text format of COPY."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, NamedTuple

import msgspec

from tickwork.operator_error import OperatorError

MANIFEST = "tickwork-backup.json"


class Contents(msgspec.Struct, frozen=True):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct, frozen=True):
    taken_at: datetime
    # The last migration that the tables had been through.
    revision: str
    tables: dict[str, Contents]


class BackupFile(NamedTuple):
    manifest: Manifest
    zip: zipfile.ZipFile

    def rows(self, table: str) -> IO[bytes]:
        if member(table) not in self.zip.namelist():
            raise zipfile.BadZipFile(f"it lacks {member(table)}")
        return self.zip.open(member(table))


def member(table: str) -> str:
    """The name of a table's file in the zip."""
    return f"{table}.tsv"


@contextmanager
def open_backup(path: Path) -> Iterator[BackupFile]:
    """Opens a backup to read. Damage inside a table is found, by its checksum, only when that table is read."""
    try:
        with zipfile.ZipFile(path) as backup:
            if MANIFEST not in backup.namelist():
                raise zipfile.BadZipFile(f"it lacks {MANIFEST}")
            yield BackupFile(msgspec.json.decode(backup.read(MANIFEST), type=Manifest), backup)
    except (zipfile.BadZipFile, zlib.error, msgspec.DecodeError) as error:
        raise OperatorError(f"{path} is damaged, or is not a Tickwork backup: {error}") from error
