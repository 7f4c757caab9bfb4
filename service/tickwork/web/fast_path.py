"""The fast path to sockets on /graphql, ahead of routing, whose layers would stay in memory while one is open."""

from collections.abc import Awaitable

from starlette.types import ASGIApp, Receive, Scope, Send


class FastPath:
    def __init__(self, app: ASGIApp, sockets: ASGIApp) -> None:
        self.app = app
        self._sockets = sockets

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        app = self._sockets if scope["type"] == "websocket" and scope["path"] == "/graphql" else self.app
        return app(scope, receive, send)
