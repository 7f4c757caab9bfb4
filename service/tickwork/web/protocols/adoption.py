"""Serving a connection that another worker has handed over, as if this one had accepted it."""

import asyncio
import socket
from typing import Any

from uvicorn import Server

from tickwork.web.protocols.moving_sockets import AdoptedWebSocket
from tickwork.web.protocols.request_heads import REQUEST_LINE
from tickwork.web.protocols.short_posts import ShortPosts


def adopt(server: Server, connection: socket.socket, received: bytes) -> None:
    loop, tasks = asyncio.get_running_loop(), server.server_state.tasks
    tasks.add(task := loop.create_task(_connect(_Replay(server, received), connection)))
    task.add_done_callback(tasks.discard)


async def _connect(replay: "_Replay", connection: socket.socket) -> None:
    await asyncio.get_running_loop().connect_accepted_socket(lambda: replay, connection)


class _Replay(asyncio.Protocol):
    """Gives the real protocol what the other worker read, before anything newer can be."""

    def __init__(self, server: Server, received: bytes) -> None:
        self._server, self._received = server, received

    def connection_made(self, transport: Any) -> None:
        server = self._server
        kind = ShortPosts if self._received.startswith(REQUEST_LINE) else AdoptedWebSocket
        protocol = kind(server.config, server.server_state, server.lifespan.state)
        transport.set_protocol(protocol)
        protocol.connection_made(transport)
        protocol.data_received(self._received)
        if server.should_exit:
            protocol.shutdown()
