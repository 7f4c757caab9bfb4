"""The end of a socket between two workers that forwards requests and waits for their answers, or hands them over."""

import asyncio
from collections.abc import AsyncIterator, Callable
from time import monotonic
from typing import NamedTuple

from starlette.responses import Response, StreamingResponse

from tickwork.rules.refusal import Refusal, unavailable
from tickwork.web.forwarding import handover
from tickwork.web.forwarding.messages import Answer, Chunk, Message, MessageProtocol, Ping, Post

# Seconds. A worker that owes an answer for longer is busy or stuck, and is sent no more for now.
PATIENCE = 0.1

# Takes the answer, or why there is none. Waking a task for it would hold it up for a round of the event loop.
Relay = Callable[[Response | Refusal], None]


class _Awaited(NamedTuple):
    sent_at: float
    chunks: list[bytes]
    relay: Relay


class Sender(MessageProtocol):
    def __init__(self, inbox: str) -> None:
        super().__init__()
        self._inbox = inbox
        self.open = True
        self._sent = 0
        self._awaited: dict[int, _Awaited] = {}

    @property
    def ready(self) -> bool:
        oldest = next(iter(self._awaited.values()), None)
        return self.open and (oldest is None or monotonic() < oldest.sent_at + PATIENCE)

    def forward(self, peer: str, head: bytes, body: bytes, relay: Relay) -> None:
        self.send(Post(self._await(relay), peer, head, body))

    def hand_over(self, transport: asyncio.Transport, received: bytes) -> bool:
        # Nothing else would show that the worker is stuck.
        self.send(Ping(self._await(lambda _: None)))
        return handover.send(self._inbox, transport, received)

    def _await(self, relay: Relay) -> int:
        self._sent += 1
        self._awaited[self._sent] = _Awaited(monotonic(), [], relay)
        return self._sent

    def message_received(self, message: Message) -> None:
        if isinstance(message, Answer):
            _, chunks, relay = self._awaited.pop(message.number)
            relay(_response(message, chunks))
        elif isinstance(message, Chunk):
            self._awaited[message.number].chunks.append(message.body)
        else:
            self.open = False
        if not (self.open or self._awaited):
            self.transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        """Whether those requests were carried out is not known, so they must not be served again here."""
        self.open = False
        for *_, relay in self._awaited.values():
            relay(unavailable("A worker has stopped. Retry, with the same idempotencyKey."))


def _response(answer: Answer, chunks: list[bytes]) -> Response:
    response = StreamingResponse(_each(chunks)) if answer.body is None else Response(answer.body)
    response.status_code, response.raw_headers = answer.status, answer.headers
    return response


async def _each(chunks: list[bytes]) -> AsyncIterator[bytes]:
    for chunk in chunks:
        yield chunk
        await asyncio.sleep(0)
