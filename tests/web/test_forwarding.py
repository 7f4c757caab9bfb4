"""Under `--workers`, a campaign's short POSTs are served by one worker, and answered as any other would answer them."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from hashlib import sha256
from http.client import HTTPConnection
from itertools import product

import psutil
import pytest

from tests.databases import query
from tests.support.client import WAIT, Table, mutation
from tests.support.held_saves import BLOCKED, saves_held_up
from tests.support.raw_posts import board_of, cases
from tests.support.server import Server
from tests.support.waiting import eventually
from tickwork.web.forwarding.sender import PATIENCE

pytestmark = pytest.mark.slow

SETTINGS = {"workers": 2, "log_level": "info", "cors_origins": "https://table.example"}
# In any body, each of these sends it to another worker.
LABELS = ("mutation cmp_00000000", "mutation cmp_00000001")
TYPENAME = {"query": "{ __typename }"}


class Line:
    """One connection, and so one worker's."""

    def __init__(self, server):
        self._server = server
        self._connection = HTTPConnection("127.0.0.1", server.http.base_url.port, WAIT)
        self.worker = self.served_by(TYPENAME)

    def close(self):
        self._connection.close()

    def await_closing(self):
        assert self._connection.sock.recv(1) == b""

    def post(self, body, *headers):
        """Its status, headers and body."""
        data = json.dumps(body).encode()
        self._connection.putrequest("POST", "/graphql")
        for header in ("content-type: application/json", f"content-length: {len(data)}", *headers):
            self._connection.putheader(*header.split(": "))
        self._connection.endheaders(data)
        response = self._connection.getresponse()
        self._request_id = response.headers["x-request-id"]
        kept = [header for header in response.getheaders() if header[0] not in ("date", "x-request-id")]
        return response.status, kept, response.read()

    def logged(self):
        """The last request's one line in the log."""
        lines = map(json.loads, self._server.log.splitlines())
        (line,) = [line for line in lines if self._request_id in line.values() and "status" in line]
        return line

    def served_by(self, body, *headers):
        assert self.post(body, *headers)[0] == 200
        return self.logged()["process"]


@contextmanager
def line_to_each_worker(server):
    """By process id, once each of them forwards to the other."""
    lines = {}

    def try_another():
        line = stack.enter_context(closing(Line(server)))
        if len({line.served_by(TYPENAME | {"label": label}) for label in LABELS}) == 2:
            lines[line.worker] = line
        return len(lines) == 2

    with ExitStack() as stack:
        eventually(try_another)
        yield lines


def tick_at(table, **input):
    variables = {"input": {"clockId": table.clock(size=100), **input}}
    return {"query": mutation("clockTick", "clock { progress { filled } }"), "variables": variables}, bearer(table)


def bearer(table):
    return f"authorization: Bearer {table.gm.token}"


def filled(answer):
    return json.loads(answer[2])["data"]["clockTick"]["clock"]["progress"]["filled"]


def home_and_away(lines, table):
    """The worker that is the campaign's home, and a line to the other."""
    (home,) = {line.served_by(*tick_at(table)) for line in lines.values()}
    return psutil.Process(home), next(line for worker, line in lines.items() if worker != home)


@pytest.fixture(scope="module")
def workers(server):
    with Server(server.database_url, **SETTINGS) as running, line_to_each_worker(running) as lines:
        yield lines


def test_a_campaign_is_read_anywhere_until_it_is_played_and_then_at_its_home(workers, table):
    assert [line.served_by(board_of(table), bearer(table)) for line in workers.values()] == list(workers)
    home, away = home_and_away(workers, table)
    assert away.served_by(board_of(table), bearer(table)) == home.pid
    assert away.served_by(board_of(table), bearer(table), "accept: text/event-stream") == away.worker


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
