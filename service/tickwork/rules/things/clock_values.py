"""The enums and small values that describe a clock."""

from datetime import datetime

from msgspec import Struct

from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.ladder import CheckResult


class ClockStatus(DescribedEnum):
    """Where a clock is in its life."""

    PENDING = "PENDING", "Not started. Only GMs know of it."
    ACTIVE = "ACTIVE", "Running: it can be ticked."
    ENDED = "ENDED", "Full or ended by a GM, and on the board until it is discarded."
    DISCARDED = "DISCARDED", "Off the board, and kept in the record."


ON_BOARD = (ClockStatus.PENDING, ClockStatus.ACTIVE, ClockStatus.ENDED)


class Visibility(DescribedEnum):
    """How much of a clock the table sees."""

    OPEN = "OPEN", "Everything except the fields that are for GMs only."
    HIDDEN = "HIDDEN", "That it exists, but not its size, progress or ticks."
    SECRET = "SECRET", "Nothing: to the table it does not exist."


class DiscardReason(DescribedEnum):
    """Why a clock left the board."""

    COMPLETED = "COMPLETED", "It has done its work."
    ABANDONED = "ABANDONED", "It was given up, or its challenge ended."
    NEUTRALIZED = "NEUTRALIZED", "It was made harmless."
    LOST_RACE = "LOST_RACE", "Another clock ended first. Only a race gives this reason."


class Progress(Struct, frozen=True):
    size: int
    filled: int

    @property
    def remaining(self) -> int:
        return self.size - self.filled


class ResultTicks(Struct, frozen=True):
    result: CheckResult
    times: int


class VersionLead(Struct, frozen=True):
    """How many more changes of a clock a member has seen than the table has."""

    member_id: str
    changes: int


class Timing(Struct, frozen=True):
    """A clock's schedule, with the time of its next tick."""

    seconds: int | None
    cron: str | None
    time_zone: str | None
    next_tick_at: datetime | None


class Hint(Struct, frozen=True):
    id: str
    text: str
    at: datetime
