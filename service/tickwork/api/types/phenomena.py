"""Phenomena: what Purpose brings about."""

import strawberry

from tickwork.api.helpers import refs
from tickwork.api.helpers.fields import field, link, optional, target
from tickwork.api.helpers.mutations import Keyed, Payload, move, owner, subject
from tickwork.api.helpers.node import Node
from tickwork.api.types.characters import OnCharacter
from tickwork.api.types.checks import WAIVER
from tickwork.rules.moves import phenomena
from tickwork.rules.permissions import Permission
from tickwork.rules.things.character import PhenomenonKind, PhenomenonStatus


@strawberry.type(description="A helpful, plausible turn of events, bought with Purpose.")
class Phenomenon(Node):
    character: refs.Character = link("character_id", "Whose Purpose it is.")
    kind: PhenomenonKind = field("What kind.")
    description: str = field("The effect, as proposed or as the GM reworded it.")
    status: PhenomenonStatus = field("Where it stands.")


@strawberry.type(description="What became of a phenomenon.")
class PhenomenonPayload(Payload):
    phenomenon: Phenomenon | None = subject("The phenomenon as the mutation left it.")
    character: refs.Character | None = owner("Its character.")


@move(phenomena.propose, PhenomenonPayload, Permission.PLAY)
class PhenomenonProposeInput(OnCharacter):
    """Proposes a phenomenon. Nothing is spent until the GM approves."""

    kind: PhenomenonKind = field("What kind.")
    description: str = field("The effect that the player hopes for.")


@move(phenomena.decide, PhenomenonPayload, Permission.PLAY)
class PhenomenonDecideInput(Keyed):
    """Approves or denies a phenomenon. It must serve the Clockwork, and neither aid the Pontus, cause Chaos nor
    contradict what has been told. An acquaintance owes nothing, and a chance encounter needs people who already meant
    to be there. All that is for the GM to judge. GMs only.
    """

    phenomenon_id: strawberry.ID = target("A PROPOSED phenomenon.")
    approve: bool = field("Approving spends 1 of the character's Purpose. Denying costs nothing.")
    description: str | None = optional("The effect as the GM rules it. Left out, as proposed.")
    reason: str | None = optional("Why, for the log.")
    ignore_turn_limit: bool = field(WAIVER, default=False)
