"""Graceful shutdown: ending streams before uvicorn waits for open requests, since they never finish."""

import asyncio
import multiprocessing
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from uvicorn.server import HANDLED_SIGNALS, Server

# Seconds that requests in flight get to finish.
GRACE = 5


def running_server() -> Server:
    """uvicorn gives its app no other way to it. Only outside `on_stop_signal`."""
    server: Server = signal.getsignal(signal.SIGTERM).__self__  # type: ignore[union-attr]
    return server


@contextmanager
def on_stop_signal(callback: Callable[[], None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(handler := previous[number]):
            handler(number, frame)

    previous = {int(number): signal.signal(number, handle) for number in HANDLED_SIGNALS}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


def stop_with_parent() -> None:
    """A worker whose parent is killed would otherwise keep the port, and serve on with nobody to stop it."""
    if parent := multiprocessing.parent_process():

        def wait() -> None:
            parent.join()
            signal.raise_signal(signal.SIGTERM)

        threading.Thread(target=wait, name="parent", daemon=True).start()
