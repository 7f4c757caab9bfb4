"""A worker's number, and its sockets to and from the others.

The workers share a private folder. Each takes the first number whose lock is free, and listens under that number.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from tickwork.settings import Settings
from tickwork.web.forwarding.handover import Adopt, Inbox
from tickwork.web.forwarding.homes import Homes
from tickwork.web.forwarding.messages import Stopping
from tickwork.web.forwarding.receiver import Receiver, Serve
from tickwork.web.forwarding.sender import Sender
from tickwork.web.shutdown import GRACE, on_stop_signal

# Seconds between two tries to take a number, or to reach a worker.
RETRY = 0.25


class Forwarder:
    def __init__(self, folder: Path, settings: Settings, serve: Serve, adopt: Adopt) -> None:
        self._paths = [f"{folder}/{number}" for number in range(settings.workers)]
        self.homes = Homes(min(settings.home_workers or settings.workers, settings.workers))
        self._serve, self._adopt = serve, adopt
        self._lock: FileLock | None = None
        self._listeners: list[asyncio.AbstractServer | Inbox] = []
        self._own: int | None = None
        self._senders: dict[int | None, Sender] = {}
        self._receivers: set[Receiver] = set()

    def home_of_request(self, body: bytes) -> Sender | None:
        """None for one that is to be served here."""
        if self._own == 0 and self.homes.count == 1:
            return None
        sender = self._senders.get(self.homes.of_request(body))
        return sender if sender and sender.ready else None

    def home_of_subscriber(self, operation: bytes) -> Sender | None:
        sender = self._senders.get(self.homes.of_subscriber(operation))
        return sender if sender and sender.ready else None

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Forwarder"]:
        connecting = asyncio.create_task(self._stay_connected())
        try:
            with on_stop_signal(partial(self._take_no_more, connecting)):
                yield self
        finally:
            self._take_no_more(connecting)
            # This worker's own clients have been answered by now, but others' may not have.
            for sender in self._senders.values():
                sender.transport.close()
            if self._receivers:
                await asyncio.wait([receiver.closed for receiver in self._receivers], timeout=GRACE)

    async def _stay_connected(self) -> None:
        while True:
            for number, path in enumerate(self._paths):
                # A worker may be starting, or dead and not yet replaced.
                with suppress(OSError):
                    await self._take_or_reach(number, path)
            await asyncio.sleep(RETRY)

    async def _take_or_reach(self, number: int, path: str) -> None:
        loop, sender, inbox = asyncio.get_running_loop(), self._senders.get(number), f"{path}.handover"
        if number == self._own or (sender and sender.open):
            return
        if self._own is None:
            with suppress(Timeout):
                (lock := FileLock(f"{path}.lock")).acquire(blocking=False)
                self._listeners.append(Inbox(inbox, self._adopt))
                receiver = partial(Receiver, self._serve, self._receivers)
                self._listeners.append(await loop.create_unix_server(receiver, path))
                self._lock, self._own = lock, number
                return
        _, self._senders[number] = await loop.create_unix_connection(partial(Sender, inbox), path)

    def _take_no_more(self, connecting: asyncio.Task[None]) -> None:
        connecting.cancel()
        while self._listeners:
            self._listeners.pop().close()
        for receiver in self._receivers:
            receiver.send(Stopping())
