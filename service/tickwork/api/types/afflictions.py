"""Harm, and its prevention and healing."""

import strawberry

from tickwork.api.helpers import refs
from tickwork.api.helpers.fields import asks, field, link, optional, target
from tickwork.api.helpers.mutations import Keyed, Payload, move, owner, subject
from tickwork.api.helpers.node import Node
from tickwork.api.types.characters import OnCharacter
from tickwork.api.types.checks import WAIVER
from tickwork.rules.moves import afflictions
from tickwork.rules.permissions import Permission
from tickwork.rules.things.character import AfflictionKind, AfflictionStatus
from tickwork.views.caller_projection import CallerProjection


@strawberry.type(description="Harm that a character has come to.")
class Affliction(Node):
    character: refs.Character = link("character_id", "Whose it is.")
    kind: AfflictionKind = field("What kind of harm.")
    name: str = field("What it is, such as `Broken arm`.")
    status: AfflictionStatus = field("Whether the character still suffers it.")
    healing: refs.Clock | None = link("healing_id", "The timer in weeks whose end heals it, if it has one.")
    can_prevent: bool = asks(
        CallerProjection.can_prevent,
        "Whether the caller may spend Purpose to prevent it now, without `ignoreTurnLimit`.",
    )


@strawberry.type(description="What became of an affliction.")
class AfflictionPayload(Payload):
    affliction: Affliction | None = subject("The affliction as the mutation left it.")
    character: refs.Character | None = owner("Its character.")


@move(afflictions.afflict, AfflictionPayload, Permission.PLAY)
class CharacterAfflictInput(OnCharacter):
    """Afflicts a character. GMs only."""

    kind: AfflictionKind = field("What kind of harm.")
    name: str = field("What it is.")
    healing_weeks: int | None = optional(
        "Gives the character an OPEN timer of this many weeks, which heals the affliction when it ends."
    )


@move(afflictions.prevent, AfflictionPayload, Permission.PLAY)
class AfflictionPreventInput(Keyed):
    """Spends 1 Purpose so that one affliction never happened. This is possible until the turn advances, time passes, or
    a session starts or ends.
    """

    affliction_id: strawberry.ID = target("The affliction.")
    ignore_turn_limit: bool = field(WAIVER, default=False)


@move(afflictions.heal, AfflictionPayload, Permission.PLAY)
class AfflictionHealInput(Keyed):
    """Heals an affliction now, and discards its timer. GMs only."""

    affliction_id: strawberry.ID = target("The affliction.")
