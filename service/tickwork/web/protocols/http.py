"""uvicorn's HTTP, made to write at the end of each round of the event loop.

A write costs more than a cached answer, so a response's head and body share one. And a write may hand the processor
to a client or a proxy on the same machine, so answers that are ready together are all built before any is written.
"""

import asyncio
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# Bytes. More is written at once, so that a slow reader holds its sender back.
BUFFERED = 2**14


class BufferedHttp(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = cast(Any, _BufferedTransport(transport, self.loop))

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # After a reset, uvicorn would leave the timer to hold this for minutes.
        self._unset_keepalive_if_required()

    def unbuffered(self) -> asyncio.Transport:
        return cast(_BufferedTransport, self.transport).detach()

    def handle_websocket_upgrade(self) -> None:
        self.transport = self.unbuffered()
        super().handle_websocket_upgrade()
        # The two refer to each other, and would wait for the collector.
        self.parser = cast(Any, None)


class _BufferedTransport:
    __slots__ = ("_call_soon", "_transport", "_unsent", "is_closing")

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport, self._call_soon, self._unsent = transport, loop.call_soon, b""
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._call_soon(self._flush)
        self._unsent += data
        if len(self._unsent) > BUFFERED:
            self._flush()

    def close(self) -> None:
        self.detach().close()

    def detach(self) -> asyncio.Transport:
        self._flush()
        return self._transport

    def _flush(self) -> None:
        unsent, self._unsent = self._unsent, b""
        if unsent and not self.is_closing():
            self._transport.write(unsent)
