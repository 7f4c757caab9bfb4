"""What happened in an action that its change set alone does not tell."""

from enum import StrEnum

from msgspec import Struct

from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.things.check import Roll
from tickwork.rules.things.clock_values import Hint, Progress
from tickwork.rules.time_units import TimeUnit


class TickCause(DescribedEnum):
    """What ticked a clock."""

    TICK = "TICK", "`clockTick`."
    PUSH = "PUSH", "`clockPush`."
    CHECK = "CHECK", "A check or a project roll."
    TIME = "TIME", "`timePass` or `turnAdvance`."
    TRIGGER = "TRIGGER", "`triggerFire`, or an effect that fired a trigger."
    EFFECT = "EFFECT", "A clock's effect."
    REAL_TIME = "REAL_TIME", "The clock's own `realTime`."


class RankedTrait(DescribedEnum):
    """A rank on a character's sheet."""

    PURPOSE = "PURPOSE", "Purpose."
    ETHER = "ETHER", "Ether."
    CHAOS = "CHAOS", "Chaos, from 0 to 5."


class RankCause(DescribedEnum):
    """Why a rank changed."""

    SESSION_START = "SESSION_START", "The refresh at the start of a session."
    AWARD = "AWARD", "The GM's award."
    REROLL = "REROLL", "Ether spent on a reroll."
    SPELL = "SPELL", "Ether spent on a spell."
    PREVENTION = "PREVENTION", "Purpose spent to prevent an affliction."
    PHENOMENON = "PHENOMENON", "Purpose spent on a phenomenon."
    SIN = "SIN", "Chaos gained by a sin."
    CLEANSING = "CLEANSING", "Chaos shed."
    EDIT = "EDIT", "A GM's edit."
    UNDO = "UNDO", "An action was taken back."


class Sin(DescribedEnum):
    """What adds Chaos, whether done or allowed."""

    UNNATURAL_DEATH = "UNNATURAL_DEATH", "An unnatural death."
    DEGRADATION = "DEGRADATION", "A degradation, such as slavery or torture."
    BROKEN_VOW = "BROKEN_VOW", "A solemn vow broken."
    OTHER = "OTHER", "Anything else that the GM rules a sin."


class Cleansing(DescribedEnum):
    """The four ways to shed Chaos."""

    CONTRITION = "CONTRITION", "The character makes amends."
    ABSOLUTION = "ABSOLUTION", "The character is absolved."
    EXPOSURE = "EXPOSURE", "Exposure to the Clockwork's purity."
    PONTUS_EVENT = "PONTUS_EVENT", "A Pontus Event burns it off."


class NoticeReason(StrEnum):
    TOO_MANY_EFFECTS = "TOO_MANY_EFFECTS"
    STORAGE_FULL = "STORAGE_FULL"


class PoolRoll(Struct, frozen=True):
    faces: tuple[int, ...]
    dropped: int
    supplied: bool


class Fact(Struct, frozen=True):
    """Something that a rule records with `Draft.tell`."""


class Ticked(Fact, frozen=True):
    clock_id: str
    cause: TickCause
    before: Progress
    after: Progress
    rolls: tuple[PoolRoll, ...] = ()
    reason: str | None = None


class Ended(Fact, frozen=True):
    clock_id: str


class Hinted(Fact, frozen=True):
    clock_id: str
    hint: Hint


class Explained(Fact, frozen=True):
    """The reason that the caller gave for changing a thing."""

    thing_id: str
    reason: str | None


class Rolled(Fact, frozen=True):
    check_id: str
    roll: Roll


class RanksMoved(Fact, frozen=True):
    """Why a character's ranks changed. An action has one cause for each character."""

    character_id: str
    cause: RankCause
    reason: str | None = None
    sin: Sin | None = None
    means: Cleansing | None = None


class PontusStruck(Fact, frozen=True):
    character_id: str
    severity: int
    sin: Sin | None = None
    reason: str | None = None


class TimeWentBy(Fact, frozen=True):
    unit: TimeUnit | None
    amount: int
    significant: bool


class Triggered(Fact, frozen=True):
    trigger: str


class HandedOver(Fact, frozen=True):
    """A seat passed from one login to another, which its view alone may not show."""

    member_id: str


class Undone(Fact, frozen=True):
    action_id: str
    summary: str


class LeftUndone(Fact, frozen=True):
    """A clock's effects, or its real-time tick, did not happen."""

    reason: NoticeReason
    clock_id: str
    was_effect: bool


class Bookkept(Fact, frozen=True):
    """The action was an integration's bookkeeping."""
