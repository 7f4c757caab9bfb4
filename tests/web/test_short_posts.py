"""A short POST to /graphql gets the same bytes by the shortcut as through ASGI, where a `?` after its path sends it."""

import asyncio
import json
import re
import socket
import sys
import time
from contextlib import contextmanager
from functools import partial
from itertools import count

import asyncpg
import pytest
import uvicorn
from starlette.responses import Response
from uvicorn.server import ServerState

from tests.support.client import WAIT, Table, mutation
from tests.support.server import Server
from tickwork.actions.credentials import hashed
from tickwork.actions.service import open_service
from tickwork.settings import Settings
from tickwork.web.graphql.endpoint import GraphQLEndpoint
from tickwork.web.graphql.persisted_queries import PersistedQueries
from tickwork.web.graphql.requests import SMALL_BODY
from tickwork.web.protocols.request_heads import END, RequestHeads
from tickwork.web.protocols.short_posts import ShortPosts

SHORT, PLAIN = "/graphql", "/graphql?"
JSON, CLOSE = "content-type: application/json", "connection: close"
VIEWER = {"query": "{ viewer { name } }"}
HOSTS = count(1)


@pytest.fixture(scope="module")
def strict(server):
    with Server(server.database_url, rate_limit=20, cors_origins="https://table.example", log_level="info") as running:
        yield running


def post(path, body, *headers):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    head = [f"POST {path} HTTP/1.1", "Host: here", f"Content-Length: {len(body)}", *headers, "", ""]
    return "\r\n".join(head).encode("latin-1") + body


@contextmanager
def connected(server, source="127.0.0.1"):
    with socket.create_connection(("127.0.0.1", server.http.base_url.port), WAIT, (source, 0)) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield connection


def exchange(server, *parts, source="127.0.0.1"):
    """All that comes back until the server hangs up, but for what differs each time."""
    with connected(server, source) as connection:
        for part in parts:
            connection.sendall(part)
            # So that the server reads each by itself.
            time.sleep(0.05 if len(parts) > 1 else 0)
        with connection.makefile("rb") as answers:
            return re.sub(rb"(?m)^(date|x-request-id): .+\r", rb"\1", answers.read())


def board_of(table):
    query = "query($id: ID!) { campaign(id: $id) { clocks { nodes { name } } } }"
    return {"query": query, "variables": {"id": table.id}}


def cases(table):
    gm, board = f"Authorization: Bearer {table.gm.token}", board_of(table)
    large = " ".join(f"a{nth}: __schema {{ types {{ name fields {{ description }} }} }}" for nth in range(9))
    return {
        "a GM's board": (board, JSON, gm),
        "the table's view": (board, JSON, gm, "Tickwork-View: table \t"),
        "a player's board": (board, JSON, f"authorization: Bearer {table.player.token}"),
        "two tokens": (board, JSON, f"AUTHORIZATION: Bearer {table.player.token}", gm),
        "no token": (board, JSON),
        "a misspelt view": (board, JSON, gm, "Tickwork-View: tabel"),
        "an unknown stand-in": (board, JSON, gm, "Tickwork-Act-As: n\xe9body"),
        "a refused action": ({"query": mutation("clockTick", "__typename"), "variables": {"input": {}}}, JSON, gm),
        "a batch": ([board, VIEWER], JSON, gm),
        "too long a batch": ([VIEWER] * 100, JSON),
        "a large answer": ({"query": f"{{ {large} }}"}, JSON),
        "a stream": (board, JSON, gm, "accept: text/event-stream"),
        "invalid": ({"query": "{ nope }"}, JSON, "accept: application/graphql-response+json"),
        "not JSON": (b"{", JSON, "accept: application/graphql-response+json"),
        "no body": (b"", JSON),
        "a long body": (VIEWER | {"padding": "x" * SMALL_BODY}, JSON, gm),
        "a form": (VIEWER, "content-type: text/plain"),
        "a known origin": (VIEWER, JSON, gm, "Origin: https://table.example"),
        "another origin": (b"{", JSON, "Origin: https://other.example"),
        "two lengths": (VIEWER, JSON, "Content-Length: 1"),
        "a length and chunks": (VIEWER, JSON, "Transfer-Encoding: chunked"),
        "bare line feeds": (VIEWER, JSON, "A: b\n\nC: d"),
        "a folded header": (board, JSON, gm, "Tickwork-View:", " table"),
        "a broken header": (VIEWER, JSON, "no colon"),
        "an expectation": (VIEWER, JSON, gm, "Expect: 100-continue"),
    }


def test_every_answer_is_the_same(server, strict):
    table = Table(server)
    for visibility in ("OPEN", "SECRET"):
        table.clock(visibility, visibility=visibility)
    for name, (body, *headers) in cases(table).items():
        for running in (server, strict) if "origin" in name else (server,):
            expected = exchange(running, post(PLAIN, body, *headers, CLOSE))
            assert expected.startswith(b"HTTP/1.1 "), name
            assert (b"transfer-encoding: chunked" in expected) == (name in ("a large answer", "a stream")), name
            # The second time, its head is known.
            for _ in range(2):
                assert exchange(running, post(SHORT, body, *headers, CLOSE)) == expected, name


CUTS = {
    "one after another": lambda one, last: [one, one, last],
    "pipelined": lambda one, last: [one + one + last],
    "the body apart": lambda one, last: [one[: one.index(b"{")], one[one.index(b"{") :], last],
    "in the head and in the body": lambda one, last: [one[:40], one[40:-3], one[-3:], last[:-1], last[-1:]],
    "the next with the body's end": lambda one, last: [one[:-3], one[-3:] + last[:9], last[9:]],
    "in another's body": lambda one, last: [post("/healthz", one)[: -len(one)], one, last],
}


@pytest.mark.parametrize("cut", CUTS.values(), ids=CUTS)
def test_requests_may_arrive_in_any_pieces(server, cut):
    short, plain = (
        exchange(server, *cut(post(path, VIEWER, JSON), post(path, b"{", JSON, CLOSE))) for path in (SHORT, PLAIN)
    )
    assert short.count(b"HTTP/1.1 400") == 1
    assert short == plain


async def test_a_request_that_comes_during_another_is_answered_after_it(server, table):
    holder = await asyncpg.connect(server.database_url)
    await holder.execute("BEGIN; LOCK TABLE tokens")
    with connected(server) as connection, connection.makefile("rb") as answers:
        connection.sendall(post(SHORT, board_of(table), JSON, f"authorization: Bearer {table.gm.token}"))
        server.http.get("/healthz")
        connection.sendall(post(SHORT, b"{", JSON, CLOSE))
        server.http.get("/healthz")
        await holder.close()
        assert re.findall(rb"HTTP/1.1 (\d+)", answers.read()) == [b"200", b"400"]


async def test_the_shortcut_is_taken_and_keeps_no_token(server, table):
    async with open_service(Settings(database_url=server.database_url)) as service:
        heads = RequestHeads(service)
        state = {"service": service, "graphql": GraphQLEndpoint(PersistedQueries(), None), "heads": heads}
        config = uvicorn.Config(Response(status_code=418), log_config=None)
        protocol = partial(ShortPosts, config, ServerState(), state)
        async with await asyncio.get_running_loop().create_server(protocol, "127.0.0.1", 0) as listening:
            for path, status in ((PLAIN, b"418"), (SHORT, b"200")):
                request = post(path, VIEWER, JSON, CLOSE, f"authorization: Bearer {table.gm.token}")
                reader, writer = await asyncio.open_connection(*listening.sockets[0].getsockname())
                writer.write(request)
                assert (await reader.read())[9:12] == status
                writer.close()
    head = heads.read(request.partition(END)[0], "127.0.0.1")
    assert head.credentials.token_hash == hashed(table.gm.token)
    assert table.gm.token not in repr(head)


@pytest.mark.skipif(sys.platform != "linux", reason="It needs a second loopback address.")
@pytest.mark.parametrize("path", [SHORT, PLAIN])
def test_only_a_trusted_proxy_names_the_client(strict, path):
    client, stranger = f"198.51.100.{next(HOSTS)}", f"127.0.0.{1 + next(HOSTS)}"
    request = post(path, VIEWER, JSON, CLOSE, "X-Forwarded-For: 203.0.113.9", f"X-Forwarded-For: {client}")
    exchange(strict, request)
    exchange(strict, request, source=stranger)
    lines = [json.loads(line) for line in strict.log.splitlines()]
    logged = [(line["address"], line.get("fields")) for line in lines if line["message"] == "Request"]
    assert logged[-2:] == [(client, "viewer"), (stranger, "viewer")]


def test_both_draw_on_one_allowance(strict):
    def status(path):
        return exchange(strict, post(path, VIEWER, JSON, CLOSE, "X-Forwarded-For: 192.0.2.1"))[9:12]

    assert {status(path) for path in [SHORT, PLAIN] * 10} == {b"200"}
    assert status(SHORT) == status(PLAIN) == b"429"


def test_a_request_whose_body_is_on_its_way_is_answered_before_the_server_stops(start_server):
    server, request = start_server(), post(SHORT, {"query": "{ __typename }"}, JSON)
    with connected(server) as connection, connected(server) as idle, connection.makefile("rb") as answers:
        connection.sendall(request[:-1])
        server.http.get("/healthz")
        server.process.terminate()
        assert idle.recv(1) == b""
        connection.sendall(request[-1:])
        assert answers.read().endswith(b'{"data":{"__typename":"Query"}}')
