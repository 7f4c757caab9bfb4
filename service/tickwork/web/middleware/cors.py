"""Letting pages on other origins read answers. There are no cookies to protect."""

from collections.abc import Awaitable, Sequence

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send


class Cors:
    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        self.app = app
        self._cross_origin = CORSMiddleware(
            app,
            allow_origins=origins,
            allow_methods=["*"],
            allow_headers=["*"],
            allow_private_network=True,
            expose_headers=["*"],
            max_age=86400,
        )

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        # Any other request may be answered from a cache, so it needs `Vary: Origin` even where it has no origin.
        plain = scope["type"] != "http" or (scope["method"] == "POST" and "origin" not in Headers(scope=scope))
        return (self.app if plain else self._cross_origin)(scope, receive, send)
