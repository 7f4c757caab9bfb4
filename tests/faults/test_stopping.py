import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
from websockets import ConnectionClosed

from tests.databases import query
from tests.support.client import WAIT, Table, mutation
from tests.support.held_saves import BLOCKED, saves_held_up
from tests.support.programs import ROOT, running
from tests.support.waiting import eventually

FILLED = "clock { progress { filled } }"
TICKS = "subscription($id: ID!, $after: String) { ticks(campaignId: $id, after: $after) { cursor after { filled } } }"


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_finishes_what_is_in_flight_and_closes_sockets_for_a_restart(postgres, start_server, workers):
    leaving = start_server(postgres.url, workers=workers)
    table = Table(leaving)
    with ThreadPoolExecutor() as threads, table.follow(table.player) as stream:
        clock = table.clock(kind="PROGRESS")
        stream.next()
        with saves_held_up(postgres.url):
            request = threads.submit(table.gm.do, "clockTick", FILLED, clockId=clock)
            eventually(lambda: query(postgres.url, BLOCKED))
            leaving.process.terminate()
            with pytest.raises(ConnectionClosed) as closed:
                stream.next()
        assert closed.value.rcvd.code == 1012
        assert request.result()["clock"]["progress"] == {"filled": 1}
    assert leaving.process.wait(60) in (0, -signal.SIGTERM)
    assert "Traceback" not in leaving.log


def test_a_mutation_whose_socket_a_sigterm_closes_counts_once_when_it_is_retried(
    postgres, fragile_server, start_server
):
    leaving = start_server(postgres.url)
    table = Table(leaving)
    tick = {"clockId": table.clock(kind="PROGRESS"), "times": 2, "idempotencyKey": "on a socket"}
    with saves_held_up(postgres.url), table.gm.subscribe(mutation("clockTick", FILLED), input=tick) as answer:
        eventually(lambda: query(postgres.url, BLOCKED))
        leaving.process.terminate()
        with pytest.raises(ConnectionClosed):
            answer.next()
    assert leaving.process.wait(60) in (0, -signal.SIGTERM)
    assert "Traceback" not in leaving.log

    gm = table.gm.but(fragile_server)
    assert gm.do("clockTick", FILLED, **tick)["clock"]["progress"] == {"filled": 2}
    ticks = table.read(gm, "events { nodes { ... on ClockTicked { before { filled } after { filled } } } }")
    assert sum(one["after"]["filled"] - one["before"]["filled"] for one in ticks["events"]["nodes"] if one) == 2


def test_npms_clients_reconnect_by_themselves_when_their_server_stops(postgres, fragile_server, start_server):
    leaving, table = start_server(postgres.url), Table(fragile_server)
    clock = table.clock(kind="PROGRESS")
    given = {
        "URLS": json.dumps([f"{server.url}/graphql" for server in (leaving, fragile_server)]),
        "VARIABLES": json.dumps({"id": table.id, "after": table.read(table.player, "cursor")["cursor"]}),
        "TOKEN": table.player.token,
        "QUERY": TICKS,
    }
    with ExitStack() as stack:
        clients = [
            stack.enter_context(running("node", "reconnect.js", cwd=ROOT / "tests/clients", CLIENT=name, **given))
            for name in ("graphql-ws", "graphql-sse")
        ]

        def heard_after_a_tick():
            table.gm.do("clockTick", clockId=clock)
            return [json.loads(next_line())["data"]["ticks"]["after"]["filled"] for next_line in clients]

        assert heard_after_a_tick() == [1, 1]
        leaving.process.terminate()
        leaving.process.wait(60)
        assert heard_after_a_tick() == [2, 2]


def test_no_worker_outlives_a_kill_of_its_parent(postgres, start_server):
    server = start_server(postgres.url, workers=2)
    children = psutil.Process(server.process.pid).children()
    assert len(children) >= 2

    def alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    try:
        server.process.kill()
        eventually(lambda: not any(map(alive, children)))
    finally:
        for child in filter(alive, children):
            child.kill()


def test_a_worker_that_dies_while_it_is_pinged_is_replaced(postgres, start_server):
    server = start_server(postgres.url, workers=2)
    parent = psutil.Process(server.process.pid)
    before = parent.children()
    worker = server.workers()[0]
    worker.suspend()
    # Pings go twice a second, so one is now waiting for its answer.
    time.sleep(2)
    worker.kill()
    eventually(lambda: set(parent.children()) - set(before), WAIT)
    assert not worker.is_running()
