"""The end of a socket between two workers that serves what is forwarded."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import cast

from starlette.responses import Response, StreamingResponse

from tickwork.web.forwarding.messages import Answer, Chunk, Message, MessageProtocol, Ping, Post

# Takes the peer, the head and the body.
Serve = Callable[[str, bytes, bytes], Awaitable[Response]]


class Receiver(MessageProtocol):
    def __init__(self, serve: Serve, connected: set["Receiver"]) -> None:
        super().__init__()
        self.closed = self.loop.create_future()
        self._serve, self._connected = serve, connected
        self._tasks: set[asyncio.Task[None]] = set()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._connected.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connected.remove(self)
        self.closed.set_result(None)

    def message_received(self, message: Message) -> None:
        if isinstance(message, Ping):
            self.send(Answer(message.number, 204, [], b""))
        else:
            self._tasks.add(task := self.loop.create_task(self._answer(cast(Post, message))))
            task.add_done_callback(self._finished)

    async def _answer(self, post: Post) -> None:
        response, body = await self._serve(post.peer, post.head, post.body), None
        if isinstance(response, StreamingResponse):
            async for chunk in response.body_iterator:
                self.send(Chunk(post.number, cast(bytes, chunk)))
        else:
            body = cast(bytes, response.body)
        self.send(Answer(post.number, response.status_code, response.raw_headers, body))

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and task.exception():
            # Or the sender would wait for ever. Raising it gets it logged.
            self.transport.close()
            task.result()
