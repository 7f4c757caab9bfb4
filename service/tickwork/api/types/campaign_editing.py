"""Founding, editing and deleting a campaign."""

import strawberry

from tickwork.api.helpers.fields import field, optional
from tickwork.api.helpers.mutations import Keyed, OnCampaign, move, mutation
from tickwork.api.types.campaigns import EXTERNAL_IDS, MAX_IMPACT, STRICT_DICE, CampaignPayload
from tickwork.core.write import campaigns
from tickwork.rules.moves import campaigns as moves
from tickwork.rules.permissions import Permission


@move(moves.found, CampaignPayload, Permission.MANAGE, undoable=False, makes_campaign=True, perform=campaigns.found)
class CampaignCreateInput(Keyed):
    """Founds a campaign, with the caller as GM. Not allowed with a scoped token."""

    name: str = field("Its name.")
    external_ids: list[str] | None = optional(EXTERNAL_IDS)


@move(moves.update, CampaignPayload, Permission.MANAGE, prepare=campaigns.with_free_external_ids)
class CampaignUpdateInput(OnCampaign):
    """Edits the campaign. GMs only. A field that is left out is unchanged, and null clears a field."""

    name: str | None = optional("Its name.")
    external_ids: list[str] | None = optional(EXTERNAL_IDS)
    strict_dice: bool | None = optional(f"Off by default. With it, {STRICT_DICE}")
    max_impact: int | None = optional(f"{MAX_IMPACT} 2 by default, and at most 100.")


@mutation(campaigns.delete, CampaignPayload, Permission.MANAGE)
class CampaignDeleteInput:
    """Deletes the campaign and its history for good. GMs only, and not with a scoped token."""

    campaign_id: strawberry.ID = field("The campaign.")
