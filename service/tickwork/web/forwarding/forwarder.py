"""Which worker is a campaign's home, and keeping a socket open to each.

The workers share a private folder. Each takes the first number whose lock is free, and listens under that number.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from time import monotonic

from cachebox import FIFOCache
from filelock import FileLock, Timeout

from tickwork.web.forwarding.messages import Stopping
from tickwork.web.forwarding.receiver import Receiver, Serve
from tickwork.web.forwarding.sender import Sender
from tickwork.web.shutdown import GRACE

# Seconds between two tries to take a number, or to reach a worker.
RETRY = 0.25
# Seconds after a mutation, for which its campaign's reads go there too. One at rest is quicker read from any cache.
IN_PLAY = 30
REMEMBERED = 10_000
# The start of a campaign's part in any id. It only picks a worker, so a wrong guess does no harm.
# A search is several times quicker for a pattern that begins with one fixed character.
_CAMPAIGN = re.compile(rb"_(?<=[a-z]{3}_)([0-9a-f]{8})")


class Forwarder:
    def __init__(self, folder: Path, workers: int, serve: Serve) -> None:
        self._paths = [f"{folder}/{number}" for number in range(workers)]
        self._serve = serve
        self._lock: FileLock | None = None
        self._listener: asyncio.AbstractServer | None = None
        self._own: int | None = None
        self._senders: dict[int, Sender] = {}
        self._receivers: set[Receiver] = set()
        self._in_play_until: FIFOCache[bytes, float] = FIFOCache(REMEMBERED)

    def sender_for(self, body: bytes) -> Sender | None:
        """None for a request that is to be served here."""
        # A persisted query has to be registered at the worker that its hash will be sent to.
        if b"persistedQuery" in body or not (found := _CAMPAIGN.search(body)):
            return None
        if b"mutation" in body:
            self._in_play_until[found[1]] = monotonic() + IN_PLAY
        elif self._in_play_until.get(found[1], 0) < monotonic():
            return None
        sender = self._senders.get(int(found[1], 16) % len(self._paths))
        return sender if sender and sender.ready else None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        connecting = asyncio.create_task(self._stay_connected())
        try:
            yield
        finally:
            connecting.cancel()
            await self._stop()

    async def _stay_connected(self) -> None:
        while True:
            for number, path in enumerate(self._paths):
                # A worker may be starting, or dead and not yet replaced.
                with suppress(OSError):
                    await self._take_or_reach(number, path)
            await asyncio.sleep(RETRY)

    async def _take_or_reach(self, number: int, path: str) -> None:
        loop, sender = asyncio.get_running_loop(), self._senders.get(number)
        if number == self._own or (sender and sender.open):
            return
        if self._own is None:
            with suppress(Timeout):
                (lock := FileLock(f"{path}.lock")).acquire(blocking=False)
                self._listener = await loop.create_unix_server(partial(Receiver, self._serve, self._receivers), path)
                self._lock, self._own = lock, number
                return
        _, self._senders[number] = await loop.create_unix_connection(Sender, path)

    async def _stop(self) -> None:
        """This worker's own clients have been answered by now, but others' may not have."""
        if self._listener:
            self._listener.close()
        for sender in self._senders.values():
            sender.transport.close()
        for receiver in self._receivers:
            receiver.send(Stopping())
        if self._receivers:
            await asyncio.wait([receiver.closed for receiver in self._receivers], timeout=GRACE)
