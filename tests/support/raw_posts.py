"""POSTs to /graphql as bytes on a socket, and one of each kind."""

import json
import re
import socket
import time
from contextlib import contextmanager

from tests.support.client import WAIT, mutation
from tickwork.web.graphql.requests import SMALL_BODY

SHORT, PLAIN = "/graphql", "/graphql?"
JSON, CLOSE = "content-type: application/json", "connection: close"
VIEWER = {"query": "{ viewer { name } }"}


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
