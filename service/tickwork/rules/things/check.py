"""A check: a roll, and the clocks named for it."""

from msgspec import Struct
from msgspec.structs import replace

from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.kinds import ClockKind
from tickwork.rules.ladder import CheckResult, project_marks
from tickwork.rules.things.thing import Thing

# One tuple of faces for each roll of a pool.
PoolFaces = tuple[tuple[int, ...], ...]


class CheckStatus(DescribedEnum):
    """Whether a check has had its effect."""

    HELD = "HELD", "Rolled, and waiting to be rerolled, resolved or cancelled. It has moved nothing."
    RESOLVED = "RESOLVED", "It has moved its clocks."
    CANCELLED = "CANCELLED", "Dropped with no effect. Ether spent on it stays spent."


class OtherDie(Struct, frozen=True):
    """A die of a game that Tickwork does not read, as a tabletop rolled it."""

    sides: int
    face: int
    label: str | None = None


class Roll(Struct, frozen=True, kw_only=True):
    # None for a result given outright.
    pool: int | None = None
    dice: tuple[int, ...] = ()
    threat_dice: tuple[int, ...] = ()
    result: CheckResult
    supplied: bool
    # The game's own name for a result that is given outright.
    label: str | None = None
    other_dice: tuple[OtherDie, ...] = ()


class Stake(Struct, frozen=True, kw_only=True):
    """A clock in play in a check."""

    clock_id: str
    # Kept here, so that a check resolves alike whether its clock was since deleted or made secret.
    kind: ClockKind
    times: int = 1
    dice: PoolFaces | None = None
    hold_back: bool = False
    # Whether a GM named the clock. None in data from the first release, where the role of the check's roller decides.
    by_gm: bool | None = None
    # Whether the table may know that the clock was named. It is fixed at the naming, so that revealing the clock later
    # does not reveal earlier ticks.
    public: bool = False
    # The members who may know of the stake even if it is not public.
    shared_with_ids: tuple[str, ...] = ()


class Check(Thing, frozen=True, kw_only=True):
    PREFIX = "chk"
    INDEXED = ("held", "over")

    status: CheckStatus
    roll: Roll
    # The dice of its latest roll that had any, which a reroll must match.
    pool: int | None = None
    threat: int = 0
    reroll_count: int = 0
    roller_id: str
    character_id: str | None = None
    challenge_id: str | None = None
    project_id: str | None = None
    approach: str | None = None
    metadata: str | None = None
    # It moves only the clocks that are named for it.
    only_named: bool = False
    # The clocks named for it. Of two stakes in one clock, the later counts.
    stakes: tuple[Stake, ...] = ()
    # Fixed when it is rolled: revealing a project later does not reveal its old rolls.
    secret: bool = False
    # The members who know of it although it is secret: its roller, or those to whom its project was open.
    shared_with_ids: tuple[str, ...] = ()

    @property
    def held(self) -> bool:
        return self.status is CheckStatus.HELD

    @property
    def over(self) -> bool:
        return not self.held

    @property
    def named_ids(self) -> tuple[str, ...]:
        """The ids of the check's challenge, project and staked clocks."""
        return tuple(filter(None, (self.challenge_id, self.project_id, *(stake.clock_id for stake in self.stakes))))

    @property
    def linked_ids(self) -> tuple[str, ...]:
        """Empty once the check is over. Otherwise one long project would keep all of its rolls in memory."""
        return self.named_ids if self.held else ()

    @property
    def allowance(self) -> tuple[str, bool]:
        """Whose limit the check counts against while it is held. A roller's secret checks are counted separately."""
        return self.roller_id, self.secret

    @property
    def has_extra_viewers(self) -> bool:
        """Whether some member knows more of it than the table does."""
        return bool(self.shared_with_ids) or any(stake.shared_with_ids for stake in self.stakes)

    @property
    def marks(self) -> int | None:
        """The boxes that a project roll is worth."""
        roll = self.roll
        return project_marks(roll.pool or 0, roll.dice, roll.threat_dice) if self.project_id else None

    @property
    def earns_another_roll(self) -> bool:
        perfect = self.roll.result is CheckResult.PERFECT
        return perfect and self.project_id is not None and self.status is not CheckStatus.CANCELLED

    def closed(self, status: CheckStatus) -> "Check":
        """A copy that is resolved or cancelled, without the faces that were supplied for its pools."""
        return self.but(status=status, stakes=tuple(replace(stake, dice=None) for stake in self.stakes))
