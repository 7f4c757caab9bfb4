"""Full garbage collections stop the server, so they are rare. Yet no reference cycle may stay for ever."""

import gc
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace

import pytest

from tickwork.api.engine.errors import RequestError
from tickwork.api.engine.execution import run
from tickwork.api.helpers.context import Client, Context
from tickwork.api.schema import schema
from tickwork.core.credentials import Credentials

# In a process of its own, since it changes the collector's settings for good.
PROGRAM = """
import asyncio, gc, sys, weakref
from tickwork.background import running
from tickwork.server import garbage

class Node:
    pass

def full_collections():
    return gc.get_stats()[2]["collections"]

async def main():
    garbage.CHECK_SECONDS = 0
    async with running(garbage.collect_on_growth()):
        await asyncio.sleep(0)
        before, size = full_collections(), sys.getallocatedblocks() // 10
        cycle = Node()
        cycle.me, watch = cycle, weakref.ref(cycle)
        # As in a busy cache, objects grow old and are then freed.
        for _ in range(300):
            cache = [[] for _ in range(size)]
            await asyncio.sleep(0)
        del cycle
        print(full_collections() - before, watch() is None)
        for _ in range(12):
            cache += [[] for _ in range(size)]
            await asyncio.sleep(0)
        print(full_collections() - before, watch() is None)

asyncio.run(main())
"""


def test_churn_sets_off_no_full_collection_and_growth_sets_off_one_that_frees_old_cycles():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["0 False", "1 True"]


@pytest.mark.parametrize(
    "fields",
    [
        pytest.param("clockKinds { kind form defaultSize useWhen } " * 60, id="repeated fields"),
        pytest.param("clockKinds { kind form defaultSize useWhen tickWhen sizes { size } } " * 99, id="too many"),
        pytest.param(" ".join(f'a{n}: clock(id: "none") {{ id }}' for n in range(200)), id="many errors"),
    ],
)
async def test_a_large_request_leaves_little_for_the_collector(fields):
    gc.collect()
    gc.disable()
    try:
        with suppress(RequestError):
            operation = schema.documents.prepare(f"{{ {fields} }}", None, None)
            await run(operation, None, Context(Client(SimpleNamespace(authenticate=None), Credentials(), "req_1")))
        assert gc.collect() < 2_500
    finally:
        gc.enable()
