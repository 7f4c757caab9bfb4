"""Clocks that run against each other, and their odds."""

from typing import Annotated

import strawberry

from tickwork.api.helpers import refs
from tickwork.api.helpers.context import Info
from tickwork.api.helpers.fields import argument, field, links, resolver, target
from tickwork.api.helpers.mutations import Keyed, Payload, move, subject
from tickwork.api.helpers.node import Node
from tickwork.api.helpers.paging import connection
from tickwork.core.read.forecasts import forecast_race
from tickwork.rules.moves import races
from tickwork.rules.permissions import Permission
from tickwork.rules.race_odds import MAX_REMAINING, MAX_RUNNERS
from tickwork.rules.things.race import RaceMode
from tickwork.views.clock import ClockView
from tickwork.views.things import RaceView

MODE = "What becomes of the others when one ends."


@strawberry.type(description="One clock's chance in a race.")
class RaceOdds:
    clock: refs.Clock = field("The clock.")
    wins_alone: float = field("The chance, from 0 to 1, that it ends first with no tie.")


@strawberry.type(description="A race's exact odds.")
class RaceForecast:
    odds: list[RaceOdds] = field("For each of the race's clocks.")
    tie: float = field("The chance that two or more end first together.")
    expected_checks: float = field("The mean number of checks until it is decided.")


@strawberry.type(description="Clocks that run at the same time. Those that end by the same action tie, and all win.")
class Race(Node):
    mode: RaceMode = field(MODE)
    clocks: list[refs.Clock] = links("clock_ids", "Those that the caller knows of, in the order that they were named.")
    decided: bool = field("Whether one has ended. It stays decided even if that one is restored.")
    winners: list[refs.Clock] = links("winner_ids", "The first to end; more than one is a tie.")

    @resolver(
        "The exact odds, assuming that every check uses these dice and has each clock in play once, that timers tick "
        "once a check, and that resources and projects stand still. Null for the table. Also null if the race is "
        "decided or has over 8 clocks, if none of its clocks can end, or if any clock is not ACTIVE, has `ticksOn` or "
        "has over 100 remaining.",
        cacheable=True,
    )
    @staticmethod
    def forecast(
        root: RaceView,
        info: Info,
        pool: Annotated[int, argument("The d6s in each check, from 0 to 100.")],
        threat: Annotated[int, argument("The threat d8s in each check, from 0 to 20.")] = 0,
    ) -> RaceForecast | None:
        projection = info.context.projection(root.id)
        clocks = projection.each(ClockView, root.clock_ids)
        # The work grows with the number of clocks, and with what remains on them.
        remaining = sum(min(clock.progress.remaining, MAX_REMAINING) for clock in clocks if clock.progress)
        info.context.budget.spend(10 * remaining * min(len(clocks), MAX_RUNNERS))
        if (found := forecast_race(projection, root, pool, threat)) is None:
            return None
        chances = zip(clocks, found.wins_alone, strict=True)
        odds = [RaceOdds(clock=clock, wins_alone=chance) for clock, chance in chances]
        return RaceForecast(odds=odds, tie=found.tie, expected_checks=found.expected_checks)


RaceConnection = connection(Race)


@strawberry.type(description="What became of a race.")
class RacePayload(Payload):
    race: Race | None = subject("Null where it is deleted or out of the caller's view.")


@move(races.create, RacePayload, Permission.PREPARE)
class RaceCreateInput(Keyed):
    """Sets clocks racing. GMs only."""

    clock_ids: list[strawberry.ID] = target(
        "Two or more unfinished clocks that do not repeat, and are in no undecided race."
    )
    mode: RaceMode = field(MODE, default=RaceMode.FIRST_WINS)


@move(races.delete, RacePayload, Permission.PREPARE)
class RaceDeleteInput(Keyed):
    """Calls a race off. Its clocks stay as they are. GMs only."""

    race_id: strawberry.ID = target("The race.")
