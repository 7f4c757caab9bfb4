"""Who sits at a campaign's table."""

import strawberry

from tickwork.api.helpers import refs
from tickwork.api.helpers.fields import derived, field, optional, resolver, target
from tickwork.api.helpers.mutations import Keyed, OnCampaign, Payload, move, subject
from tickwork.api.helpers.node import Node
from tickwork.core.write.action import Outcome
from tickwork.rules.moves import members
from tickwork.rules.permissions import Permission
from tickwork.rules.things.member import Role
from tickwork.views.caller_projection import CallerProjection

CLIENT_ID = "An id of the creator's own choosing, which only that member reads back. Null for all others."
GIVE_CLIENT_ID = (
    "An id of your own, of up to 100 characters. You can then use `<campaign id>:client:<clientId>` in place of "
    "the new thing's id, even before the response arrives. Reusing a `clientId` is a CONFLICT."
)
EXTERNAL_IDS = (
    "An integration's own ids for it, such as `foundry:a1b2`. Only a GM sets them. Each must be unique among a "
    "campaign's clocks, characters and members."
)


@strawberry.type(description="A seat in a campaign.")
class Member(Node):
    name: str = field("What the table calls them.")
    role: Role = field("Their rights. Under `Campaign.me`, those that this request has.")
    external_ids: list[str] = derived(
        CallerProjection.member_external_ids, EXTERNAL_IDS + " Empty for all but GMs and the member themselves."
    )
    has_login: bool = field("False for a member that only a GM's bot plays, or that an invite can hand to someone.")
    allow_act_as: bool = field("Whether a GM may act as them, with `Tickwork-Act-As`. True for a member with no login.")


@strawberry.type(description="What became of a member.")
class MemberPayload(Payload):
    member: Member | None = subject("Null once they are removed.")
    secret: str | None = field("The new user's token, where an invite was accepted without one. It is shown only here.")

    @resolver("The campaign. Null if the caller has just left it.")
    @staticmethod
    def campaign(root: Outcome[str]) -> refs.Campaign | None:
        return root.projection.campaign if root.projection else None


@move(members.add, MemberPayload, Permission.PLAY, undoable=False)
class MemberAddInput(OnCampaign):
    """Seats a member with no login, for a bot to act as with the header `Tickwork-Act-As`. GMs only. A role other than
    PLAYER needs MANAGE.
    """

    name: str = field("What to call them.")
    role: Role = field("Their rights.", default=Role.PLAYER)
    external_ids: list[str] | None = optional(EXTERNAL_IDS)


@move(members.update, MemberPayload, Permission.MANAGE, undoable=False)
class MemberUpdateInput(Keyed):
    """Renames a member or changes their role. A campaign always keeps one GM who can log in. A field that is left out
    is unchanged.
    """

    member_id: strawberry.ID = target("The member.")
    name: str | None = optional("The member's name. A player may change their own.")
    role: Role | None = optional(
        "Lowering it voids the campaign's open invites. A scoped or expiring token cannot make or demote a GM."
    )
    external_ids: list[str] | None = optional(EXTERNAL_IDS)
    allow_act_as: bool | None = optional(
        "Whether GMs may act as this member. Only the member sets it (a spectator too), with an unscoped token and "
        "not while a GM acts as them. Switching it off ends the streams of those who act as them."
    )


@move(members.remove, MemberPayload, Permission.MANAGE, undoable=False)
class MemberRemoveInput(Keyed):
    """Removes a member, or leaves the campaign, and ends their streams. A removal voids all open invites and earlier
    picture links, and a GM's leaving voids the invites. A scoped or expiring token cannot remove a GM.
    """

    member_id: strawberry.ID = target("The member. A GM may remove anyone; others may remove only themselves.")
