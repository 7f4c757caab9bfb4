"""Playing the ticks of real time as they come due. Every server does, and PostgreSQL holds all the state."""

import asyncio
import logging
import random
from contextlib import suppress
from datetime import datetime

from cachebox import TTLCache

from tickwork.background import logging_errors
from tickwork.core.service import Service
from tickwork.core.write.pipeline import perform_due_ticks
from tickwork.rules.refusal import Refusal
from tickwork.store import real_time
from tickwork.store.snapshots import Snapshot

log = logging.getLogger(__name__)

# Seconds between looks for new clocks while the process is in use. No clock ticks sooner than a second after it is set.
POLL = 0.5
# Seconds. An idle process checks the time of day this often, since its timers stop while its machine is suspended.
LONGEST_SLEEP = 60.0
TICKS_READ_AT_ONCE = 256
# Few enough that their one save holds up no other campaign's for long.
CAMPAIGNS_AT_ONCE = 16
# Seconds for which a campaign that failed is left alone, so that it cannot keep the others waiting.
SET_ASIDE = 5


class Timekeeper:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._database = service.database.in_background()
        self._set_aside: TTLCache[str, bool] = TTLCache(1_000, global_ttl=SET_ASIDE)

    async def run(self) -> None:
        while True:
            with logging_errors(log, "Could not look for clocks that are due"):
                await self._sleep_until(await self._play_what_is_due())
                continue
            await asyncio.sleep(POLL)  # After a failure.

    async def _play_what_is_due(self) -> datetime | None:
        """Returns when to look again: the time of the next tick, or None where no clock runs."""
        upcoming = await real_time.upcoming(self._database, TICKS_READ_AT_ONCE, but=list(self._set_aside))
        now = self._service.now()
        due = list({campaign_id: revision for campaign_id, revision, at in upcoming if at <= now}.items())
        # Servers that read the same ticks then mostly work on different ones.
        random.shuffle(due)
        for start in range(0, len(due), CAMPAIGNS_AT_ONCE):
            snapshots = await self._service.snapshots.each_at_least(dict(due[start : start + CAMPAIGNS_AT_ONCE]))
            await asyncio.gather(*map(self._play, snapshots))
        return upcoming[0][2] if upcoming else None

    async def _play(self, snapshot: Snapshot) -> None:
        try:
            await perform_due_ticks(self._service, snapshot)
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("Could not play a tick of real time")
                self._set_aside[snapshot.campaign.id] = True
            await asyncio.sleep(POLL / 10)

    async def _sleep_until(self, due: datetime | None) -> None:
        """While the process is in use, no longer than `POLL`. While it is idle, it leaves the database asleep."""
        activity = self._service.database.activity

        def seconds_left() -> float:
            return min(LONGEST_SLEEP, (due - self._service.now()).total_seconds()) if due else LONGEST_SLEEP

        await asyncio.sleep(max(0, min(POLL, seconds_left())))
        while activity.idle and not self._set_aside and (seconds := seconds_left()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(activity.wait(), seconds)
