"""Running statements: SQLAlchemy writes each one once, and asyncpg runs it with nothing in between."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import asyncpg
from sqlalchemy.dialects.postgresql.asyncpg import PGDialect_asyncpg
from sqlalchemy.sql import ClauseElement
from sqlalchemy.sql.compiler import SQLCompiler

from tickwork.background import running
from tickwork.rules.refusal import Refusal, unavailable
from tickwork.store.postgres import schema_version
from tickwork.store.postgres.activity import Activity
from tickwork.store.postgres.connections import connect, current_role
from tickwork.store.postgres.liveness import LivenessMonitor
from tickwork.store.postgres.pool_shares import PoolShares
from tickwork.store.postgres.poolers import keeps_sessions
from tickwork.store.postgres.primary import RawConnection

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

log = logging.getLogger(__name__)

# Seconds. Short enough that a client hears UNAVAILABLE within five.
TIMEOUT = 4.0

CONNECTION_ERRORS = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.LockNotAvailableError,
    asyncpg.ReadOnlySQLTransactionError,
)

# Every statement here finds its rows by index. By default, PostgreSQL plans those that take arrays anew on each run, or
# keeps a plan that scans a table because it was small at the time. These are set after connecting, since poolers refuse
# or drop them as start-up parameters.
_PLANNING = "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off"

# A server that freezes or loses its network in mid-transaction must not keep a campaign locked. And a wait for a lock
# must end once its server has given up, or such waits would use up the database's connections.
_BEGIN_BRIEF = (
    f"BEGIN; SET LOCAL idle_in_transaction_session_timeout = '{TIMEOUT}s'; SET LOCAL lock_timeout = '{TIMEOUT}s'"
)

_DIALECT = PGDialect_asyncpg()  # type: ignore[no-untyped-call]


def database_unavailable() -> Refusal:
    return unavailable("The database is out of reach. Retry shortly, with the same idempotencyKey.")


class Statement:
    """A SQLAlchemy statement, compiled once to SQL with positional parameters."""

    def __init__(self, clause: ClauseElement) -> None:
        compiled = clause.compile(dialect=_DIALECT)
        assert isinstance(compiled, SQLCompiler)
        self.sql = compiled.string
        self._names = compiled.positiontup or []
        self._constants = {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}

    def arguments(self, given: dict[str, Any]) -> list[Any]:
        return [given[name] if name in given else self._constants[name] for name in self._names]


class Connection:
    def __init__(self, raw: "PoolConnectionProxy[asyncpg.Record]") -> None:
        self.raw = raw

    async def fetch(self, statement: Statement, /, **parameters: Any) -> list[asyncpg.Record]:
        return await self.raw.fetch(statement.sql, *statement.arguments(parameters))


@dataclass(frozen=True)
class Database:
    pool: "asyncpg.Pool[asyncpg.Record]"
    # Whether it is behind a pooler in transaction mode.
    pooled: bool
    activity: Activity
    shares: PoolShares
    liveness: LivenessMonitor = field(default_factory=LivenessMonitor)

    def in_background(self) -> "Database":
        """The same database, for periodic work whose statements must not keep the process from going idle."""
        return replace(self, activity=Activity(0))

    async def fetch(self, statement: Statement, /, **parameters: Any) -> list[asyncpg.Record]:
        async with self.connection() as connection:
            return await connection.fetch(statement, **parameters)

    async def answers(self) -> bool:
        with suppress(Refusal):
            async with self.connection() as connection:
                return bool(await connection.raw.execute("SELECT 1"))
        return False

    @asynccontextmanager
    async def connection(self, time_limit: float | None = TIMEOUT) -> AsyncIterator[Connection]:
        """Borrows a connection from the pool. A connection error or a timeout becomes UNAVAILABLE."""
        if self.liveness.silent:
            raise database_unavailable()
        raw = None
        self.liveness.waiting += 1
        try:
            async with asyncio.timeout(time_limit) as deadline, self.shares.place():
                raw = await self.pool.acquire()
                try:
                    yield Connection(raw)
                except asyncio.CancelledError:
                    if self.pooled or deadline.expired():
                        # Close the connection before asyncpg can send a cancel request. An abandoned one crashes
                        # PgBouncer 1.18. And a commit that is cancelled while it waits for a standby becomes visible,
                        # though a failover would lose it.
                        with suppress(*CONNECTION_ERRORS):
                            raw.terminate()
                    raise
            self.liveness.answered()
        except CONNECTION_ERRORS as error:
            log.warning("The database is out of reach: %s", type(error).__name__)
            if raw is not None and isinstance(error, OSError | asyncpg.ReadOnlySQLTransactionError):
                # After a failover, the pool's other connections lead to the old primary too.
                await self.pool.expire_connections()
            raise database_unavailable() from error
        finally:
            self.liveness.waiting -= 1
            self.activity.note()
            if raw is not None:
                await self._release(raw)

    @asynccontextmanager
    async def transaction(self, time_limit: float | None = TIMEOUT) -> AsyncIterator[Connection]:
        async with self.connection(time_limit) as connection:
            begin = _BEGIN_BRIEF if time_limit == TIMEOUT else "BEGIN"
            status = await connection.raw.execute(f"{begin}; {schema_version.SELECT_IF_CURRENT}")
            try:
                if status != "SELECT 1":
                    raise schema_version.outdated()
                yield connection
            except Refusal:
                await connection.raw.execute("ROLLBACK")
                raise
            await connection.raw.execute("COMMIT")

    async def _release(self, raw: "PoolConnectionProxy[asyncpg.Record]") -> None:
        # Cutting the connection is the one way to drop its locks that needs no answer from the server.
        with suppress(*CONNECTION_ERRORS):
            if self.liveness.silent or raw.is_in_transaction():
                raw.terminate()
            else:
                # `Pool.release` does this in a task, for which every answer would wait three rounds of the event loop.
                await raw._holder.release(timeout=0.5)


# Either can run a statement.
Fetcher = Database | Connection


@asynccontextmanager
async def open_database(
    url: str, *, size: int = 10, pooled: bool = False, idle_timeout: float = 30
) -> AsyncIterator[Database]:
    """Opens the pool. `pooled` says that the URL is a pooler in transaction mode, which is otherwise detected."""
    pooled = pooled or not await keeps_sessions(url, TIMEOUT)
    pool = await asyncpg.create_pool(  # type: ignore[call-overload]
        url,
        connect=connect,
        init=None if pooled else _set_planning,
        reset=_leave_as_is,
        init_size=1,
        min_size=0,
        max_size=size,
        max_inactive_connection_lifetime=idle_timeout,
        # A worker heeds SIGTERM only once it has started.
        timeout=TIMEOUT,
        # Such a pooler may lose a prepared statement between two uses.
        statement_cache_size=0 if pooled else 256,
        max_cacheable_statement_size=0,
        max_cached_statement_lifetime=0,
    )
    database = Database(pool, pooled, Activity(idle_timeout), PoolShares(size))
    try:
        async with running(database.liveness.watch(partial(_probe, url))):
            yield database
    finally:
        pool.terminate()


async def _probe(url: str) -> None:
    """Returns when the server answers. An error counts as an answer.

    It opens a new connection, since the pool's may all be busy.
    """
    with suppress(*CONNECTION_ERRORS, asyncpg.PostgresError):
        await current_role(url)


async def _set_planning(connection: RawConnection) -> None:
    await connection.execute(_PLANNING, timeout=TIMEOUT)


async def _leave_as_is(connection: object) -> None:
    """No statement changes its session, so the pool's usual reset would only cost a round trip."""
