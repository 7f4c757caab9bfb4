"""Loading, in the background, a campaign that a request could not wait for.

One with a long past is loaded whole before it can be archived. If only requests loaded it, it might never open.
"""

import asyncio
import logging

from tickwork.feed.feed import GONE
from tickwork.rules.refusal import Refusal
from tickwork.store.database import Database
from tickwork.store.snapshots import Snapshots

log = logging.getLogger("tickwork.actions.upkeep")

# Seconds.
LOAD_TIMEOUT = 120.0


class SlowLoads:
    def __init__(self, database: Database, snapshots: Snapshots) -> None:
        self._database = database
        self._snapshots = snapshots
        self._due: dict[str, None] = {}
        self._any_due = asyncio.Event()

    def notice(self, campaign_id: str) -> None:
        self._due[campaign_id] = None
        self._any_due.set()

    async def run(self) -> None:
        while await self._any_due.wait():
            self._any_due.clear()
            for campaign_id in list(self._due):
                try:
                    async with self._database.connection(LOAD_TIMEOUT) as connection:
                        await self._snapshots.latest(connection, campaign_id, GONE)
                except Refusal:
                    pass  # The database is away. The campaign's next request brings it up again.
                except Exception:
                    log.exception("Could not load a campaign")
                # Only now, so that it is not loaded again for those who gave up meanwhile.
                del self._due[campaign_id]
