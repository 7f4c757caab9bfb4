"""Scheduling Python's garbage collector, whose full collections stop the process while they walk every object.

Python starts a full collection once many objects have grown old, even if they have been freed since, which is common
with a busy cache. Here one starts only once memory has really grown. `gc.freeze` runs only at the start, so every later
cycle is still collected.
"""

import asyncio
import gc
import sys

# New objects between two collections of the youngest generation. At Python's default of 700, waking 1,000 subscribers
# sets off several.
YOUNG_OBJECTS = 2_000
YOUNG_COLLECTIONS_PER_MIDDLE = 10
# Memory blocks may grow by this factor over what the last full collection left. That also bounds uncollected garbage.
GROWTH = 2
CHECK_SECONDS = 1
# Values for the number of middle collections that sets off a full one.
_NEVER, _PYTHONS_DEFAULT = 2**31 - 1, 10


async def collect_on_growth() -> None:
    """Runs for the life of the process. Start it once the process has imported and built all that it keeps."""
    # The schema and the libraries live as long as the process, so the collector need never walk them.
    gc.freeze()
    # With PYTHONMALLOC=malloc, Python counts no blocks, and must keep its own schedule.
    counts_blocks = sys.getallocatedblocks() > 0
    gc.set_threshold(YOUNG_OBJECTS, YOUNG_COLLECTIONS_PER_MIDDLE, _NEVER if counts_blocks else _PYTHONS_DEFAULT)
    while True:
        most_blocks = GROWTH * sys.getallocatedblocks()
        while sys.getallocatedblocks() <= most_blocks:  # noqa: ASYNC110  There is no event to wait for.
            await asyncio.sleep(CHECK_SECONDS)
        gc.collect()
