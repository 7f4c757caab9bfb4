"""Requests that each take long to read or to answer."""

import json
from typing import Any

from graphql import get_introspection_query

from bench.noise.neighbour import REFUSED, Case, Neighbour, aliased
from tickwork.rules.things.member import Role

SEARCH = 'clocks(first: 500) { nodes { campaign { clocks(search: "zz", first: 1) { nodes { id } } } } }'
HISTORY = f"characters(first: 500) {{ nodes {{ {aliased(8, 'events(last: 1) { nodes { id } }')} }} }}"
RARE_EVENTS = aliased(50, 'events(types: ["ActionUndone"], first: 1) { nodes { id } }')
SESSIONS = "clocks(first: 20) { nodes { campaign { sessions(last: 1) { number } } } }"
TEXTS = f"challenges {{ nodes {{ clocks {{ {aliased(45, 'notes')} }} }} }}"
FIELDS = (
    f"clocks(first: 500) {{ nodes {{ campaign {{ clocks(first: 50) {{ nodes {{ {aliased(50, 'version')} }} }} }} }} }}"
)
SKIPPING = "clocks(first: 500) { nodes { campaign { clocks(first: 20) { nodes { id @skip(if: false) } } } } }"
ERRORS = "clocks(first: 500) { nodes { forecast { chanceWithin(ticks: -1) } } }"
FILTER = """query($id: ID!, $status: [ClockStatus!]!, $search: String) { campaign(id: $id) {
    clocks(first: 20) { nodes { campaign { clocks(status: $status, search: $search, first: 1) { nodes { id } } } } }
} }"""
FRAGMENTS = "...{ id name @skip(if: true) }" * 99
REPEATS = "me { id name role hasLogin } " * 60
MANY_STATUSES = ["ACTIVE"] * 19_000
LONG_SEARCH = "\ufdfa" * 150_000
MANY_LISTS = json.dumps({"query": "{ __typename }", "extensions": {"a": [[]] * 250_000}}).encode()


def _reading(name: str, select: str, role: Role = Role.SPECTATOR, **options: Any) -> Case:
    """Each round has its own alias, so that no answer comes from a cache."""
    return Case(name, role, lambda user, n: user.read(f"round{n}: id {select}"), **options)


async def _look_ups(user: Neighbour, n: int) -> None:
    await user.read(aliased(200, f'clocks(externalId: "DAY:#", first: {1 + n % 40}) {{ nodes {{ id }} }}'))


async def _forecasts(user: Neighbour, n: int) -> None:
    await user.read(f"races {{ nodes {{ {aliased(4, f'forecast(pool: {1 + n % 100}, threat: #) {{ tie }}')} }} }}")


async def _texts_as_an_event(user: Neighbour, _: int) -> None:
    body = json.dumps({"query": f'{{ campaign(id: "{user.campaign.id}") {{ {TEXTS} }} }}'})
    await user.request("/graphql", body.encode(), accept="text/event-stream")


CASES = [
    _reading("A search at each of 500 clocks, among 2,000", SEARCH, outcome=REFUSED, connections=2),
    Case("200 look-ups by `externalId`", Role.SPECTATOR, _look_ups),
    _reading("4,000 nested pages of history", HISTORY, connections=2),
    _reading("History, for a type that never happened", RARE_EVENTS),
    _reading("1,000 sessions, at each of 20 clocks", SESSIONS, campaign="wordy"),
    _reading("An answer of 45 MB", TEXTS, Role.GM, campaign="wordy"),
    Case("An answer of 45 MB over SSE", Role.GM, _texts_as_an_event, campaign="wordy"),
    _reading("An answer of 1,250,000 fields", FIELDS),
    _reading("10,000 fields under a directive", SKIPPING),
    _reading("500 errors in a long document", ERRORS + "\n" * 20_000, outcome="BAD_INPUT"),
    _reading("A search through 1,000,000 accents", 'clocks(search: "zz") { totalCount }', campaign="wordy"),
    _reading("A new document of 99 fragments", FRAGMENTS),
    _reading("A string of 99,000 characters", f'clocks(tag: "{"t" * 99_000}") {{ totalCount }}'),
    _reading("A new document of repeated fields", REPEATS),
    Case("Introspection", Role.SPECTATOR, lambda user, _: user.send(get_introspection_query())),
    Case("The largest race's odds", Role.GM, _forecasts),
    Case(
        "19,000 values in a variable",
        Role.SPECTATOR,
        lambda user, _: user.send(FILTER, id=user.campaign.id, status=MANY_STATUSES),
    ),
    Case(
        "A search for 150,000 ligatures",
        Role.SPECTATOR,
        lambda user, _: user.send(FILTER, id=user.campaign.id, status=[], search=LONG_SEARCH),
        REFUSED,
        connections=1,
    ),
    Case("A body of 250,000 lists", Role.SPECTATOR, lambda user, _: user.request("/graphql", MANY_LISTS)),
]
