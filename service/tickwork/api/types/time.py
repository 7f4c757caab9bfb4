"""Time, triggers, turns and sessions."""

import strawberry

from tickwork.api.helpers.fields import field, optional
from tickwork.api.helpers.mutations import OnCampaign, move
from tickwork.api.types.campaigns import CampaignPayload
from tickwork.rules.moves import sessions, time, turns
from tickwork.rules.permissions import Permission
from tickwork.rules.time_units import TimeUnit

POOL_DICE = (
    "Faces that a tabletop rolled. The server rolls the other pools, and ignores faces for one that does not tick."
)


@strawberry.input(description="The faces for one pool.")
class PoolDiceInput:
    clock_id: strawberry.ID = field("The pool.")
    dice: list[list[int]] = field("One list, with a face for each die left.")


@move(time.pass_time, CampaignPayload, Permission.PLAY)
class TimePassInput(OnCampaign):
    """Lets time pass, for every clock that it moves. GMs only."""

    unit: TimeUnit | None = optional(
        "Ticks each ACTIVE timer in this unit, or in one that it converts to. Left out, the time counts as "
        "`significant`."
    )
    amount: int = field("How many of the unit, up to 10,000.", default=1)
    significant: bool = field("Also tick each ACTIVE pressure pool, and each timer with no unit, once.", default=False)
    challenge_id: strawberry.ID | None = optional("Move only the clocks of this ACTIVE challenge.")
    pool_dice: list[PoolDiceInput] | None = optional(POOL_DICE)


@move(time.fire_trigger, CampaignPayload, Permission.PLAY)
class TriggerFireInput(OnCampaign):
    """Ticks each ACTIVE clock that lists the trigger, once. The table learns only of ticks that it sees. GMs only."""

    trigger: str = field("Matched with each clock's `triggers`, ignoring case and outer spaces.")
    pool_dice: list[PoolDiceInput] | None = optional(POOL_DICE)


@move(turns.advance, CampaignPayload, Permission.PLAY)
class TurnAdvanceInput(OnCampaign):
    """Ends the turn of a conflict: combat-round timers tick, approved phenomena occur, and everyone may spend again.
    GMs only.
    """


@move(sessions.start, CampaignPayload, Permission.PLAY)
class SessionStartInput(OnCampaign):
    """Starts a game session, ending any that is running. Each character gains 1 Purpose (a pureblood 2) and 1 Ether, up
    to the maximums. GMs only.
    """

    number: int | None = optional(
        "The session's number: higher than the last session's, and up to 1,000,000. By default, the next number."
    )


@move(sessions.end, CampaignPayload, Permission.PLAY)
class SessionEndInput(OnCampaign):
    """Ends the running session. GMs only."""
