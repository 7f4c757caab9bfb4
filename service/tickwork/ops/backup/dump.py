"""Writing a backup. It only reads, and does not migrate, so it is safe just before an upgrade."""

from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from tickwork.operator_error import OperatorError
from tickwork.ops.backup.backup_file import MANIFEST, Contents, Manifest, member
from tickwork.ops.backup.catalog import PORTABLE, columns_by_table, row_count
from tickwork.private_file import private_file
from tickwork.store.postgres import migrations
from tickwork.store.postgres.connections import connect
from tickwork.store.postgres.primary import RawConnection
from tickwork.store.postgres.schema_version import VERSION_TABLE
from tickwork.store.tables import metadata


async def take_backup(url: str, path: Path) -> Manifest:
    connection = await connect(url)
    try:
        # One snapshot for all the tables, which holds up no writer.
        async with connection.transaction(isolation="repeatable_read", readonly=True):
            await connection.execute(PORTABLE)
            return await _write(connection, path)
    finally:
        connection.terminate()


async def _write(connection: RawConnection, path: Path) -> Manifest:
    present = await columns_by_table(connection)
    if VERSION_TABLE not in present:
        raise OperatorError("This database holds no Tickwork data.")
    revision = await connection.fetchval(f"SELECT version_num FROM {VERSION_TABLE}")
    migrations.check_usable(connection.get_server_version().major, revision)
    if path.exists():  # noqa: ASYNC240  This command has the event loop to itself.
        raise OperatorError(f"{path} exists already. Choose another name.")
    manifest = Manifest(datetime.now(UTC), revision, {})
    with private_file(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as backup:
        # Each table comes after those that it refers to, which is the order to load them in.
        for name in (table.name for table in metadata.sorted_tables if table.name in present):
            with backup.open(member(name), "w", force_zip64=True) as rows:
                status = await connection.copy_from_table(name, columns=present[name], output=rows)  # type: ignore[arg-type]
            manifest.tables[name] = Contents(present[name], row_count(status))
        backup.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest
