"""A shortcut past ASGI for the usual request: a short POST to /graphql.

Any other request is left to uvicorn, which also keeps the connection's order and its shutdown.
"""

import asyncio
from functools import partial
from time import monotonic

from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, RequestResponseCycle

from tickwork.rules.refusal import Refusal
from tickwork.web.forwarding.forwarder import Forwarder
from tickwork.web.forwarding.sender import Sender
from tickwork.web.graphql.direct import DirectEndpoint
from tickwork.web.graphql.requests import SMALL_BODY
from tickwork.web.middleware.errors import ErrorHandler
from tickwork.web.protocols.http import BufferedHttp
from tickwork.web.protocols.request_heads import END, REQUEST_LINE, Head

# So many requests in a row for one home show a connection that is better off there. A proxy's rarely does.
IN_A_ROW = 8


class ShortPosts(BufferedHttp):
    # A request whose body is on its way. Many clients write it apart from the head.
    _begun = b""
    _answered_at = float("-inf")
    _last_home: Sender | None = None
    _in_a_row = 0

    def data_received(self, data: bytes) -> None:
        data, self._begun = self._begun + data, b""
        head, text, body = self._recognize(data)
        if head is None:
            super().data_received(data)
        elif len(body) < head.body_length:
            self._begun = data
        elif (forwarder := self.app_state.get("forwarder")) is None:
            self._start(head, text, body, None)
        else:
            home, is_lasting = self._home_of(forwarder, head, body)
            if not (home and is_lasting and home.hand_over(self.unbuffered(), data)):
                # A stream stays with its connection.
                self._start(head, text, body, None if head.accepted.stream else home)

    def shutdown(self) -> None:
        """So that uvicorn waits for a request that has begun."""
        if begun := self._begun:
            self._begun = b""
            super().data_received(begun)
        super().shutdown()

    def timeout_keep_alive_handler(self) -> None:
        """Short POSTs leave the timer running, which is quicker than setting it for each. So it may ring early."""
        self.timeout_keep_alive_task = None
        if self._begun or not self.cycle.response_complete:
            return
        if (left := self._answered_at + self.timeout_keep_alive - monotonic()) > 0:
            self.timeout_keep_alive_task = self.loop.call_later(left, self.timeout_keep_alive_handler)
        else:
            super().timeout_keep_alive_handler()

    def _note_answer(self) -> None:
        self._answered_at = monotonic()
        # Whatever else has come since the last answer has stopped the timer.
        if self.timeout_keep_alive_task is None:
            self.on_response_complete()

    def _recognize(self, data: bytes) -> tuple[Head | None, bytes, bytes]:
        """Its head, the head's text and its body so far, if the data is one short POST and nothing more."""
        if data.startswith(REQUEST_LINE) and len(data) <= SMALL_BODY and self.client and self._is_between_requests():
            text, end, body = data.partition(END)
            head = end and self.app_state["direct"].heads.read(text, self.client[0])
            if head and len(body) <= head.body_length <= SMALL_BODY:
                return head, text, body
        return None, b"", b""

    def _is_between_requests(self) -> bool:
        if (last := self.cycle) is None:
            return self.scope is None
        return last.response_complete and not last.more_body and last.scope is self.scope

    def _home_of(self, forwarder: Forwarder, head: Head, body: bytes) -> tuple[Sender | None, bool]:
        """The request's, and whether it is likely to be the connection's for long."""
        # A persisted query has to be registered at the worker that its hash will be sent to.
        if b"persistedQuery" in body:
            return None, False
        if head.accepted.stream and b"subscription" in body:
            return forwarder.home_of_subscriber(body), True
        home = forwarder.home_of_request(body)
        self._in_a_row = self._in_a_row + 1 if home is self._last_home else 1
        self._last_home = home
        return home, self._in_a_row >= IN_A_ROW

    def _start(self, head: Head, text: bytes, body: bytes, home: Sender | None) -> None:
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
            on_response=self._note_answer,
        )
        self.cycle.more_body = False
        if home:
            home.forward(head.peer, text, body, partial(self._relay, self.cycle, head))
        else:
            self._start_asgi_task(self.cycle, partial(self._serve, self.cycle, head, body))

    async def _serve(
        self, cycle: RequestResponseCycle, head: Head, body: bytes, scope: Scope, receive: Receive, send: Send
    ) -> None:
        direct: DirectEndpoint = self.app_state["direct"]
        response = await direct.respond(head, body)
        if self._must_wait(cycle, response):
            await ErrorHandler(response)(scope, receive, send)
        else:
            _send_whole(cycle, response)

    def _relay(self, cycle: RequestResponseCycle, head: Head, answer: Response | Refusal) -> None:
        direct: DirectEndpoint = self.app_state["direct"]
        response = direct.fail(head, answer) if isinstance(answer, Refusal) else answer
        if self._must_wait(cycle, response):
            self._start_asgi_task(cycle, ErrorHandler(response))  # type: ignore[arg-type]
        else:
            _send_whole(cycle, response)
            # As uvicorn's task would. The two refer to each other, and would wait for the collector.
            cycle.on_response = _nothing

    def _must_wait(self, cycle: RequestResponseCycle, response: Response) -> bool:
        return isinstance(response, StreamingResponse) or self.flow.write_paused or cycle.disconnected


def _send_whole(cycle: RequestResponseCycle, response: Response) -> None:
    """It checks no header, so none may hold a client's text."""
    headers = b"\r\n".join(map(b": ".join, cycle.default_headers + response.raw_headers))
    closing = b"" if cycle.keep_alive else b"\r\nconnection: close"
    cycle.transport.write(b"".join((STATUS_LINE[response.status_code], headers, closing, END, response.body)))
    cycle.response_started = cycle.response_complete = True
    if closing:
        cycle.transport.close()
    cycle.on_response()


def _nothing() -> None:
    pass
