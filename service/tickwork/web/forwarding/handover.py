"""Passing a client's connection to another worker: its file descriptor, in a datagram with what it has sent so far."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

# Bytes of what a client has sent. Past that, its connection stays where it is.
MOST_RECEIVED = 2**14

# Takes the connection, and what has been read from it.
Adopt = Callable[[socket.socket, bytes], None]


def send(path: str, transport: asyncio.Transport, received: bytes) -> bool:
    """True where the connection is no longer this worker's. Its client notices nothing."""
    if transport.is_closing() or transport.get_write_buffer_size() or len(received) > MOST_RECEIVED:
        return False
    with suppress(OSError), _datagram_socket() as outbox:
        outbox.connect(path)
        socket.send_fds(outbox, [received], [transport.get_extra_info("socket").fileno()])
        transport.abort()
        return True
    return False


class Inbox:
    def __init__(self, path: str, adopt: Adopt) -> None:
        self._adopt, self._socket = adopt, _datagram_socket()
        Path(path).unlink(missing_ok=True)
        self._socket.bind(path)
        asyncio.get_running_loop().add_reader(self._socket, self._receive_all)

    def close(self) -> None:
        # So that none can come between the last one and the close.
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RD)
        self._receive_all()
        asyncio.get_running_loop().remove_reader(self._socket)
        self._socket.close()

    def _receive_all(self) -> None:
        with suppress(BlockingIOError):
            while (datagram := socket.recv_fds(self._socket, MOST_RECEIVED, 1))[0]:
                received, descriptors, *_ = datagram
                # None comes while this process has all the files open that it may.
                for descriptor in descriptors:
                    self._adopt(socket.socket(fileno=descriptor), received)


def _datagram_socket() -> socket.socket:
    made = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    made.setblocking(False)
    return made
