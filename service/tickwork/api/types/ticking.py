"""Mutations that change a clock's progress, or pause it."""

from tickwork.api.helpers.fields import field, optional, switch
from tickwork.api.helpers.mutations import move
from tickwork.api.types.clock_editing import EXPECTED_VERSION, OnClock
from tickwork.api.types.clocks import ClockPayload
from tickwork.rules.moves import real_time, ticking
from tickwork.rules.permissions import Permission

REASON = "Why, for the history. Only those who see the clock's progress see it."
EXACT = (
    "Refuse (NOT_ENOUGH) unless the whole amount fits, as when spending a resource. Under the table's view, "
    "allowed only for an OPEN clock."
)
POOL_DICE = "The faces that a tabletop rolled: one list for each roll of a pool. Left out, the server rolls."


@move(ticking.tick, ClockPayload, Permission.PLAY)
class ClockTickInput(OnClock):
    """Marks a track, or rolls a pool and drops each die that shows 3 or less. See `Clock.canTick`."""

    times: int = field(
        "Boxes to mark, or rolls of the pool, up to 100; for a COUNTER, what to add, up to 10,000.", default=1
    )
    dice: list[list[int]] | None = optional(POOL_DICE)
    reason: str | None = optional(REASON)
    expected_version: int | None = optional(EXPECTED_VERSION)
    exact: bool = switch(f"{EXACT} Not for a pool.")


@move(ticking.push, ClockPayload, Permission.PLAY)
class ClockPushInput(OnClock):
    """Drops one of a pool's dice without rolling, marks one of a track's boxes, or adds 1 to a COUNTER."""

    reason: str | None = optional(REASON)


@move(ticking.restore, ClockPayload, Permission.PLAY)
class ClockRestoreInput(OnClock):
    """Clears boxes, or adds dice to a pool, which grows to fit. An ENDED clock is ACTIVE again, but the
    consequences of its ending are not undone.
    """

    amount: int = field("Boxes to clear, dice to add, or what to take off a COUNTER.", default=1)
    reason: str | None = optional(REASON)
    expected_version: int | None = optional(EXPECTED_VERSION)
    exact: bool = switch(EXACT)


@move(ticking.set_filled, ClockPayload, Permission.PLAY)
class ClockSetInput(OnClock):
    """Sets `filled`, for whoever may both tick and restore the clock. Filling the clock ends it, and an ENDED clock
    that is set below its size becomes ACTIVE again.
    """

    filled: int = field(
        "The new value, from the clock's minimum to its size. For a hidden clock under the table's view, a value out "
        "of that range is clamped, not refused."
    )
    reason: str | None = optional(REASON)
    expected_version: int | None = optional(EXPECTED_VERSION)


@move(ticking.end, ClockPayload, Permission.PREPARE)
class ClockEndInput(OnClock):
    """Ends an ACTIVE clock at its current progress, with its outcome and all that an ending sets off. Only
    `clockRestore` or `clockSet` makes it run again. A repeating clock starts again empty. GMs only.
    """

    reason: str | None = optional(REASON)


@move(real_time.pause, ClockPayload, Permission.PLAY)
class ClockPauseInput(OnClock):
    """Pauses or resumes a clock. Real time, `timePass` and turns do not tick a paused clock. On resuming, an interval
    continues with the seconds that were left, and cron times during the pause are skipped. See `Clock.canPause`.
    """

    paused: bool = field("False resumes it.", default=True)
