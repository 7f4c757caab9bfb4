"""What a command that opens the database starts with: its settings, and a migrated database."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

import asyncpg
from pydantic import ValidationError
from sqlalchemy.exc import DBAPIError

from tickwork.cli.failure import fail
from tickwork.operator_error import OperatorError
from tickwork.ops.cluster import default_data_dir
from tickwork.rules.refusal import Refusal
from tickwork.settings import Settings
from tickwork.store.postgres.connections import current_role
from tickwork.store.postgres.migrations import migrate

UNREACHABLE = (OSError, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError, DBAPIError)


def why(error: Exception) -> str:
    """Words a failure to reach the database, for a command's message."""
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    return str(getattr(error, "orig", error)) or type(error).__name__


def read_settings(**flags: Any) -> Settings:
    """Reads the settings from the environment. A flag that is given wins over its variable."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fail(
            "; ".join(
                f"the setting {'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()
            )
        )


@contextmanager
def database(settings: Settings, cluster: Callable[[Path], AbstractContextManager[str]]) -> Iterator[Settings]:
    """Migrates the database, starting the private cluster if need be, and yields settings that hold its URL."""
    try:
        with ExitStack() as stack:
            url = settings.database_url or stack.enter_context(cluster(cluster_data_dir(settings)))
            _prepare(url, settings.database_direct_url)
            yield settings.model_copy(update={"database_url": url})
    except (OperatorError, Refusal) as error:
        fail(error)


def cluster_data_dir(settings: Settings) -> Path:
    """The private cluster's folder. In our Docker image it must be on a volume, so that it outlives the container."""
    folder = (settings.data_dir or default_data_dir()).expanduser().resolve()
    cluster = folder / "cluster"
    if settings.require_volume and not any(path.is_mount() for path in (cluster, *cluster.parents[:-1])):
        fail(
            f"{folder} is on no volume, so the data would be lost with the container. Mount a volume there, or set "
            "DATABASE_URL. For data that may be lost, set TICKWORK_REQUIRE_VOLUME=false."
        )
    return folder


def _prepare(url: str, direct_url: str | None) -> None:
    try:
        migrate(direct_url or url, server_role=asyncio.run(current_role(url)) if direct_url else None)
    except UNREACHABLE as error:
        fail(f"cannot use the database: {why(error)}")
