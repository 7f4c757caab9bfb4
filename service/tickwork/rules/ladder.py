"""Reads a check's dice as a result on the ladder from DIRE to PERFECT."""

from collections.abc import Sequence

from tickwork.rules.described_enum import DescribedEnum

THREAT_DIE = 8
LOWEST_THREAT = 7
PROJECT_SETBACK = 2


class CheckResult(DescribedEnum):
    """A check's result, worst first. Each threat d8 that shows 7 or 8 lowers it a step, unless it is PERFECT."""

    DIRE = "DIRE", "A failure that threat made worse."
    BOTCHED = "BOTCHED", "The highest die shows 1 to 3."
    MESSY = "MESSY", "The highest die shows 4 or 5: success at a cost."
    GOOD = "GOOD", "One 6."
    PERFECT = "PERFECT", "Two or more 6s."


LADDER = tuple(CheckResult)
SUCCESS = frozenset({CheckResult.MESSY, CheckResult.GOOD, CheckResult.PERFECT})
FAILURE = frozenset(LADDER) - SUCCESS


def dice_rolled(pool: int) -> int:
    """How many dice a pool rolls. A pool of 0 rolls two, and reads the lower."""
    return pool or 2


def read(pool: int, dice: Sequence[int], threat_dice: Sequence[int]) -> CheckResult:
    if pool and dice.count(6) > 1:
        return CheckResult.PERFECT
    die = _die_read(pool, dice)
    result = CheckResult.GOOD if die == 6 else CheckResult.MESSY if die >= 4 else CheckResult.BOTCHED
    return LADDER[max(0, LADDER.index(result) - _threats(threat_dice))]


def project_marks(pool: int, dice: Sequence[int], threat_dice: Sequence[int]) -> int:
    return max(0, _die_read(pool, dice) - PROJECT_SETBACK * _threats(threat_dice))


def _die_read(pool: int, dice: Sequence[int]) -> int:
    return max(dice) if pool else min(dice)


def _threats(threat_dice: Sequence[int]) -> int:
    return sum(face >= LOWEST_THREAT for face in threat_dice)
