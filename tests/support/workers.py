"""Connections to one or the other of two workers, each of which is a home."""

import json
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import psutil

from tests.support.client import WAIT, mutation
from tests.support.waiting import eventually

SETTINGS = {"workers": 2, "home_workers": 2, "log_level": "info", "cors_origins": "https://table.example"}
# In any body, each of these sends it to another worker.
LABELS = ("mutation cmp_00000000", "mutation cmp_00000001")
TYPENAME = {"query": "{ __typename }"}


class Line:
    """One connection, and the worker that accepted it."""

    def __init__(self, server, *headers):
        self._server = server
        self.connection = HTTPConnection("127.0.0.1", server.http.base_url.port, WAIT)
        self.worker = self.served_by(TYPENAME, *headers)

    def close(self):
        self.connection.close()

    def await_closing(self):
        assert self.connection.sock.recv(1) == b""

    def post(self, body, *headers):
        """Its status, headers and body."""
        data = json.dumps(body).encode()
        self.connection.putrequest("POST", "/graphql")
        for header in ("content-type: application/json", f"content-length: {len(data)}", *headers):
            self.connection.putheader(*header.split(": "))
        self.connection.endheaders(data)
        response = self.connection.getresponse()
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
def line_to_each_worker(server, new_token=None):
    """By process id, once each of them forwards to the other. A new user for each try uses up no rate limit."""
    lines = {}

    def try_another():
        headers = [f"authorization: Bearer {new_token()}"] if new_token else []
        line = stack.enter_context(closing(Line(server, *headers)))
        if len({line.served_by(TYPENAME | {"label": label}, *headers) for label in LABELS}) == 2:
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


def holders(server, client_socket):
    """The ids of the workers that have the other end."""
    ends = ((worker.pid, end) for worker in server.workers() for end in worker.net_connections("tcp"))
    return [pid for pid, end in ends if end.raddr == client_socket.getsockname()]


def holder(server, client_socket):
    return eventually(lambda: len(found := holders(server, client_socket)) == 1 and found[0])
