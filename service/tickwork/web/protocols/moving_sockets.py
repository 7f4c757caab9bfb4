"""Under `--workers`, moving a WebSocket to the home of the campaign that its first operation names.

The client has by then been sent the handshake's answer and `connection_ack`. The home is given all that the client has
said, and goes through it again, but keeps those two answers to itself.
"""

import asyncio
from typing import Any

from websockets.frames import CloseCode
from websockets.http11 import Request

from tickwork.web.forwarding.forwarder import Forwarder
from tickwork.web.forwarding.handover import MOST_RECEIVED
from tickwork.web.protocols.request_heads import END
from tickwork.web.protocols.websocket import BoundedWebSocket

_ACK = '{"type":"connection_ack"}'


class MovingWebSocket(BoundedWebSocket):
    # None once it is sure to stay.
    _received: bytes | None = b""
    _acknowledged = False

    def data_received(self, data: bytes) -> None:
        if self._received is not None:
            self._received = self._received + data if len(self._received) <= MOST_RECEIVED else None
        super().data_received(data)

    async def send(self, message: Any) -> None:
        await super().send(message)
        self._acknowledged = self._acknowledged or message.get("text") == _ACK

    async def receive(self) -> Any:
        message: Any = await super().receive()
        if self._acknowledged and self._received and await self._moved(message.get("text", "")):
            return {"type": "websocket.disconnect", "code": CloseCode.GOING_AWAY}
        return message

    async def _moved(self, operation: str) -> bool:
        # The acknowledgement may be written only at the end of this round.
        await asyncio.sleep(0)
        received, self._received = self._received, None
        forwarder: Forwarder = self.app_state["forwarder"]
        home = forwarder.home_of_subscriber(operation.encode())
        return bool(home and received and not self.close_sent and home.hand_over(self.transport, received))


class AdoptedWebSocket(BoundedWebSocket):
    def data_received(self, data: bytes) -> None:
        if not self.handshake_initiated:
            head, _, data = data.partition(END)
            super().data_received(head + END)
        super().data_received(data)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        self.conn.send_response(self.response)
        self.conn.data_to_send()
        self.handshake_complete = True

    async def send(self, message: Any) -> None:
        match message:
            case {"type": "websocket.accept"}:
                self.start_keepalive()
            case {"type": "websocket.http.response.start"}:
                # The rate limit refuses it, and it is too late for a 429.
                await super().send({"type": "websocket.close", "code": CloseCode.TRY_AGAIN_LATER})
            case _ if message["type"] != "websocket.http.response.body" and message.get("text") != _ACK:
                await super().send(message)
