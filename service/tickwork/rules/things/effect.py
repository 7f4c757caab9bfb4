"""An effect: something that a clock sets off when it ends, or when its count reaches a value."""

from msgspec import Struct

from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.time_units import TimeUnit


class EffectCondition(DescribedEnum):
    """What sets an effect off."""

    ENDS = "ENDS", "The clock ends. For a repeating clock, each time that it does."
    RISES_TO = (
        "RISES_TO",
        "The clock's `filled` reaches or passes `at` from below. This includes a repeating clock that passes "
        "`at` and starts again.",
    )
    FALLS_TO = (
        "FALLS_TO",
        "The clock's `filled` reaches or passes `at` from above. A repeating clock that starts again does not "
        "count as falling.",
    )


class EffectAction(DescribedEnum):
    """What an effect does. An effect is skipped if the same move by a GM would be refused."""

    TICK = "TICK", "Ticks a clock `amount` times. The server rolls a pool."
    RESTORE = (
        "RESTORE",
        "Restores a clock by `amount`. A clock that ticks more often than once a minute is passed over.",
    )
    START = "START", "Starts a PENDING clock."
    REVEAL = "REVEAL", "Makes a clock OPEN."
    HINT = "HINT", "Gives the hint `text` on a clock."
    FIRE_TRIGGER = (
        "FIRE_TRIGGER",
        "Fires the trigger `text`. GMs and their webhooks get TriggerFired, even where no clock lists it.",
    )
    PASS_TIME = "PASS_TIME", "Passes `amount` of `unit`."


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True):
    when: EffectCondition
    # A value of `filled`, for RISES_TO and FALLS_TO.
    at: int | None = None
    action: EffectAction
    # What the action is done to. None for an action on the whole campaign, and once that clock has been deleted.
    clock_id: str | None = None
    amount: int = 1
    text: str | None = None
    unit: TimeUnit | None = None
