"""Making, editing and arranging clocks."""

import strawberry
from strawberry.scalars import JSON

from tickwork.api.helpers.fields import field, optional, target
from tickwork.api.helpers.mutations import Keyed, OnCampaign, move
from tickwork.api.types.automation import EffectInput, RealTimeInput
from tickwork.api.types.clocks import ClockPayload
from tickwork.api.types.members import EXTERNAL_IDS, GIVE_CLIENT_ID
from tickwork.rules.kinds import ClockKind
from tickwork.rules.ladder import CheckResult
from tickwork.rules.moves import board, clocks
from tickwork.rules.permissions import Permission
from tickwork.rules.things.challenge import ChallengeResult
from tickwork.rules.things.clock_values import DiscardReason, Visibility
from tickwork.rules.time_units import TimeUnit

METADATA = "An integration's own object, up to 16 KB. It is merged by top-level key, and null removes a key."
STARTS_AFTER = "Unfinished clocks to wait for: it is PENDING until each has ended. GMs only."
EXPECTED_VERSION = "Refuse (CONFLICT) unless the clock's `version` is still this."


@strawberry.input(description="How often a check with one result ticks a clock.")
class ResultTicksInput:
    result: CheckResult = field("The result.")
    times: int = field(
        "From -100 to 100: a negative number restores. The check's own `times` for the clock multiplies it, up to 100."
    )


@strawberry.input
class ClockFields:
    size: int | None = optional(
        "Up to 100 dice, 1,000 boxes, or 1,000,000 for a COUNTER. To go below the current `filled`, give `filled` too."
    )
    filled: int | None = optional("Boxes marked, or dice dropped; a counter's value.")
    outcome: str | None = optional("What happens when the clock ends. Defaults to its kind's outcome.")
    visibility: Visibility | None = optional(
        "How much of it the table sees. GMs only, but a player may create a SECRET one, and later make it OPEN."
    )
    reveal_on_end: bool | None = optional(
        "Whether the clock becomes OPEN when it ends. True by default, and set by GMs only. On a player's private "
        "clock it is false by default, and that player may set it too."
    )
    traits: list[str] | None = optional("What sets it apart.")
    gm_actions: list[str] | None = optional("Things that the GM might have it do. GMs only.")
    triggers: list[str] | None = optional("`triggerFire` with any of these ticks it.")
    notes: str | None = optional("For the GM's eyes. GMs only.")
    unit: TimeUnit | None = optional("What a TIMER counts.")
    repeats: bool | None = optional("Empty it and run it again each time that it ends. It cannot race. GMs only.")
    players_may_tick: bool | None = optional("Let every player tick, push and restore it while it is OPEN. GMs only.")
    character_id: strawberry.ID | None = optional("Who it is about. A player may name only their own character.")
    ends_challenge: ChallengeResult | None = optional(
        "When the clock ends, its challenge ends with this result. GMs only."
    )
    color: str | None = optional("For drawing it, such as `#aa3355`.")
    external_ids: list[str] | None = optional(EXTERNAL_IDS)
    metadata: JSON | None = optional(METADATA)
    description: str | None = optional("What it is. Whoever knows of the clock sees it, even while it is HIDDEN.")
    tags: list[str] | None = optional(
        "Up to 20 labels of 50 characters, compared ignoring case and outer spaces. Whoever knows of the clock sees "
        "them."
    )
    minimum: int | None = optional("A COUNTER's lowest value: 0 by default, down to -1,000,000, and below its size.")
    ticks_on: list[ResultTicksInput] | None = optional(
        "Replaces the kind's rule for checks: a result that is not listed moves nothing. Null gives the kind's rule "
        "back. Not for a PROJECT."
    )
    carry_over: bool | None = optional("Let a repeating track keep the marks that were left over, modulo its size.")
    size_step: int | None = optional("Change a repeating clock's size by this after each ending, from -1,000 to 1,000.")
    always_in_play: bool | None = optional(
        "Put the clock in play in every check of its challenge or, if it has none, of the campaign. Project rolls do "
        "not count. GMs only."
    )
    only_own_checks: bool | None = optional(
        "Put it in play in every check of the character that it is about, and in no other unless it is named. GMs only."
    )
    owner_may_tick: bool | None = optional(
        "Let the player of the character that it is about move it, as `playersMayTick` would. GMs only."
    )
    starts_after_any: bool | None = optional("Start it when the first of its predecessors ends. GMs only.")
    shared_with_ids: list[strawberry.ID] | None = optional(
        "Up to 100 members who see it as if it were OPEN, with the rights that they would then have. GMs only, but a "
        "player may create a SECRET clock that is shared with exactly themselves."
    )
    effects: list[EffectInput] | None = optional(
        "Up to 20 things that it sets off when it ends or reaches a value. They replace its present ones. GMs only."
    )
    real_time: RealTimeInput | None = optional(
        "Let it tick by itself while it is ACTIVE and not paused. `timePass` and turns then leave it alone. GMs only."
    )


@strawberry.input(
    description="A new clock. By default it is an empty, OPEN clock of kind PROGRESS, with its kind's size and outcome."
)
class ClockSpec(ClockFields):
    name: str = field("Its name.")
    client_id: str | None = optional(GIVE_CLIENT_ID)
    kind: ClockKind | None = optional("What it stands for.")
    pending: bool | None = optional(
        "Keep it PENDING, even when its challenge starts, until `clockStart` or a link starts it. GMs only."
    )


@move(clocks.create, ClockPayload, Permission.PREPARE)
class ClockCreateInput(OnCampaign):
    """Adds a clock at the end of the board. A player may create OPEN clocks, and SECRET clocks shared with themselves.
    A clock that is created full starts as ENDED, with no ClockEnded event.
    """

    clock: ClockSpec = field("The clock.")
    challenge_id: strawberry.ID | None = optional("A challenge to put it in. GMs only.")
    starts_after_ids: list[strawberry.ID] | None = optional(STARTS_AFTER)


@strawberry.input
class OnClock(Keyed):
    clock_id: strawberry.ID = target("The clock.")


@move(clocks.update, ClockPayload, Permission.PREPARE)
class ClockUpdateInput(ClockFields, OnClock):
    """Edits a clock. Filling it ends it, with all that follows; emptying an ended one makes it ACTIVE again. A player
    may edit the clocks that they created, while those are open to them. A field that is left out is unchanged, and null
    clears a field.
    """

    name: str | None = optional("Its name.")
    challenge_id: strawberry.ID | None = optional(
        "Move the clock into this challenge. Null takes it out of its challenge. GMs only."
    )
    starts_after_ids: list[strawberry.ID] | None = optional(
        f"{STARTS_AFTER} Only for a clock that has never started. If the list is emptied, start the clock "
        "with `clockStart`."
    )
    expected_version: int | None = optional(EXPECTED_VERSION)
    kind: ClockKind | None = optional(
        "A new kind of the same form (pool or track), but not to or from COUNTER. Only a GM may change to or from "
        "PROJECT. The clock loses a `unit` or `ticksOn` that the new kind cannot have."
    )


@move(board.hint, ClockPayload, Permission.PLAY)
class ClockHintInput(OnClock):
    """Tells the table something about a clock. A hint on a secret one shows once the clock does. GMs only."""

    text: str = field("What to tell the table.")


@move(board.move, ClockPayload, Permission.PREPARE)
class ClockMoveInput(OnClock):
    """Changes the display order. GMs only."""

    after_clock_id: strawberry.ID | None = optional(
        "The clock goes right after this one. If left out, the clock goes first."
    )


@move(board.start, ClockPayload, Permission.PREPARE)
class ClockStartInput(OnClock):
    """Starts a PENDING clock, or brings a discarded one back with the progress that it had. One that had never started
    comes back PENDING. GMs only.
    """


@move(board.discard, ClockPayload, Permission.PREPARE)
class ClockDiscardInput(OnClock):
    """Takes a clock off the board and keeps it in the record, with no outcome."""

    reason: DiscardReason | None = optional("Left out: COMPLETED for one that has ended, and otherwise ABANDONED.")


@move(board.delete, ClockPayload, Permission.PREPARE)
class ClockDeleteInput(OnClock):
    """Deletes a clock, and takes it out of its races. A clock that waited for it stays PENDING for the GM to start."""
