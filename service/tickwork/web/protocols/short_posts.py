"""A shortcut past ASGI for the usual request: a short POST to /graphql.

It takes the steps of `middleware/stack.py`, in their order. Any other request is left to uvicorn, which also keeps the
connection's order, its timer and its shutdown.
"""

import asyncio
from functools import partial
from time import monotonic, perf_counter

from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, RequestResponseCycle

from tickwork.api.helpers.context import Client
from tickwork.monitoring.trace import TRACE, Trace
from tickwork.web.graphql.requests import SMALL_BODY
from tickwork.web.middleware import errors, rate_limit, tracing
from tickwork.web.protocols.http import BufferedHttp
from tickwork.web.protocols.request_heads import END, REQUEST_LINE, Head


class ShortPosts(BufferedHttp):
    # A request whose body is on its way. Many clients write it apart from the head.
    _begun = b""

    def data_received(self, data: bytes) -> None:
        data, self._begun = self._begun + data, b""
        self._unset_keepalive_if_required()
        head, body = self._recognize(data)
        if head is None:
            super().data_received(data)
        elif len(body) < head.body_length:
            self._begun = data
        else:
            self._start(head, body)

    def shutdown(self) -> None:
        """So that uvicorn waits for a request that has begun."""
        if begun := self._begun:
            self._begun = b""
            super().data_received(begun)
        super().shutdown()

    def _recognize(self, data: bytes) -> tuple[Head | None, bytes]:
        """Its head and its body so far, if the data is one short POST and nothing more."""
        if data.startswith(REQUEST_LINE) and len(data) <= SMALL_BODY and self.client and self._is_between_requests():
            text, end, body = data.partition(END)
            head = end and self.app_state["heads"].read(text, self.client[0])
            if head and len(body) <= head.body_length <= SMALL_BODY:
                return head, body
        return None, b""

    def _is_between_requests(self) -> bool:
        if (last := self.cycle) is None:
            return self.scope is None
        return last.response_complete and not last.more_body and last.scope is self.scope

    def _start(self, head: Head, body: bytes) -> None:
        self.scope = head.scope  # type: ignore[assignment]
        self.cycle = RequestResponseCycle(
            self.scope,
            self.transport,
            self.flow,
            self.logger,
            self.access_logger,
            self.access_log,
            self.server_state.default_headers,
            asyncio.Event(),
            expect_100_continue=False,
            keep_alive=head.keep_alive and monotonic() < self.deadline,
            on_response=self.on_response_complete,
        )
        self.cycle.more_body = False
        self._start_asgi_task(self.cycle, partial(self._serve, self.cycle, head, body))

    async def _serve(
        self, cycle: RequestResponseCycle, head: Head, body: bytes, scope: Scope, receive: Receive, send: Send
    ) -> None:
        service, trace, began, meter = self.app_state["service"], Trace(), perf_counter(), None
        TRACE.set(trace)
        try:
            if service.settings.rate_limit != "off":
                meter = await rate_limit.admit(service, head.credentials.token_hash, head.address)
            client = Client(service, head.credentials, trace.request_id, head.base_url, {}, head.address, meter)
            response = await self.app_state["graphql"].post(scope, body, client, head.accepted)
        except Exception as error:
            response = errors.response_to(scope, error)
        response.raw_headers += (*head.cors_headers, tracing.id_header(trace))
        tracing.record(scope, trace, response.status_code, perf_counter() - began)
        if isinstance(response, StreamingResponse) or self.flow.write_paused or cycle.disconnected:
            await errors.ErrorHandler(response)(scope, receive, rate_limit.metered(send, meter) if meter else send)
        else:
            if meter:
                meter.charge_for_answer(len(response.body))
            _send_whole(cycle, response)


def _send_whole(cycle: RequestResponseCycle, response: Response) -> None:
    """It checks no header, so none may hold a client's text."""
    headers = b"\r\n".join(map(b": ".join, cycle.default_headers + response.raw_headers))
    closing = b"" if cycle.keep_alive else b"\r\nconnection: close"
    cycle.transport.write(b"".join((STATUS_LINE[response.status_code], headers, closing, END, response.body)))
    cycle.response_started = cycle.response_complete = True
    if closing:
        cycle.transport.close()
    cycle.on_response()
