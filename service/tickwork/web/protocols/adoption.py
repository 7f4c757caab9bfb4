"""Serving a connection that another worker has handed over, as if this one had accepted it."""

import asyncio
import socket

from uvicorn import Server

from tickwork.web.protocols.moving_sockets import AdoptedWebSocket
from tickwork.web.protocols.request_heads import REQUEST_LINE
from tickwork.web.protocols.short_posts import ShortPosts


def adopt(server: Server, connection: socket.socket, received: bytes) -> None:
    tasks = server.server_state.tasks
    tasks.add(task := asyncio.create_task(_serve(server, connection, received)))
    task.add_done_callback(tasks.discard)


async def _serve(server: Server, connection: socket.socket, received: bytes) -> None:
    transport, early = await asyncio.get_running_loop().connect_accepted_socket(_EarlyData, connection)
    if transport.is_closing():
        return
    kind = ShortPosts if received.startswith(REQUEST_LINE) else AdoptedWebSocket
    protocol = kind(server.config, server.server_state, server.lifespan.state)
    transport.set_protocol(protocol)
    protocol.connection_made(transport)
    protocol.data_received(received + early.data)
    if server.should_exit:
        protocol.shutdown()


class _EarlyData(asyncio.Protocol):
    """A new transport reads at once, even if it is paused. What it brings must come after what was handed over."""

    data = b""

    def data_received(self, data: bytes) -> None:
        self.data += data
