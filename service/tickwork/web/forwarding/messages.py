"""What two workers say to each other, and how it crosses their socket."""

import asyncio
from abc import ABC, abstractmethod
from typing import cast

from msgspec import Struct, msgpack


class Post(Struct, tag=True, array_like=True):
    number: int
    # The address that it came from.
    peer: str
    head: bytes
    body: bytes


class Chunk(Struct, tag=True, array_like=True):
    """Of a large answer's body. They all come before the answer."""

    number: int
    body: bytes


class Answer(Struct, tag=True, array_like=True):
    number: int
    status: int
    headers: list[tuple[bytes, bytes]]
    # None where it came in chunks.
    body: bytes | None


class Ping(Struct, tag=True, array_like=True):
    """It gets an empty answer."""

    number: int


class Stopping(Struct, tag=True, array_like=True):
    """Send no more, and hang up once you have your answers."""


Message = Post | Chunk | Answer | Ping | Stopping

_LENGTH = 4
_encode, _decode = msgpack.Encoder().encode, msgpack.Decoder(list[Message]).decode


class MessageProtocol(asyncio.Protocol, ABC):
    """Those that are sent in one round of the event loop share a write: their length, and then their list."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self._unsent: list[Message] = []
        self._unread = bytearray()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    @abstractmethod
    def message_received(self, message: Message) -> None: ...

    def data_received(self, data: bytes) -> None:
        unread = self._unread
        unread += data
        while (end := _LENGTH + int.from_bytes(unread[:_LENGTH])) <= len(unread):
            for message in _decode(unread[_LENGTH:end]):
                self.message_received(message)
            del unread[:end]

    def send(self, message: Message) -> None:
        if not self._unsent:
            self.loop.call_soon(self._flush)
        self._unsent.append(message)

    def _flush(self) -> None:
        data, self._unsent = _encode(self._unsent), []
        if not self.transport.is_closing():
            self.transport.write(len(data).to_bytes(_LENGTH) + data)
