"""The units of game time, and how they convert."""

from tickwork.rules.described_enum import DescribedEnum


class TimeUnit(DescribedEnum):
    """What a timer counts. Minutes, hours, days and weeks convert, and a timer keeps the remainder. Rounds convert to
    nothing.
    """

    COMBAT_ROUND = "COMBAT_ROUND", "One turn of a conflict."
    DUNGEON_ROUND = "DUNGEON_ROUND", "One round of exploring."
    MINUTE = "MINUTE", "One minute of game time."
    HOUR = "HOUR", "Sixty minutes."
    DAY = "DAY", "Twenty-four hours."
    WEEK = "WEEK", "Seven days."


MINUTES_A_DAY = 24 * 60
# The length of each unit that converts. Rounds convert to nothing.
MINUTES = {TimeUnit.MINUTE: 1, TimeUnit.HOUR: 60, TimeUnit.DAY: MINUTES_A_DAY, TimeUnit.WEEK: 7 * MINUTES_A_DAY}


def time_key_of(unit: TimeUnit | None) -> str:
    """The index key of the clocks that this unit of time ticks.

    Units that convert share a key; None is significant time.
    """
    return "calendar" if unit in MINUTES else unit or "significant"
