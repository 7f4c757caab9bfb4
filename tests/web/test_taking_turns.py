"""What is large or comes in a flood is dealt with a piece at a time, and must come out whole."""

import asyncio
import json

import asyncpg

from tests.support.client import WAIT, Table
from tests.support.sockets import opened

TEXT = 'é"\n' * 3_000
WAITING = """SELECT count(*) FROM pg_locks WHERE NOT granted AND pid IN
    (SELECT pid FROM pg_locks JOIN pg_database ON database = pg_database.oid WHERE datname = current_database())"""
ALIASES = [f"a{n}" for n in range(100)]


def test_a_large_answer_is_the_same_on_every_transport(table):
    for _ in range(4):
        table.clock(description=TEXT.strip())
    texts = " ".join(f"{alias}: description" for alias in ALIASES)
    body = {
        "query": f'{{ campaign(id: "{table.id}") {{ tags clocks {{ nodes {{ progress {{ filled }} {texts} }} }} }} }}'
    }
    node = {"progress": {"filled": 0}} | dict.fromkeys(ALIASES, TEXT.strip())
    expected = {"data": {"campaign": {"tags": [], "clocks": {"nodes": [node] * 4}}}}
    post, headers = table.server.http.post, table.gm.headers
    response = post("/graphql", json=body, headers=headers)
    assert (response.headers["transfer-encoding"], response.json()) == ("chunked", expected)
    assert post("/graphql", json=[body] * 2, headers=headers).json() == [expected] * 2
    stream = post("/graphql", json=body, headers=headers | {"accept": "text/event-stream"})
    assert json.loads(stream.text.split("data: ")[1].split("\n")[0]) == expected
    parts = post("/graphql", json=body, headers=headers | {"accept": "multipart/mixed;subscriptionSpec=1.0"})
    told = [json.loads(line) for line in parts.text.split("\r\n") if line.startswith("{")]
    assert [part for part in told if part] == [{"payload": expected}]
    with opened(table.server, table.gm.token) as socket:
        for id in "abc":
            socket.say(type="subscribe", id=id, payload=body)
        heard = [socket.hear() for _ in range(6)]
        assert {one["id"]: one["payload"] for one in heard if one["type"] == "next"} == dict.fromkeys("abc", expected)


def test_long_variables_and_documents_mean_what_short_ones_do(table):
    metadata = {"grid": [[n, {"n": [n]}] for n in range(300)]}
    table.clock(metadata=metadata)
    select = f"clocks {{ nodes {{ metadata }} }} # {'padding ' * 2_000}\n"
    assert table.read(table.gm, select)["clocks"]["nodes"] == [{"metadata": metadata}]


async def test_a_user_who_waits_for_a_lock_holds_only_a_share_of_the_pool(server):
    noisy, quiet = Table(server), Table(server)
    clock, holder = quiet.clock(), await asyncpg.connect(server.database_url)
    async with holder.transaction(), asyncio.timeout(WAIT):
        await holder.execute("SELECT FROM campaigns WHERE id = $1 FOR UPDATE", noisy.id)
        undos = asyncio.gather(
            *(asyncio.to_thread(noisy.gm.attempt, "actionUndo", campaignId=noisy.id) for _ in range(5))
        )
        while await holder.fetchval(WAITING) < 3:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        for _ in range(3):
            quiet.gm.do("clockTick", clockId=clock)
        assert await holder.fetchval(WAITING) == 3
    await holder.close()
    assert {refused.reason for refused in await undos} == {"NOTHING_TO_UNDO"}
