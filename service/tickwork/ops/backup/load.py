"""Restoring a backup in one transaction, while servers may be running.

The rows are loaded into temporary tables and migrated there, so the real ones are touched only once all is well.
"""

import asyncpg
from sqlalchemy import BigInteger, cast, column, delete, exists, func, insert, select, table, text, update
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from tickwork.operator_error import OperatorError
from tickwork.ops.backup.backup_file import BackupFile
from tickwork.ops.backup.catalog import PORTABLE, columns_by_table, row_count
from tickwork.ops.backup.later_endings import keep_later_endings
from tickwork.store.postgres import migrations
from tickwork.store.postgres.schema_version import VERSION_TABLE
from tickwork.store.tables import campaigns, ended_access, metadata, users, webhooks
from tickwork.store.webhooks.records import IS_BOARD, NEEDS_REDRAW

_LOCK = text(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
_PAUSE_REAL_TIME = text(
    "UPDATE clocks SET paused = true, next_tick_at = NULL, gm_version = gm_version + 1,"
    " table_version = table_version + CAST(started AND visibility = 'OPEN' AS int)"
    " WHERE real_time IS NOT NULL AND NOT paused"
)
_STAGE = text("SET LOCAL search_path = pg_temp")
_UNSTAGE = text("SELECT set_config('search_path', quote_ident(:schema) || ', pg_temp', true)")


async def restore(url: str, backup: BackupFile, *, replace: bool, restore_access: bool = False) -> bool:
    """Replaces the database's contents with the backup's.

    Returns whether access that ended after the backup was kept ended. It is, unless `restore_access` is set or the
    database never had a user.
    """
    if not migrations.is_known(backup.manifest.revision):
        raise OperatorError("A newer Tickwork made this backup. Upgrade Tickwork to restore it.")
    async with migrations.engine(url).begin() as connection:
        await connection.run_sync(migrations.migrate_within)
        # Once to refuse quickly, and again under the lock.
        await _check_may_replace(connection, replace)
        await _stage(connection, backup)
        await _hold_off_writers(connection)
        keeps_endings = await _check_may_replace(connection, replace) and not restore_access
        if keeps_endings:
            await keep_later_endings(connection, backup.manifest.taken_at)
        await _swap(connection)
        # Drop the temporary tables. A pooler keeps the session, and they would hide the real ones from its next client.
        await connection.execute(text("SET CONSTRAINTS ALL IMMEDIATE"))
        await connection.execute(text("DISCARD TEMP"))
    return keeps_endings


async def _check_may_replace(connection: AsyncConnection, replace: bool) -> bool:
    """Refuses to erase data without `replace`. Returns whether the database has ever had a user."""
    has_users = await connection.scalar(select(exists(users)))
    if has_users and not replace:
        raise OperatorError(
            "This database already holds data. Pass --replace to erase all of it and restore the backup."
        )
    return bool(has_users or await connection.scalar(select(exists(ended_access))))


async def _stage(connection: AsyncConnection, backup: BackupFile) -> None:
    """Loads the backup into temporary tables, and migrates them to this release."""
    raw = (await connection.get_raw_connection()).driver_connection
    assert isinstance(raw, asyncpg.Connection)
    await raw.execute(PORTABLE)
    schema = await connection.scalar(select(func.current_schema()))
    await connection.execute(_STAGE)
    await connection.run_sync(migrations.migrate_within, backup.manifest.revision)
    if (await columns_by_table(raw)).keys() != {*backup.manifest.tables, VERSION_TABLE}:
        raise OperatorError("The backup is damaged: it does not list the tables of its release.")
    for name, contents in backup.manifest.tables.items():
        with backup.rows(name) as rows:
            status = await raw.copy_to_table(name, schema_name="pg_temp", columns=contents.columns, source=rows)  # type: ignore[arg-type]
        if row_count(status) != contents.rows:
            raise OperatorError(f"The backup is damaged: {name} has {row_count(status)} rows of {contents.rows}.")
    await connection.run_sync(migrations.migrate_within)
    await connection.execute(_UNSTAGE, {"schema": schema})


async def _hold_off_writers(connection: AsyncConnection) -> None:
    """Locks every table against writes, and tries again after a deadlock. Reads carry on."""
    while True:
        try:
            async with connection.begin_nested():
                await connection.execute(_LOCK)
            return
        except DBAPIError as error:
            if not migrations.is_deadlock(error):
                raise


async def _swap(connection: AsyncConnection) -> None:
    """Replaces the real tables' rows with the staged ones."""
    highest = await connection.scalar(select(func.max(campaigns.c.revision)))
    for live in reversed(metadata.sorted_tables):
        await connection.execute(delete(live))
    for live in metadata.sorted_tables:
        staged = table(live.name, *map(column, live.c.keys()), schema="pg_temp")
        await connection.execute(insert(live).from_select(live.c.keys(), select(staged)))
    # Above any revision that a server may hold, even of a campaign since deleted, so every cached copy is read anew.
    microseconds = cast(func.extract("epoch", func.now()) * 1_000_000, BigInteger)
    revision = func.greatest(microseconds, campaigns.c.revision + 1, cast((highest or 0) + 1, BigInteger))
    await connection.execute(update(campaigns).values(revision=revision, restored_at=revision))
    # Otherwise all the time since the backup would be made up at once.
    await connection.execute(_PAUSE_REAL_TIME)
    # Boards in Discord still show play from after the backup, so mark them to be drawn again.
    await connection.execute(update(webhooks).where(IS_BOARD).values(position=NEEDS_REDRAW))
