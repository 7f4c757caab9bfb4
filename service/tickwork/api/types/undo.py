"""Taking back a mistake."""

from datetime import datetime

import strawberry

from tickwork.api.helpers import refs
from tickwork.api.helpers.fields import field, optional
from tickwork.api.helpers.mutations import OnCampaign, move
from tickwork.api.types.campaigns import CampaignPayload
from tickwork.core.write import undo
from tickwork.rules.moves import undoing
from tickwork.rules.permissions import Permission


@strawberry.type(description="The newest action that is not yet undone.")
class UndoableAction:
    action_id: strawberry.ID = field("Pass it to `actionUndo`, to be sure of taking back this one.")
    mutation: str = field(
        "The action's mutation, such as `clockTick`. Under `@atomic` it is the first mutation, and for a real-time "
        "tick it is `realTime`."
    )
    actor_name: str = field("Who did it.")
    at: datetime = field("When.")
    summary: str = field("One sentence for a button's label.")
    events: list[refs.Event] = field("All that it caused, which is all that would be taken back.")


@move(undoing.undo, CampaignPayload, Permission.PLAY, undoable=False, perform=undo.take_back)
class ActionUndoInput(OnCampaign):
    """Takes back all of the newest action: its ticks, endings, links, races and spends. Repeat it to go back up to 100
    actions. Changes to members, invites, tokens and webhooks are not undone. The action's events stay in the history.
    GMs only. Undoing what another token did needs PREPARE.
    """

    action_id: strawberry.ID | None = optional(
        "Refuse (CONFLICT) unless this is the action about to be undone, which `Campaign.undoable` gives."
    )
