"""Answering whatever a route or a middleware raises. A fault of ours shows nothing but a request id."""

from collections.abc import Awaitable
from typing import NoReturn

from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tickwork.api.engine.errors import internal
from tickwork.monitoring import trace
from tickwork.rules.refusal import Refusal
from tickwork.web.error_responses import refused


async def pass_on(request: HTTPConnection, error: Exception) -> NoReturn:
    """As Starlette's handler of errors, it keeps Starlette from answering them in its own words."""
    raise error


class ErrorHandler:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        answering = False

        def send_watched(message: Message) -> Awaitable[None]:
            nonlocal answering
            answering = True
            return send(message)

        try:
            await self.app(scope, receive, send_watched)
        except ClientDisconnect:
            pass
        except Exception as error:
            response = response_to(scope, error)
            # Where an answer has begun, the server cuts the connection, which tells the client that it is not whole.
            if not answering:
                await response(scope, receive, send)
        return None


def response_to(scope: Scope, error: Exception) -> Response:
    refusal = error if isinstance(error, Refusal) else internal(error, trace.current().request_id)
    return refused(HTTPConnection(scope), refusal)
