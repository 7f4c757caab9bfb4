"""The sockets that the server listens on."""

import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from tickwork.operator_error import OperatorError
from tickwork.settings import Settings

# uvloop accepts one connection from each listener in a round of the event loop, so copies of a listener accept more.
ACCEPTS_A_ROUND = 1 if sys.platform == "win32" else 8


@contextmanager
def listening(settings: Settings) -> Iterator[list[socket.socket]]:
    with ExitStack() as stack:
        listeners = [stack.enter_context(_listen(settings.host, settings.port))]
        host, port, *_ = listeners[0].getsockname()
        if host == "::":
            # On a dual-stack socket, IPv4 clients would have IPv6 addresses, which trusted proxies do not match.
            listeners.append(stack.enter_context(_listen("0.0.0.0", port)))
        # Workers get a fair share of the connections by taking one at a time.
        copies = listeners * (ACCEPTS_A_ROUND - 1) if settings.workers == 1 else []
        yield listeners + [stack.enter_context(listener.dup()) for listener in copies]


def url_of(listener: socket.socket) -> str:
    """The URL at which this machine reaches the listener."""
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason, _, _ = str(error.strerror).partition(" (while attempting")
        raise OperatorError(f"cannot listen on {host}, port {port}: {reason}") from None
    # Connections inherit this option. uvloop would set it on each connection, but asyncio's own loop would not.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
