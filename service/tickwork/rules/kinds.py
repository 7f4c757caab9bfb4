"""The kinds of clock."""

from msgspec import Struct

from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.ladder import FAILURE, SUCCESS, CheckResult


class ClockKind(DescribedEnum):
    """What a clock stands for. `Query.clockKinds` has each one's sizes and uses."""

    OBSTACLE = "OBSTACLE", "A pool for something in the way. A MESSY check or better ticks it."
    PRESSURE = "PRESSURE", "A pool for the world closing in. A MESSY check or worse ticks it."
    RESOURCE = "RESOURCE", "A pool for a scarce supply. No check ticks it."
    TIMER = "TIMER", "A track for time that can be counted. No check ticks it."
    GOAL = "GOAL", "A track toward an aim. A MESSY check or better ticks it."
    PROJECT = "PROJECT", "A track worked at in downtime, by project rolls."
    PROGRESS = "PROGRESS", "A track of headway, drawn as a circle. A MESSY check or better ticks it."
    THREAT = "THREAT", "A track of looming harm, drawn as a circle. A BOTCHED check or worse ticks it."
    COUNTER = "COUNTER", "A number that goes up and down and never ends: stress, heat, coin, a faction's standing."


class ClockForm(DescribedEnum):
    """How a clock counts."""

    POOL = "POOL", "d6s. A tick rolls them all, and drops each that shows 3 or less."
    TRACK = "TRACK", "Boxes. A tick marks one."


class NamedSize(Struct, frozen=True):
    size: int
    label: str


class KindInfo(Struct, frozen=True, kw_only=True):
    kind: ClockKind
    form: ClockForm
    default_size: int
    sizes: tuple[NamedSize, ...]
    ticks_on: frozenset[CheckResult] = frozenset()
    outcome: str = "{name}"
    use_when: str
    tick_when: str


def _sizes(**sizes: int) -> tuple[NamedSize, ...]:
    return tuple(NamedSize(size, label.replace("_", "-")) for label, size in sizes.items())


_AIMS = _sizes(tough=3, formidable=5, daunting=7)
_CIRCLES = _sizes(short=4, standard=6, long=8)

KINDS = {
    info.kind: info
    for info in (
        KindInfo(
            kind=ClockKind.OBSTACLE,
            form=ClockForm.POOL,
            default_size=6,
            sizes=_sizes(stubborn=4, difficult=6, multi_layered=8),
            ticks_on=SUCCESS,
            outcome="{name} is overcome",
            use_when="Something complex blocks the way. Name the thing, and leave the method to the players.",
            tick_when="A check is MESSY or better, or the party gains ground some other way.",
        ),
        KindInfo(
            kind=ClockKind.PRESSURE,
            form=ClockForm.POOL,
            default_size=6,
            sizes=_sizes(imminent=4, nearing=6, looming=8),
            ticks_on=FAILURE | {CheckResult.MESSY},
            use_when="The world is closing in on the party.",
            tick_when="A check is MESSY or worse, a long time goes by, or the scene needs pace.",
        ),
        KindInfo(
            kind=ClockKind.RESOURCE,
            form=ClockForm.POOL,
            default_size=6,
            sizes=_sizes(few=4, some=6, many=8),
            outcome="{name} is used up",
            use_when="A supply is precious and can run out.",
            tick_when="Someone draws on it.",
        ),
        KindInfo(
            kind=ClockKind.TIMER,
            form=ClockForm.TRACK,
            default_size=5,
            sizes=_sizes(imminent=3, nearing=5, approaching=7),
            use_when="The time left can be counted, or a threat must outlast about five ticks.",
            tick_when="Time goes by, or the party dawdles.",
        ),
        KindInfo(
            kind=ClockKind.GOAL,
            form=ClockForm.TRACK,
            default_size=5,
            sizes=_AIMS,
            ticks_on=SUCCESS,
            outcome="{name} is accomplished",
            use_when="The party has a definite aim. Name it for what they want.",
            tick_when="A check is MESSY or better, others lend a hand, or the party presses on.",
        ),
        KindInfo(
            kind=ClockKind.PROJECT,
            form=ClockForm.TRACK,
            default_size=5,
            sizes=_AIMS,
            outcome="{name} is accomplished",
            use_when="A character works toward a goal during downtime.",
            tick_when="A project roll is made.",
        ),
        KindInfo(
            kind=ClockKind.PROGRESS,
            form=ClockForm.TRACK,
            default_size=6,
            sizes=_CIRCLES,
            ticks_on=SUCCESS,
            outcome="{name} is complete",
            use_when="Research, building or crafting advances step by step.",
            tick_when="A check is MESSY or better, or a step is made: twice for a major objective.",
        ),
        KindInfo(
            kind=ClockKind.THREAT,
            form=ClockForm.TRACK,
            default_size=6,
            sizes=_CIRCLES,
            ticks_on=FAILURE,
            use_when="Something bad is coming, and can still be stopped.",
            tick_when="A check is BOTCHED or worse, or things go wrong: twice for a major setback.",
        ),
        KindInfo(
            kind=ClockKind.COUNTER,
            form=ClockForm.TRACK,
            default_size=99,
            sizes=_sizes(small=9, standard=99, large=999),
            outcome="",
            use_when="A number goes up and down and never ends: stress, heat, coin, a faction's standing.",
            tick_when="It goes up. Restore it when it goes down.",
        ),
    )
}
