"""A cache of drawn pictures, with a queue for drawing PNGs."""

import asyncio
import hashlib
from typing import NamedTuple

from cachebox import LRUCache

from tickwork.pictures.picture import svg
from tickwork.pictures.rasteriser import rasterise
from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.refusal import ErrorCode, Refusal
from tickwork.time_slices import one_at_a_time
from tickwork.views.clock import ClockView
from tickwork.worker_processes import run_in_process

# The size of the SVG cache, and of the PNG cache.
CACHED_BYTES = 8 * 2**20
# The seconds that a request may wait for its turn to have a PNG drawn.
TIMEOUT = 8.0
_DRAWING_SECONDS = 20.0


class PictureFormat(DescribedEnum):
    """A picture's file format."""

    PNG = "PNG", "For chat apps, which show no SVG."
    SVG = "SVG", "Sharp at any size, with the clock's name as its title."


class Picture(NamedTuple):
    svg: bytes
    digest: str


class PictureCache:
    def __init__(self, timeout: float = TIMEOUT) -> None:
        self._timeout = timeout
        self._pictures: LRUCache[object, Picture] = LRUCache(CACHED_BYTES, getsizeof=lambda _, one: len(one.svg))
        self._pngs: LRUCache[str, bytes] = LRUCache(CACHED_BYTES, getsizeof=lambda _, png: len(png))
        self._drawing = asyncio.Lock()

    def picture(self, clock: ClockView) -> Picture:
        looks = (clock.name, clock.kind, clock.status, clock.color, clock.progress)
        if (picture := self._pictures.get(looks)) is None:
            markup = svg(clock).encode()
            picture = self._pictures[looks] = Picture(markup, hashlib.sha256(markup).hexdigest()[:32])
        return picture

    async def png(self, picture: Picture, asker: str) -> bytes:
        """PNGs are drawn one at a time. Askers take turns, so one asker's flood delays another by a single picture."""
        if png := self._pngs.get(picture.digest):
            return png
        try:
            async with asyncio.timeout(self._timeout) as waiting, one_at_a_time((self, asker)), self._drawing:
                waiting.reschedule(None)
                if (png := self._pngs.get(picture.digest)) is None:
                    png = await run_in_process(rasterise, picture.svg.decode(), seconds=_DRAWING_SECONDS)
                    self._pngs[picture.digest] = png
                return png
        except TimeoutError:
            message = "Too many pictures are waiting to be drawn. Try again shortly, or ask for SVG."
            raise Refusal(ErrorCode.RATE_LIMITED, message) from None
