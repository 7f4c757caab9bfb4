"""A cache of drawn pictures, with a queue for those that must be rasterised."""

import asyncio
import hashlib
import sys
from enum import StrEnum
from pathlib import Path
from subprocess import PIPE, CalledProcessError
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachebox import LRUCache

from tickwork.pictures.drawable import Drawable
from tickwork.pictures.picture import svg
from tickwork.rules.refusal import ErrorCode, Refusal

# For each format.
CACHED_BYTES = 8 * 2**20
# Seconds in the queue.
TIMEOUT = 8.0

_RASTERISER = (sys.executable, "-P", str(Path(__file__).with_name("rasteriser.py")))


class PictureFormat(StrEnum):
    PNG = "PNG"
    SVG = "SVG"


class Picture(NamedTuple):
    svg: bytes
    digest: str


class PictureCache:
    def __init__(self, timeout: float = TIMEOUT) -> None:
        self._timeout = timeout
        self._pictures: LRUCache[object, Picture] = LRUCache(CACHED_BYTES, getsizeof=lambda _, one: len(one.svg))
        self._pngs: LRUCache[str, bytes] = LRUCache(CACHED_BYTES, getsizeof=lambda _, png: len(png))
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._drawing = asyncio.Lock()

    def picture(self, clock: Drawable) -> Picture:
        looks = (clock.name, clock.kind, clock.status, clock.color, clock.progress)
        if (picture := self._pictures.get(looks)) is None:
            markup = svg(clock).encode()
            picture = self._pictures[looks] = Picture(markup, hashlib.sha256(markup).hexdigest()[:32])
        return picture

    async def png(self, picture: Picture, asker: str) -> bytes:
        """One is drawn at a time, and askers take turns, so a flood from one holds up another by one picture."""
        if png := self._pngs.get(picture.digest):
            return png
        queue = self._queues.setdefault(asker, asyncio.Lock())
        try:
            async with asyncio.timeout(self._timeout) as waiting, queue, self._drawing:
                waiting.reschedule(None)
                if (png := self._pngs.get(picture.digest)) is None:
                    png = self._pngs[picture.digest] = await _rasterise(picture.svg)
                return png
        except TimeoutError:
            message = "Too many pictures are waiting to be drawn. Try again shortly, or ask for SVG."
            raise Refusal(ErrorCode.RATE_LIMITED, message) from None


async def _rasterise(markup: bytes) -> bytes:
    process = await asyncio.create_subprocess_exec(*_RASTERISER, stdin=PIPE, stdout=PIPE)
    # Where the caller gives up, the program still gets its input, and ends by itself.
    png, _ = await asyncio.shield(process.communicate(markup))
    if process.returncode:
        raise CalledProcessError(process.returncode, _RASTERISER)
    return png
