"""Bringing a database up to this release's tables."""

from functools import partial

import asyncpg
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from tickwork.operator_error import OperatorError
from tickwork.shipped import shipped_folder
from tickwork.store.postgres.connections import connect

OLDEST_POSTGRES = 15
_SCRIPTS = str(shipped_folder("_migrations", "alembic"))


def migrate(url: str, revision: str = "head", *, server_role: str | None = None) -> None:
    """Migrates the database, and tries again after a deadlock.

    `server_role` is the role that will serve requests, if it may differ from the URL's.
    """
    alembic = config(url)
    alembic.attributes["server_role"] = server_role
    while True:
        try:
            return command.upgrade(alembic, revision)
        except DBAPIError as error:
            if not is_deadlock(error):
                raise


def is_deadlock(error: DBAPIError) -> bool:
    """Whether the error is a deadlock, which a migration or a restore should retry.

    They lock the tables in a different order from running servers.
    """
    return getattr(error.orig, "sqlstate", None) == asyncpg.DeadlockDetectedError.sqlstate


def migrate_within(connection: Connection, revision: str = "head") -> None:
    """Migrates the database inside the caller's transaction."""
    command.upgrade(config(connection), revision)


def config(database: str | Connection) -> Config:
    alembic = Config(attributes={"url" if isinstance(database, str) else "connection": database})
    alembic.set_main_option("script_location", _SCRIPTS.replace("%", "%%"))
    return alembic


def engine(url: str) -> AsyncEngine:
    # With no cache, statements are unnamed, and so none is left behind on a pooler's connection.
    arguments = {"async_creator_fn": partial(connect, url), "prepared_statement_cache_size": 0}
    return create_async_engine("postgresql+asyncpg://", connect_args=arguments, poolclass=NullPool)


def check_usable(version: int, revision: str | None) -> None:
    if version < OLDEST_POSTGRES:
        raise OperatorError(f"Tickwork needs PostgreSQL {OLDEST_POSTGRES} or newer, and this server is {version}.")
    if revision is not None and not is_known(revision):
        raise OperatorError(
            f"A newer Tickwork has migrated this database, to revision {revision}, which this one does not know. "
            "Upgrade Tickwork."
        )


def is_known(revision: str) -> bool:
    return any(script.revision == revision for script in ScriptDirectory(_SCRIPTS).walk_revisions())
