"""Giving each request an id, a line in the log and a place in the metrics."""

import logging
from collections.abc import Awaitable
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tickwork.monitoring import metrics
from tickwork.monitoring.trace import TRACE, Trace
from tickwork.web.authentication import address_of

log = logging.getLogger("tickwork.requests")

SLOW_SECONDS = 1.0

_STARTS = {"http.response.start", "websocket.accept", "websocket.http.response.start"}


class Tracing:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        trace, began = Trace(), perf_counter()
        TRACE.set(trace)

        def send_traced(message: Message) -> Awaitable[None]:
            if message["type"] in _STARTS:
                message["headers"] = [*(message.get("headers") or ()), id_header(trace)]
                # Now and not at the end, since a stream may stay open for hours.
                record(scope, trace, int(message.get("status", 101)), perf_counter() - began)
            return send(message)

        if scope["type"] == "http":
            return await self.app(scope, receive, send_traced)
        with metrics.SOCKETS.track_inprogress():
            return await self.app(scope, receive, send_traced)


def id_header(trace: Trace) -> tuple[bytes, bytes]:
    return b"x-request-id", trace.request_id.encode()


def record(scope: Scope, trace: Trace, status: int, seconds: float) -> None:
    # The route's pattern, because a path may hold a signed link. /graphql may be answered before any routing.
    route = "/graphql" if scope["path"] == "/graphql" else getattr(scope.get("route"), "path", "other")
    metrics.count_request(route, status, seconds)
    slow = seconds > SLOW_SECONDS
    if log.isEnabledFor(level := logging.WARNING if slow else logging.INFO):
        details = {
            "method": scope.get("method", "GET"),
            "route": route,
            "status": status,
            "ms": round(seconds * 1000, 1),
            "address": address_of(scope),
            "fields": trace.fields,
            "code": trace.code,
        }
        log.log(level, "Slow request" if slow else "Request", extra={"details": details})
