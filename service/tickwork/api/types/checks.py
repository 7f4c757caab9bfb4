"""Checks and project rolls."""

import strawberry
from strawberry.scalars import JSON

from tickwork.api.helpers import fields, refs
from tickwork.api.helpers.fields import asks, field, link, optional, switch, target
from tickwork.api.helpers.mutations import Keyed, OnCampaign, Payload, move, subject
from tickwork.api.helpers.node import Node
from tickwork.api.types.ticking import POOL_DICE
from tickwork.rules.ladder import CheckResult
from tickwork.rules.moves import checks, ether
from tickwork.rules.permissions import Permission
from tickwork.rules.things.check import CheckStatus
from tickwork.views.caller_projection import CallerProjection

HOLD = (
    "Move no clock until `checkResolve`, to allow a reroll. By default, a check is held if its character could "
    "spend Ether."
)
APPROACH = "What the roller rolls with, in the game's own word, such as `Skirmish`."
CHARACTER = "Who rolls. A player may name only their own character."
LABEL = "The game's own name for the result, such as `Success with Fear`."
METADATA = "The game's own details, such as position and effect: an object of up to 16 KB, for all who see the check."
ONLY_NAMED = "it moves only the clocks that it names, as a reaction or a fortune roll does."
WAIVER = "Waive the limit of one point a turn. GMs only."


@strawberry.type(description="A die of a game with other dice, as the tabletop rolled it.")
class OtherDie:
    sides: int = field("How many sides it has.")
    face: int = field("What it showed.")
    label: str | None = field("Which die it is, such as `Hope`.")


@strawberry.type(description="The dice of a check, and what they came to.")
class Roll:
    pool: int | None = field("The d6s in the pool; at 0, two are rolled and the lower is read. Null for a bare result.")
    dice: list[int] = field("The d6s' faces.")
    threat_dice: list[int] = field("The threat d8s' faces.")
    result: CheckResult = field("The result, after threat.")
    supplied: bool = field("Whether the caller gave the faces or the result. Otherwise the server rolled.")
    label: str | None = field(LABEL)
    other_dice: list[OtherDie] = field("The dice behind a result that was given outright.")


@strawberry.type(description="A clock that was named for a check.")
class CheckClock:
    clock: refs.Clock = link("id", "The clock.")
    times: int = field("The impact: a multiplier for the clock's ticks. A GM may give 0 to leave the clock out.")
    hold_back: bool = field("Whether a success restores it.")


@strawberry.type(description="A check or a project roll. A project roll is for GMs alone unless its clock was OPEN.")
class Check(Node):
    status: CheckStatus = field("Whether it has had its effect.")
    roller: refs.Member | None = link("roller_id", "Who made it; null once they have left.")
    character: refs.Character | None = link("character_id", "Whose check it is, if anyone's.")
    challenge: refs.Challenge | None = link("challenge_id", "The challenge that it was made in, if any.")
    project: refs.Clock | None = link("project_id", "The clock of a project roll; otherwise null.")
    roll: Roll = field("The roll that stands.")
    approach: str | None = field("What the roller rolled with, in the game's own word.")
    secret: bool = field(
        "Whether the table does not know of it: a secret check, or a roll on a project that was not OPEN."
    )
    clocks: list[CheckClock] = field(
        "The clocks named for the check. The table sees a clock here if it knows of the clock, and either a player "
        "named it or it was OPEN when it was named."
    )
    metadata: JSON | None = fields.metadata(METADATA)
    only_named: bool = field(f"Whether {ONLY_NAMED}")
    reroll_count: int = field("How often Ether has rerolled it.")
    earns_another_roll: bool = field("Whether it is a PERFECT project roll, which earns another in the same downtime.")
    can_resolve: bool = asks(
        CallerProjection.can_resolve,
        "Whether the caller may resolve it now. They may then cancel it too, unless `strictDice` forbids that.",
    )
    can_reroll: bool = asks(
        CallerProjection.can_reroll, "Whether the caller may spend its character's Ether on it now."
    )


@strawberry.type(description="What became of a check.")
class CheckPayload(Payload):
    check: Check | None = subject("Null where it is out of the caller's view.")


@strawberry.input(description="A die that a tabletop rolled, in a game with other dice.")
class OtherDieInput:
    sides: int = field("How many sides it has.")
    face: int = field("What it showed, from 1 to `sides`.")
    label: str | None = optional("Which die it is, such as `Hope`. Up to 50 characters.")


@strawberry.input(
    description="Give one of three things: `pool` and `threat` for the server to roll, the faces that you rolled, or a "
    "`result`."
)
class RollInput:
    pool: int | None = optional("How many d6s, from 0 to 100. With `dice`, it is needed only to say 0.")
    threat: int | None = optional("How many threat d8s, from 0 to 20.")
    dice: list[int] | None = optional("The d6s that a tabletop rolled; two for a pool of 0.")
    threat_dice: list[int] | None = optional("The threat d8s that it rolled.")
    result: CheckResult | None = optional("For a game with other dice.")
    label: str | None = optional(f"{LABEL} Only with `result`.")
    other_dice: list[OtherDieInput] | None = optional("Up to 100, for the log. Only with `result`.")


@strawberry.input(
    description="A clock to put in play in a check. Its kind, or its `ticksOn`, decides which results tick it."
)
class CheckClockInput:
    clock_id: strawberry.ID = field(
        "An ACTIVE clock. A player may name those of the challenge, and those that they may tick."
    )
    times: int = field(
        "The impact: a multiplier for the clock's ticks. For a player in a challenge, at most the campaign's "
        "`maxImpact`. A GM may give 0 to leave the clock out.",
        default=1,
    )
    dice: list[list[int]] | None = optional(f"{POOL_DICE} A player may give them only for an OPEN pool.")
    hold_back: bool = field(
        "For a THREAT: a success restores it by `times`, and a failure ticks it once.", default=False
    )


@move(checks.roll_check, CheckPayload, Permission.PLAY)
class CheckRollInput(OnCampaign):
    """Rolls a check, and unless it is held, moves every clock in play."""

    roll: RollInput = field("The dice.")
    character_id: strawberry.ID | None = optional(CHARACTER)
    challenge_id: strawberry.ID | None = optional(
        "An ACTIVE challenge. All its PRESSURE and THREAT clocks are then in play, secret ones too; and so is its one "
        "OBSTACLE, GOAL or PROGRESS clock, unless the check names such a clock or holds a threat back."
    )
    clocks: list[CheckClockInput] | None = optional("The clocks to put in play.")
    hold: bool | None = optional(HOLD)
    approach: str | None = optional(APPROACH)
    secret: bool = field(
        "Only GMs and the roller know of the check. Others see only its effect on things that they can see. A GM's "
        "secret check is held only if `hold` is true.",
        default=False,
    )
    metadata: JSON | None = optional(METADATA)
    only_named: bool = switch(f"With it, {ONLY_NAMED} A player who sets this may name no clocks.")


@move(checks.roll_project, CheckPayload, Permission.PLAY)
class ProjectRollInput(Keyed):
    """Marks a project with as many boxes as the highest die shows, less 2 for each threat die that shows 7 or 8."""

    clock_id: strawberry.ID = target("An ACTIVE PROJECT.")
    roll: RollInput = field("The dice. A `result` without dice is refused.")
    character_id: strawberry.ID | None = optional(CHARACTER)
    hold: bool | None = optional(HOLD)
    approach: str | None = optional(APPROACH)


@strawberry.input
class OnCheck(Keyed):
    check_id: strawberry.ID = target("A HELD check.")


@move(ether.reroll, CheckPayload, Permission.PLAY)
class CheckRerollInput(OnCheck):
    """Spends 1 Ether to reroll a held check whole. The new result stands, even if worse. In conflict, once at most."""

    roll: RollInput | None = optional("The new faces, as many as before, or a result. Left out, the server rolls.")
    ignore_turn_limit: bool = field(WAIVER, default=False)


@move(checks.resolve, CheckPayload, Permission.PLAY)
class CheckResolveInput(OnCheck):
    """Lets a held check move its clocks, passing over any that is no longer ACTIVE. For its roller, its character's
    player or a GM.
    """

    clocks: list[CheckClockInput] | None = optional(
        "Replaces the clocks named at the roll. A player cannot replace clocks that a GM named."
    )


@move(checks.cancel, CheckPayload, Permission.PLAY)
class CheckCancelInput(OnCheck):
    """Drops a held check, which then moves nothing."""
