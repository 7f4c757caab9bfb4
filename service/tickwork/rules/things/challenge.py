"""A challenge: an encounter, with the clocks that decide it."""

from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.things.thing import Creation


class ChallengeStatus(DescribedEnum):
    """Where a challenge is in its life."""

    PREPARED = "PREPARED", "Not started. Only GMs know of it."
    ACTIVE = "ACTIVE", "Being played."
    ENDED = "ENDED", "Over, with a result."


class ChallengeResult(DescribedEnum):
    """How a challenge ended, for the party."""

    WON = "WON", "They won."
    LOST = "LOST", "They lost."
    MIXED = "MIXED", "Some of each, as when two clocks that disagree end together."
    ABANDONED = "ABANDONED", "They left it."


class Challenge(Creation, frozen=True, kw_only=True):
    PREFIX = "chl"
    INDEXED = ("name_key", "client_key", "is_active_conflict", "status", "over")

    description: str | None = None
    status: ChallengeStatus = ChallengeStatus.PREPARED
    conflict: bool = True
    result: ChallengeResult | None = None

    @property
    def prepared(self) -> bool:
        return self.status is ChallengeStatus.PREPARED

    @property
    def active(self) -> bool:
        return self.status is ChallengeStatus.ACTIVE

    @property
    def over(self) -> bool:
        return self.status is ChallengeStatus.ENDED

    @property
    def is_active_conflict(self) -> bool:
        return self.active and self.conflict
