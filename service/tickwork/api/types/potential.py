"""Purpose, Ether and Chaos."""

from typing import Annotated

import strawberry

from tickwork.api.helpers import refs
from tickwork.api.helpers.context import Info
from tickwork.api.helpers.fields import argument, derived, field, optional, resolver
from tickwork.api.helpers.mutations import move
from tickwork.api.helpers.paging import Last, latest
from tickwork.api.types.characters import CharacterPayload, OnCharacter
from tickwork.api.types.checks import WAIVER
from tickwork.rules.facts import Cleansing, Sin
from tickwork.rules.moves import chaos, ether, potential
from tickwork.rules.permissions import Permission
from tickwork.rules.things.character import PhenomenonStatus, PotentialTrait
from tickwork.views.things import PotentialView

REASON = "Why, for the log."


@strawberry.type(description="A character's Purpose or Ether.")
class Rank:
    current: int = field("Points left to spend.")
    max: int = field("The most that it can be.")
    awarded_this_session: bool = field("Whether the GM has given this session's award of it.")
    can_spend: bool = derived(
        lambda projection, rank: projection.can_spend(rank.id, rank.trait),
        "Whether the caller may spend a point now, without `ignoreTurnLimit`.",
    )
    can_award: bool = derived(
        lambda projection, rank: projection.can_award(rank.id, rank.trait), "Whether the caller may award a point now."
    )


@strawberry.type(description="What a character can spend to bend the story, and the Chaos that they carry.")
class Potential:
    pureblood: bool = field("A pureblood regains 2 Purpose at the start of a session.")
    purpose: Rank = field("Prevents afflictions and brings about phenomena.")
    ether: Rank = field("Rerolls checks and pays for spells.")
    chaos: int = field("From 0 to 5. It is never spent.")
    spent_this_turn: bool = field(
        "Whether the character has spent the one point allowed this turn. Always false outside conflict."
    )
    backstory: list[str] = derived(
        lambda projection, sheet: projection.backstory(sheet.id),
        "The special knowledge that Purpose has given them, oldest first.",
    )

    @resolver("The phenomena proposed for them, oldest first.")
    @staticmethod
    def phenomena(
        root: PotentialView,
        info: Info,
        status: Annotated[list[PhenomenonStatus] | None, argument("Only these.")] = None,
        last: Last = 100,
    ) -> list[refs.Phenomenon]:
        every = info.context.projection(root.id).phenomena(root.id)
        return latest((one for one in every if status is None or one.status in status), last)


@move(ether.cast, CharacterPayload, Permission.PLAY)
class EtherSpendInput(OnCharacter):
    """Spends 1 Ether on a spell. In conflict a character spends one point a turn, of both traits together."""

    spell: str = field("Its name, for the log.")
    ignore_turn_limit: bool = field(WAIVER, default=False)


@move(potential.award, CharacterPayload, Permission.PLAY)
class PotentialAwardInput(OnCharacter):
    """Gives 1 point, once a session for each trait. If the rank is at its maximum, the award is refused and can still
    be given later. GMs only.
    """

    trait: PotentialTrait = field(
        "PURPOSE for a significant, selfless act that upholds order; ETHER for one that brings change."
    )
    reason: str | None = optional(REASON)


@move(potential.update, CharacterPayload, Permission.PLAY)
class PotentialUpdateInput(OnCharacter):
    """Edits maximums and ranks. With both maximums, it gives Potential to a character that had none. GMs only. A field
    that is left out is unchanged.
    """

    purpose_max: int | None = optional("The maximum, from 0 to 100. A current rank above it is lowered to it.")
    ether_max: int | None = optional("The maximum, from 0 to 100. A current rank above it is lowered to it.")
    purpose_rank: int | None = optional("From 0 to the maximum.")
    ether_rank: int | None = optional("From 0 to the maximum.")
    chaos: int | None = optional("From 0 to 5.")
    pureblood: bool | None = optional("Whether the character is a pureblood.")
    reason: str | None = optional(REASON)


@move(chaos.gain, CharacterPayload, Permission.PLAY)
class ChaosGainInput(OnCharacter):
    """Adds 1 Chaos. At 5 it adds none, and triggers a Pontus Event. GMs only."""

    sin: Sin = field("The kind of sin.")
    reason: str | None = optional(REASON)


@move(chaos.shed, CharacterPayload, Permission.PLAY)
class ChaosShedInput(OnCharacter):
    """Takes Chaos away. GMs only."""

    means: Cleansing = field("How the Chaos is shed.")
    amount: int = field("How much. Chaos stops at 0.", default=1)
    reason: str | None = optional(REASON)


@move(chaos.trigger_pontus_event, CharacterPayload, Permission.PLAY)
class PontusEventTriggerInput(OnCharacter):
    """Triggers a Pontus Event as severe as the character's Chaos. It removes no Chaos: use `chaosShed` for that. GMs
    only.
    """
