"""The number of SQL statements for a request does not depend on how many things it returns or moves."""

from contextlib import ExitStack
from functools import partial

import pytest

from tests.databases import query
from tests.support.client import Table, sign_up
from tests.support.server import Server
from tests.support.statements import StatementCounter

FEW, MANY = 2, 12
CLOCK = "name progress { filled } hints { text } character { name player { name } } challenge { name } canTick"
EVENT = f"""summary actor {{ name }} campaign {{ name }}
    ... on ClockEvent {{ clock {{ {CLOCK} }} }}
    ... on CharacterEvent {{ character {{ name afflictions {{ name }} }} }}
    ... on ChallengeChanged {{ challenge {{ name clocks {{ name }} }} }}"""
READS = {
    "board": f"clocks {{ nodes {{ {CLOCK} startsAfter {{ name }} }} }}",
    "challenges": f"challenges {{ nodes {{ name clocks {{ {CLOCK} }} races {{ clocks {{ name }} }} }} }}",
    "characters": f"""characters {{ nodes {{
        player {{ name }} clocks {{ {CLOCK} }} afflictions {{ name healing {{ name }} }} potential {{ chaos }}
    }} }}""",
    "history": f"events(last: 500) {{ nodes {{ {EVENT} }} }}",
}
CAMPAIGNS = f"{{ viewer {{ campaigns {{ nodes {{ name me {{ role }} clocks {{ nodes {{ {CLOCK} }} }} }} }} }} }}"


@pytest.fixture(scope="module")
def counter(server):
    with StatementCounter(server.database_url) as counter:
        yield counter


@pytest.fixture(scope="module")
def counted(counter):
    """A second server on the same database. Whatever the first one makes is new to it, so its first read is cold."""
    with Server(counter.url, response_cache_bytes=0) as running:
        yield running


@pytest.fixture
def same_count(counter):
    """`prepare(size)` returns a request, which is counted cold and then warm."""

    def counts(request):
        return counter.during(request), counter.during(request)

    def check(prepare):
        # A new connection or a chore in the background adds a statement now and then. A statement for each thing
        # would add ten or more, every time.
        for _ in range(4):
            few, many = counts(prepare(FEW)), counts(prepare(MANY))
            if few == many:
                break
        assert few == many
        assert all(few)

    return check


def furnished(server, size):
    """A table with so many wounded characters, and so many challenges with a race in each."""
    table = Table(server)
    for _ in range(size):
        hero = table.gm.do(
            "characterCreate",
            "character { id }",
            campaignId=table.id,
            name="Hero",
            playerId=table.player.member_id,
            potential={"purpose": 2, "ether": 2},
        )["character"]["id"]
        table.gm.do("characterAfflict", characterId=hero, kind="WOUND", name="Gash", healingWeeks=2)
        clocks = [{"ref": name, "clock": {"name": name, "characterId": hero}} for name in ("Hare", "Hound")]
        races = [{"refs": ["Hare", "Hound"]}]
        table.gm.do("challengeCreate", campaignId=table.id, name="Chase", start=True, clocks=clocks, races=races)
    return table


@pytest.mark.parametrize("read", READS)
def test_a_read_takes_as_many_statements_for_many_things_as_for_few(server, counted, same_count, read):
    def prepare(size):
        table = furnished(server, size)

        def request():
            (page,) = table.read(table.gm.but(counted), READS[read]).values()
            assert len(page["nodes"]) >= size

        return request

    same_count(prepare)


def test_a_viewers_campaigns_take_as_many_statements_for_many_as_for_few(server, counted, same_count):
    def prepare(size):
        gm = sign_up(server, "GM")
        for _ in range(size):
            campaign = gm.do("campaignCreate", "campaign { id }", name="Campaign")["campaign"]
            gm.do("clockCreate", campaignId=campaign["id"], clock={"name": "Clock"})

        def request():
            assert len(gm.but(counted).ask(CAMPAIGNS)["campaigns"]["nodes"]) == size

        return request

    same_count(prepare)


def test_a_viewers_characters_take_as_many_statements_for_many_campaigns_as_for_few(server, counted, same_count):
    def prepare(size):
        user = sign_up(server, "Nell")
        for _ in range(size):
            campaign = user.do("campaignCreate", "campaign { id me { id } }", name="Campaign")["campaign"]
            user.do("characterCreate", campaignId=campaign["id"], name="Ash", playerId=campaign["me"]["id"])

        def request():
            played = user.but(counted).ask("{ viewer { characters { nodes { campaign { name } } } } }")
            assert len(played["characters"]["nodes"]) == size

        return request

    same_count(prepare)


def test_passing_time_takes_as_many_statements_for_many_timers_as_for_few(server, counted, same_count):
    def prepare(size):
        table = Table(server)
        for _ in range(size):
            table.clock("Candle", kind="TIMER", unit="DAY", size=8)

        def request():
            passed = table.gm.but(counted).do("timePass", f"events {{ {EVENT} }}", campaignId=table.id, unit="DAY")
            assert len(passed["events"]) > size

        return request

    same_count(prepare)


def test_the_counter_sees_each_statement(counter):
    assert counter.during(lambda: [query(counter.url, "SELECT 1") for _ in range(MANY)]) >= MANY


def test_a_followed_campaign_is_not_read_anew_however_small_the_cache(server, counter, start_server):
    small = start_server(counter.url, cache_size=1)
    tables = [Table(server), Table(server)]
    clocks = [table.clock(size=100) for table in tables]

    def tick(nth):
        tables[nth].gm.but(small).do("clockTick", clockId=clocks[nth])
        streams[nth].next()

    with ExitStack() as stack:
        streams = [stack.enter_context(table.follow(table.player.but(small))) for table in tables]
        # The least of several, since the poll adds a statement now and then.
        assert min(counter.during(partial(tick, nth)) for nth in [0, 1] * 5) == 1


def test_an_unchanged_board_is_not_read_anew_however_small_the_cache(server, counter, start_server):
    small = start_server(counter.url, cache_size=1)
    reads = [partial(table.read, table.player.but(small), "name") for table in (Table(server), Table(server))]
    assert min(counter.during(read) for read in reads * 5) == 1
