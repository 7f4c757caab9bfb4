"""Keeping a mutation in flight."""

import asyncio
from contextlib import contextmanager

import asyncpg

BLOCKED = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


@contextmanager
def saves_held_up(url):
    with asyncio.Runner() as runner:
        connection = runner.run(asyncpg.connect(url))
        try:
            runner.run(connection.execute("BEGIN; LOCK events IN SHARE MODE"))
            yield
        finally:
            runner.run(connection.close())
