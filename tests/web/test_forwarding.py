"""Under `--workers`, a campaign's short POSTs are served by one worker, and answered as any other would answer them."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from itertools import product

import pytest

from tests.databases import query
from tests.support.client import WAIT, Table
from tests.support.held_saves import BLOCKED, saves_held_up
from tests.support.raw_posts import board_of, cases
from tests.support.server import Server
from tests.support.waiting import eventually
from tests.support.workers import (
    LABELS,
    SETTINGS,
    TYPENAME,
    Line,
    bearer,
    filled,
    home_and_away,
    line_to_each_worker,
    tick_at,
)
from tickwork.web.forwarding.sender import PATIENCE

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def workers(server):
    with Server(server.database_url, **SETTINGS) as running, line_to_each_worker(running) as lines:
        yield lines


def test_a_campaign_is_read_anywhere_until_it_is_played_and_then_at_its_home(start_server):
    earlier = start_server()
    played_here, played_elsewhere = Table(earlier), Table(earlier)
    earlier.process.terminate()
    earlier.process.wait(WAIT)
    with line_to_each_worker(start_server(earlier.database_url, **SETTINGS)) as lines:

        def readers(table, *headers):
            return {line.served_by(board_of(table), bearer(table), *headers) for line in lines.values()}

        assert readers(played_here) == readers(played_elsewhere) == lines.keys()
        other = start_server(earlier.database_url)
        played_here.gm = played_here.gm.but(other)
        home, _ = home_and_away(lines, played_here)
        assert readers(played_here) == {home.pid}
        assert readers(played_here, "accept: text/event-stream") == lines.keys()

        played_elsewhere.clock(by=played_elsewhere.gm.but(other))
        eventually(lambda: len(readers(played_elsewhere)) == 1)


def test_every_answer_is_the_same_from_either_worker(workers, table):
    for visibility in ("OPEN", "SECRET"):
        table.clock(visibility, visibility=visibility)
    line, every = next(iter(workers.values())), cases(table)
    kinds = ("a GM's board", "the table's view", "a player's board", "no token", "a refused action", "a large answer")
    for name in (*kinds, "invalid", "a known origin"):
        body, _, *headers = every[name]
        answers = {}
        for label in LABELS:
            answer = line.post({"label": label} | body, *headers)
            answers[line.logged()["process"]] = answer
        assert answers.keys() == workers.keys(), name
        assert len(set(map(repr, answers.values()))) == 1, name


def test_a_persisted_query_stays_with_its_connection(workers):
    persisted = {"persistedQuery": {"version": 1, "sha256Hash": sha256(TYPENAME["query"].encode()).hexdigest()}}
    for line, label in product(workers.values(), LABELS):
        assert line.served_by(TYPENAME | {"label": label, "extensions": persisted}) == line.worker
        assert json.loads(line.post({"extensions": persisted})[2]) == {"data": {"__typename": "Query"}}


def test_a_proxy_names_the_client_at_either_worker(workers):
    for line, label in product(workers.values(), LABELS):
        line.post(TYPENAME | {"label": label}, "x-forwarded-for: 198.51.100.7")
        assert line.logged()["address"] == "198.51.100.7"


@pytest.mark.parametrize("whole_server", [True, False], ids=["the server", "its home alone"])
def test_a_forwarded_request_is_finished_at_sigterm(start_server, whole_server):
    table = Table(server := start_server(**SETTINGS))
    with line_to_each_worker(server) as lines, ThreadPoolExecutor() as threads:
        (home, away), tick = home_and_away(lines, table), tick_at(table)
        with saves_held_up(server.database_url):
            answer = threads.submit(away.post, *tick)
            eventually(lambda: query(server.database_url, BLOCKED))
            (server.process if whole_server else home).terminate()
            lines[home.pid].await_closing()
            # With no client of its own left, it would stop within this time.
            time.sleep(0.5)
        assert filled(answer.result()) == 1
        if not whole_server:
            assert [filled(away.post(*tick)) for _ in range(20)] == list(range(2, 22))
    assert "Traceback" not in server.log


def test_a_request_whose_home_dies_is_refused_and_its_retry_counts_once(start_server):
    table = Table(server := start_server(**SETTINGS))
    with line_to_each_worker(server) as lines, ThreadPoolExecutor() as threads:
        (home, away), tick = home_and_away(lines, table), tick_at(table, idempotencyKey="once")
        with saves_held_up(server.database_url):
            answer = threads.submit(away.post, *tick)
            eventually(lambda: query(server.database_url, BLOCKED))
            home.kill()
            status, _, body = answer.result()
        assert (status, json.loads(body)["errors"][0]["extensions"]["code"]) == (503, "UNAVAILABLE")
        assert filled(away.post(*tick)) == 1
        eventually(lambda: away.served_by(*tick) not in lines)
        assert filled(away.post(*tick)) == 1


def test_a_frozen_home_is_sent_no_more(start_server):
    table = Table(server := start_server(**SETTINGS))
    with line_to_each_worker(server) as lines, ThreadPoolExecutor() as threads:
        (home, away), tick = home_and_away(lines, table), tick_at(table)
        home.suspend()
        try:
            first = threads.submit(away.post, *tick)
            time.sleep(10 * PATIENCE)
            with closing(Line(server)) as other:
                assert filled(other.post(*tick)) == 1
        finally:
            home.resume()
        assert filled(first.result()) == 2
