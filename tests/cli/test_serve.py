import json
import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

from tests.support.client import WAIT, Client, Table
from tests.support.server import TICKWORK, Server, environment

VTT, STRANGER = "https://vtt.example", "https://stranger.example"


@pytest.fixture(scope="module")
def strict_server(new_database):
    """Sign-up is as it comes. The flag and the variable name different addresses."""
    settings = {"signup": None, "host": "127.0.0.2", "cors_origins": f"{VTT}/, https://app.example"}
    with Server(new_database(), "--host", "127.0.0.1", **settings) as running:
        yield running


def allowed_origins(server, origin):
    """For a preflight, an answer, a refusal, a malformed request and a wrong address."""
    asking = {"origin": origin, "access-control-request-method": "POST"}
    wrong_token = {"origin": origin, "authorization": "Bearer tw_unknown"}
    responses = [
        server.http.options("/graphql", headers=asking | {"access-control-request-headers": "authorization"}),
        server.http.post("/graphql", json={"query": "{ __typename }"}, headers={"origin": origin}),
        server.http.post("/graphql", json={"query": "{ viewer { id } }"}, headers=wrong_token),
        server.http.post("/graphql", content="{", headers={"origin": origin, "content-type": "application/json"}),
        server.http.get("/nowhere", headers={"origin": origin}),
    ]
    return {response.headers.get("access-control-allow-origin") for response in responses}


def failed_start(database_url, *flags, **settings):
    done = subprocess.run(
        [TICKWORK, "serve", *flags],
        env=environment(database_url, **settings),
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def test_it_listens_on_loopback_unless_told_otherwise_and_a_flag_wins_over_its_variable(server, strict_server):
    assert [httpx.URL(running.url).host for running in (server, strict_server)] == ["127.0.0.1"] * 2


def test_sign_up_is_closed_by_default_and_an_invite_still_works(strict_server):
    nobody = Client(strict_server)
    assert nobody.refusal("userCreate", name="Nell").code == "FORBIDDEN"
    owner = Client(strict_server, re.search(r"Owner token: (\S+)", strict_server.printed)[1])
    campaign = owner.do("campaignCreate", "campaign { id }", name="Ours")["campaign"]["id"]
    code = owner.do("inviteCreate", "code", campaignId=campaign)["code"]
    assert nobody.do("inviteAccept", "secret", code=code, name="Nell")["secret"]


def test_any_origin_may_read_answers_and_errors_by_default(server):
    assert allowed_origins(server, STRANGER) == {"*"}


def test_origins_can_be_narrowed(strict_server):
    assert allowed_origins(strict_server, VTT) == {VTT}
    assert allowed_origins(strict_server, STRANGER) == {None}


def test_a_database_url_is_taken_as_hosts_hand_it_out(new_database, start_server):
    url = urlsplit(new_database())
    query = "&".join(filter(None, [url.query, "sslmode=prefer&channel_binding=require&connect_timeout=10"]))
    table = Table(start_server(url._replace(scheme="postgres", query=query).geturl()))
    with table.follow(table.player) as stream:
        table.clock(name="Hosted")
        assert stream.next()["summary"] == "Hosted appears: 0 of 6."


def test_a_bad_setting_stops_the_start_and_is_named(server):
    assert "the setting workers" in failed_start(server.database_url, workers=0)


def test_a_pooler_that_is_out_of_reach_stops_the_start_and_says_why(server, tmp_path):
    nowhere = f"postgres://tickwork@/tickwork?host={tmp_path}"
    assert failed_start(nowhere, database_direct_url=server.database_url).startswith(
        "tickwork: cannot use the database"
    )


def test_a_pooler_that_never_answers_stops_the_start_and_says_why(server):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgres://tickwork@127.0.0.1:{silent.getsockname()[1]}/tickwork"
        complaint = failed_start(url, database_direct_url=server.database_url)
    assert complaint == "tickwork: cannot use the database: it did not answer in time\n"


def test_a_taken_port_stops_the_start_without_using_up_the_owners_token(new_database, start_server):
    url = new_database()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot listen on 127.0.0.1, port {port}" in failed_start(url, port=port)
    assert "Owner token" in start_server(url).printed


def test_connections_that_wait_to_be_accepted_together_each_get_their_own_answer(start_server):
    server = start_server()
    process = psutil.Process(server.process.pid)
    with ExitStack() as stack:
        waiting = [
            stack.enter_context(closing(HTTPConnection("127.0.0.1", server.http.base_url.port, WAIT)))
            for _ in range(30)
        ]
        process.suspend()
        try:
            for n, connection in enumerate(waiting):
                body = json.dumps({"query": f"{{ n{n}: __typename }}"})
                connection.request("POST", "/graphql", body, {"content-type": "application/json"})
        finally:
            process.resume()
        answers = [json.load(connection.getresponse())["data"] for connection in waiting]
    assert answers == [{f"n{n}": "Query"} for n in range(30)]


def test_two_workers_serve_one_campaign(start_server):
    server = start_server(None, "--workers", "2")
    table = Table(server)
    clock = table.clock(size=20)
    with table.follow(table.player) as stream, ThreadPoolExecutor(20) as threads:
        list(threads.map(lambda _: table.gm.do("clockTick", clockId=clock), range(20)))
        assert [event["summary"] for event in stream.take(20)] == [f"Clock ticks: {n} of 20." for n in range(1, 21)]
    assert server.printed.count("Owner token") == 1
