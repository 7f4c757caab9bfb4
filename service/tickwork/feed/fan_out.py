"""Fan-out: one loop that serves a channel's waiting followers, in turns short enough to hold up nobody else."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from contextvars import Context
from itertools import islice
from time import perf_counter
from typing import Protocol

from msgspec import Struct

from tickwork.store.event_log import Entry
from tickwork.store.snapshots import Snapshot
from tickwork.time_slices import take_turn

# Seconds of pushing, and tasks woken, in one pass of the event loop.
TURN = 0.001
WOKEN_A_TURN = 8
# So many followers prepare during a save, and so few are served at its commit, with no task in between.
FEW = 12


class News(Struct, frozen=True):
    snapshot: Snapshot
    entries: Sequence[Entry]


class Follower(Protocol):
    """One that raises is woken, to meet the error in its own task. Passed on in a future, it would make a cycle."""

    def push(self) -> bool:
        """Sends what it has ready, without waking its task. False where that is not all."""

    async def prepare(self, unsaved: News | None = None) -> None:
        """Makes ready what it has yet to send, or else what is being saved. It sends nothing."""


class FanOut:
    def __init__(self, give_way: Callable[[], Awaitable[None]]) -> None:
        self._give_way = give_way
        self._waiting: dict[asyncio.Future[None], Follower | None] = {}
        self._has_news = False
        self._task: asyncio.Task[None] | None = None

    async def wait(self, follower: Follower | None = None) -> None:
        """Until there is news that the follower could not push."""
        woken = asyncio.get_running_loop().create_future()
        self._waiting[woken] = follower
        try:
            await woken
        finally:
            del self._waiting[woken]

    def prepare(self, unsaved: News) -> None:
        """Makes use of the wait for a commit, unless it is busy with earlier news."""
        self._start(unsaved)

    def wake(self) -> None:
        if self._task or len(self._waiting) > FEW or not self._push_all():
            self._has_news = True
            self._start(None)

    def _push_all(self) -> bool:
        with suppress(Exception):
            return all(not waiter.done() and one and one.push() for waiter, one in self._waiting.items())
        return False

    def _start(self, unsaved: News | None) -> None:
        if self._waiting and not self._task:
            # With a context of its own, since it is no part of the request that brought the news.
            self._task = asyncio.create_task(self._run(unsaved), context=Context())

    async def _run(self, unsaved: News | None) -> None:
        try:
            if unsaved:
                await self._prepare_few(unsaved)
            while self._has_news:
                self._has_news = False
                await self._serve_all()
        finally:
            self._task = None

    async def _prepare_few(self, unsaved: News) -> None:
        """A crowd's others mostly see what one of these does."""
        turn_ends = perf_counter() + TURN
        for follower in list(islice(self._waiting.values(), FEW)):
            if follower and not self._has_news and perf_counter() < turn_ends:
                with suppress(Exception):
                    await follower.prepare(unsaved)

    async def _serve_all(self) -> None:
        turn_ends, woken = perf_counter() + TURN, 0
        for waiter, follower in list(self._waiting.items()):
            if woken == WOKEN_A_TURN or perf_counter() > turn_ends:
                # Long pushing queues with other long work, or it would delay every step of every request.
                await (self._give_way() if woken == WOKEN_A_TURN else take_turn(self))
                turn_ends, woken = perf_counter() + TURN, 0
            try:
                if waiter.done() or (follower and follower.push()):
                    continue
                if follower:
                    await follower.prepare()
                served = not waiter.done() and follower and follower.push()
            except Exception:
                served = False
            if not (served or waiter.done()):
                woken += 1
                waiter.set_result(None)
