"""A race between clocks."""

from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.things.thing import Thing

FEWEST_RUNNERS = 2


class RaceMode(DescribedEnum):
    """What becomes of the other clocks when one ends."""

    FIRST_WINS = "FIRST_WINS", "They are discarded, and their outcomes never happen."
    ALL_HAPPEN = "ALL_HAPPEN", "They run on."


class Race(Thing, frozen=True, kw_only=True):
    PREFIX = "rac"
    INDEXED = ("clock_ids", "over", "undecided")

    mode: RaceMode
    clock_ids: tuple[str, ...]
    decided: bool = False
    winner_ids: tuple[str, ...] = ()

    @property
    def over(self) -> bool:
        return self.decided

    @property
    def undecided(self) -> bool:
        return not self.decided

    @property
    def linked_ids(self) -> tuple[str, ...]:
        return self.clock_ids
