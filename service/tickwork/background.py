"""Running work in the background of a process, and logging its failures."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager

from tickwork.rules.refusal import Refusal


@asynccontextmanager
async def running(*jobs: Coroutine[object, object, None]) -> AsyncIterator[None]:
    """Runs each job in a task for the length of the block. Then cancels the tasks, and waits for them to end."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


@contextmanager
def logging_errors(log: logging.Logger, message: str) -> Iterator[None]:
    """Swallows a failure of work that will be tried again, and logs it unless it is a `Refusal`."""
    try:
        yield
    except Refusal:
        pass  # A deleted campaign needs no log, and the code that detects an outage of the database logs that.
    except Exception:
        log.exception(message)
