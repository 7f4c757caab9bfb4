"""Pruning expired rows, which each process does periodically while it is in use."""

import asyncio
import logging
from datetime import UTC, datetime

from tickwork.background import logging_errors
from tickwork.store import archive_rows, idempotency, tickets
from tickwork.store.postgres.database import Database

log = logging.getLogger(__name__)

INTERVAL = 600  # seconds


async def run_maintenance(database: Database) -> None:
    activity, database = database.activity, database.in_background()
    while True:
        await activity.wait()
        with logging_errors(log, "Could not prune old idempotency records, tickets and revived things"):
            await idempotency.prune(database, datetime.now(UTC))
            await tickets.prune(database, datetime.now(UTC))
            await archive_rows.prune(database, datetime.now(UTC))
        await asyncio.sleep(INTERVAL)
