"""Limiting a request's body. It is refused as it is read, so no more than the limit is ever held."""

from collections.abc import Awaitable

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tickwork.rules.refusal import ErrorCode, Refusal

# Also the limit of a socket's message.
BODY_BYTES = 2**20

_OWN_LIMIT = "tickwork.body_limit"


class TooLarge(Refusal):
    def __init__(self, limit: int) -> None:
        super().__init__(ErrorCode.LIMIT_EXCEEDED, f"The limit is {limit:,} bytes in a request's body.")


def allow_body(request: Request, limit: int) -> None:
    """Gives a request a limit of its own, in bytes. A route calls it before it reads the body."""
    request.scope[_OWN_LIMIT] = limit


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] != "http":
            return self.app(scope, receive, send)
        declared, received = int(Headers(scope=scope).get("content-length", 0)), 0

        async def receive_within_limit() -> Message:
            nonlocal received
            limit = scope.get(_OWN_LIMIT, BODY_BYTES)
            if declared > limit:
                raise TooLarge(limit)
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise TooLarge(limit)
            return message

        return self.app(scope, receive_within_limit, send)
