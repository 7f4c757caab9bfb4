"""Characters, and their sheets."""

from typing import Annotated

import strawberry
from strawberry.scalars import JSON

from tickwork.api.helpers import fields, refs
from tickwork.api.helpers.context import Info
from tickwork.api.helpers.fields import argument, asks, derived, field, link, links, optional, resolver, switch, target
from tickwork.api.helpers.mutations import Keyed, OnCampaign, Payload, move, subject
from tickwork.api.helpers.node import Node
from tickwork.api.helpers.paging import After, Last, connection, latest
from tickwork.api.types.clock_editing import METADATA
from tickwork.api.types.history import Before, FirstEvents, LastEvents, history_page
from tickwork.api.types.members import CLIENT_ID, EXTERNAL_IDS, GIVE_CLIENT_ID
from tickwork.rules.moves import characters
from tickwork.rules.permissions import Permission
from tickwork.rules.things.character import AfflictionStatus
from tickwork.views.caller_projection import CallerProjection
from tickwork.views.things import CharacterView

SECRET = "A secret character has no player. Only GMs know of them, of their clocks and of the checks rolled for them."
NOTES = "Text that only its player and the GMs read and write."


@strawberry.type(description="Someone in the story. The whole table sees their sheet, unless they are secret.")
class Character(Node):
    campaign: refs.Campaign = derived(lambda projection, _: projection.campaign, "The campaign that they are in.")
    name: str = field("Their name.")
    player: refs.Member | None = link("player_id", "The member who plays them. Null if only GMs do.")
    potential: refs.Potential | None = field("Null for a character of a game that has none.")
    clocks: list[refs.Clock] = links("clock_ids", "The clocks about them that are not discarded, in display order.")
    external_ids: list[str] = field(EXTERNAL_IDS)
    metadata: JSON | None = fields.metadata("An integration's own object.")
    notes: str | None = derived(CallerProjection.notes, NOTES + " Null for all others.")
    client_id: str | None = derived(lambda projection, view: projection.client_id(view.id), CLIENT_ID)
    secret: bool = field(SECRET)
    can_act: bool = asks(
        CallerProjection.can_act_for,
        "Whether the caller may edit and delete them, roll for them and propose phenomena.",
    )

    @resolver("Their afflictions, oldest first.")
    @staticmethod
    def afflictions(
        root: CharacterView,
        info: Info,
        status: Annotated[list[AfflictionStatus] | None, argument("Only these.")] = None,
        last: Last = 100,
    ) -> list[refs.Affliction]:
        every = info.context.projection(root.id).afflictions(root.id)
        return latest((one for one in every if status is None or one.status in status), last)

    @resolver(
        "Their history, oldest first: ranks, checks, afflictions and phenomena. The first 100 by default.",
        cacheable=True,
    )
    @staticmethod
    async def events(
        root: CharacterView,
        info: Info,
        first: FirstEvents = None,
        after: After = None,
        last: LastEvents = None,
        before: Before = None,
    ) -> refs.EventPage:
        return await history_page(info, root.id, subject_id=root.id, first=first, after=after, last=last, before=before)


CharacterConnection = connection(Character)


@strawberry.type(description="What became of a character.")
class CharacterPayload(Payload):
    character: Character | None = subject("The character as the mutation left them; null once deleted.")


@strawberry.input(description="A new character's Potential. Both traits start full.")
class PotentialInput:
    purpose: int = field("The maximum of Purpose, from 0 to 100.")
    ether: int = field("The maximum of Ether, from 0 to 100.")
    chaos: int = field("From 0 to 5.", default=0)
    pureblood: bool = field("A pureblood regains 2 Purpose at the start of a session.", default=False)


@move(characters.create, CharacterPayload, Permission.PREPARE)
class CharacterCreateInput(OnCampaign):
    """Creates a character."""

    name: str = field("Their name.")
    player_id: strawberry.ID | None = optional("Who plays them. A player's character is always their own.")
    potential: PotentialInput | None = optional("Left out, they have none.")
    external_ids: list[str] | None = optional(EXTERNAL_IDS)
    metadata: JSON | None = optional(METADATA)
    notes: str | None = optional(NOTES)
    client_id: str | None = optional(GIVE_CLIENT_ID)
    secret: bool = switch(f"{SECRET} GMs only.")


@strawberry.input
class OnCharacter(Keyed):
    character_id: strawberry.ID = target("The character.")


@move(characters.update, CharacterPayload, Permission.PREPARE)
class CharacterUpdateInput(OnCharacter):
    """Edits a character, for their player or a GM. For ranks, see `potentialUpdate`. A field that is left out is
    unchanged, and null clears a field.
    """

    name: str | None = optional("Their name.")
    player_id: strawberry.ID | None = optional("Who plays them. GMs only.")
    external_ids: list[str] | None = optional(EXTERNAL_IDS)
    metadata: JSON | None = optional(METADATA)
    notes: str | None = optional(NOTES)
    secret: bool | None = optional(f"{SECRET} Giving them a player reveals them too. GMs only.")


@move(characters.delete, CharacterPayload, Permission.PREPARE)
class CharacterDeleteInput(OnCharacter):
    """Deletes a character with their afflictions, healing timers and phenomena, and cancels their held checks. Other
    clocks about them stay, and a secret character's become SECRET. For their player or a GM.
    """
