"""Doing a job in the background for each campaign that needs it, one campaign at a time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from tickwork.background import logging_errors

log = logging.getLogger(__name__)


class WorkQueue:
    """A queue of campaign ids, without duplicates. `failure` is the message to log when the job raises."""

    def __init__(self, job: Callable[[str], Awaitable[None]], failure: str) -> None:
        self._job = job
        self._failure = failure
        self._due: dict[str, None] = {}
        self._any_due = asyncio.Event()

    def add(self, campaign_id: str) -> None:
        self._due[campaign_id] = None
        self._any_due.set()

    def discard(self, campaign_id: str) -> None:
        self._due.pop(campaign_id, None)

    async def run(self) -> None:
        while await self._any_due.wait():
            self._any_due.clear()
            for campaign_id in list(self._due):
                self.discard(campaign_id)
                with logging_errors(log, self._failure):
                    await self._job(campaign_id)
