import asyncio
from functools import partial
from itertools import pairwise
from statistics import median

from tickwork.feed import fan_out
from tickwork.feed.fan_out import FEW, FanOut
from tickwork.time_slices import ROUNDS


class Follower:
    def __init__(self, on_push):
        self._on_push = on_push

    def push(self):
        self._on_push()
        return True


async def waiting(followers):
    channel = FanOut(partial(asyncio.sleep, 0))
    tasks = [asyncio.create_task(channel.wait(follower)) for follower in followers]
    await asyncio.sleep(0)
    return channel, tasks


async def test_a_follower_that_raises_is_woken_and_the_rest_are_served():
    served = asyncio.Event()
    channel, (failing, other) = await waiting([Follower(lambda: 1 / 0), Follower(served.set)])
    channel.wake()
    assert await failing is None
    assert served.is_set()
    assert other.cancel()


async def test_a_long_fan_out_lets_a_request_through_between_two_turns(monkeypatch):
    monkeypatch.setattr(fan_out, "TURN", 0)
    rounds, pushed_in = 0, []
    channel, tasks = await waiting(Follower(lambda: pushed_in.append(rounds)) for _ in range(3 * FEW))
    channel.wake()
    while len(pushed_in) < len(tasks):
        rounds += 1
        await asyncio.sleep(0)
    assert median(later - earlier for earlier, later in pairwise(pushed_in)) == ROUNDS
    assert all(task.cancel() for task in tasks)
