"""Finding the webhooks that are due, and giving each a turn in a task of its own."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count

from tickwork.background import logging_errors
from tickwork.core.service import Service
from tickwork.store.webhooks import leases, records
from tickwork.store.webhooks.leases import Lease
from tickwork.webhooks import fairness
from tickwork.webhooks.http_client import open_session
from tickwork.webhooks.sender import Sender

log = logging.getLogger(__name__)

# All these times are in seconds. The sweep finds expired leases, ended back-offs and lost notifications.
SWEEP = 5.0
COALESCE = 0.02
# After this long, a webhook's round starts no new call, and the webhook goes to the back of the queue.
TURN = 1.0
# A webhook that must wait longer than this gets no timer. The sweep finds it.
LONGEST_TIMER = 30.0
GRACE = 1.0

SWEEPS_PER_RELOAD = 12
_FAILURE = "Could not deliver webhooks"


@asynccontextmanager
async def delivering(service: Service) -> AsyncIterator[None]:
    async with open_session(service.settings) as session:
        dispatcher = Dispatcher(service, Sender(service, session))
        try:
            yield
        finally:
            await dispatcher.stop()


class Dispatcher:
    def __init__(self, service: Service, sender: Sender) -> None:
        # Looking for work does not keep the database awake. Delivering does, so a sweep follows every round.
        self._database = service.database.in_background()
        self._activity = service.database.activity
        self._watchlist = service.feed.watchlist
        self._sender = sender
        self._loop = asyncio.get_running_loop()
        # The running rounds, each with the user whose slot it takes.
        self._rounds: dict[asyncio.Task[None], str] = {}
        self._claiming = asyncio.Lock()
        # Whether a webhook is waiting for a free slot, and whether a slot has been freed since.
        self._crowded = self._freed = False
        self._stopping = False
        self._pollers = [asyncio.create_task(self._sweep()), asyncio.create_task(self._listen())]

    async def stop(self) -> None:
        """Gives running calls a moment to finish. Then cancels them, and lets them release their leases."""
        self._stopping = True
        for poller in self._pollers:
            poller.cancel()
        tasks = {*self._pollers, *self._rounds}
        while tasks:
            _, tasks = await asyncio.wait(tasks, timeout=GRACE)
            for task in tasks:
                task.cancel()

    async def _sweep(self) -> None:
        while True:
            for n in count():
                with logging_errors(log, _FAILURE):
                    if n % SWEEPS_PER_RELOAD == 0:
                        self._watchlist.campaign_ids = await records.campaign_ids(self._database)
                    await self._claim(None)
                await asyncio.sleep(SWEEP)
                if self._activity.idle:
                    break
            with logging_errors(log, _FAILURE):
                await self._sleep_until_needed()

    async def _sleep_until_needed(self) -> None:
        """Sleeps until a retry is due or this process is used. Other processes deliver their own writes."""
        seconds = await leases.seconds_until_due(self._database)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._activity.wait(), seconds)

    async def _listen(self) -> None:
        while True:
            changed = await self._watchlist.changed()
            with logging_errors(log, _FAILURE):
                await self._claim(None if self._crowded and self._freed else changed)
            await asyncio.sleep(COALESCE)

    async def _claim(self, campaign_ids: set[str] | None) -> None:
        async with self._claiming:
            if campaign_ids is None:
                self._crowded = self._freed = False
            waiting = await leases.waiting(self._database, campaign_ids, fairness.SLOTS + 1)
            admitted = fairness.admitted(waiting, self._rounds.values())
            self._crowded |= len(admitted) < len(waiting)
            users = {one.id: one.user_id for one in admitted}
            for lease in await leases.claim(self._database, admitted, self._sender.lease_duration):
                task = asyncio.create_task(self._round(lease))
                self._rounds[task] = users[lease.webhook.id]
                task.add_done_callback(partial(self._free_slot, lease))

    def _free_slot(self, lease: Lease, task: asyncio.Task[None]) -> None:
        del self._rounds[task]
        self._freed = True
        # Look again, because an event that came during the round found the webhook leased.
        self._watchlist.mark_changed(lease.webhook.campaign_id)

    async def _round(self, lease: Lease) -> None:
        """Gives a webhook one turn. After an internal error its lease is left to expire, as a back-off."""
        with logging_errors(log, _FAILURE):
            try:
                rest = await self._deliver(lease)
            except asyncio.CancelledError:
                await leases.release(self._database, lease)
                raise
            async with self._sender.database_slots:
                await leases.release(self._database, lease)
            if 0 < rest < LONGEST_TIMER:
                self._loop.call_later(rest + COALESCE, self._watchlist.mark_changed, lease.webhook.campaign_id)

    async def _deliver(self, lease: Lease) -> float:
        """Sends messages until the turn ends. Returns the seconds that the webhook must then wait."""
        ends = self._loop.time() + TURN
        while True:
            # Each step ends before its lease does, so two servers never call at once.
            async with asyncio.timeout(self._sender.lease_duration.total_seconds() - GRACE):
                renewed, pause = await self._sender.step(lease)
            if renewed is None or not renewed.due or self._stopping or self._loop.time() > ends:
                return pause.total_seconds()
            lease = renewed
