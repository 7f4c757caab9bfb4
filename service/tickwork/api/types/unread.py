"""Read marks, and the order of a user's campaigns."""

import strawberry

from tickwork.api.helpers import refs
from tickwork.api.helpers.fields import field, reads
from tickwork.api.helpers.mutations import mutation
from tickwork.core.read import unread
from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.permissions import Permission


class CampaignOrder(DescribedEnum):
    """The order of a user's campaigns."""

    CREATED = "CREATED", "The oldest first."
    ACTIVITY = "ACTIVITY", "By the newest event in the caller's view, newest first."


@strawberry.type(description="A campaign whose read mark was moved.")
class CampaignMarkReadPayload:
    campaign: refs.Campaign = reads(lambda _, outcome: outcome.projection.campaign, "The campaign.")


@mutation(unread.mark_read, CampaignMarkReadPayload, Permission.PLAY)
class CampaignMarkReadInput:
    """Moves the caller's read mark, which only ever goes forward. The mark is private, shared by the caller's devices,
    and makes no event. Not allowed with a token scoped to SPECTATOR, or while acting as another member.
    """

    campaign_id: strawberry.ID = field("The campaign.")
    cursor: str = field("The cursor of the newest event that the caller has seen, or `Campaign.cursor`.")
