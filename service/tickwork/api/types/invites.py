"""Codes that let people into a campaign."""

from datetime import datetime

import strawberry

from tickwork.accounts import invites
from tickwork.api.helpers.fields import field, optional
from tickwork.api.helpers.mutations import mutation
from tickwork.api.types.accounts import SECRET_KEY
from tickwork.api.types.members import MemberPayload
from tickwork.rules.permissions import Permission
from tickwork.rules.things.member import Role


@strawberry.type(description="A standing offer of a seat. Only GMs see it, and it has no events.")
class Invite:
    id: strawberry.ID = field("Names it for `inviteRevoke`. It is not the code.")
    role: Role = field("The role that it gives.")
    member_id: strawberry.ID | None = field(
        "The id of the existing member that the invite hands over. Null if it creates new members."
    )
    replace_login: bool = field("Whether accepting the invite takes that member away from their current login.")
    uses_left: int | None = field("How many more times the invite can be used. Null if there is no limit.")
    expires_at: datetime = field("When it stops working.")


@strawberry.type(description="What an invite offers to whoever holds its code.")
class InvitePreview:
    campaign_name: str = field("The campaign.")
    role: Role = field("The role that it gives.")
    member_name: str | None = field(
        "The name of the existing member that the invite hands over. Null if it creates new members."
    )


@strawberry.type(description="An invite that was made or revoked.")
class InvitePayload:
    invite: Invite = field("The invite.")
    code: str | None = field("For `inviteAccept`. It is shown only when the invite is made.")


@mutation(invites.invite, InvitePayload, Permission.MANAGE)
class InviteCreateInput:
    """Makes a code that lets people join. GMs only, and not with a scoped token. An expiring token cannot invite
    a GM.
    """

    campaign_id: strawberry.ID = field("The campaign.")
    role: Role = field("The role that it gives, unless `memberId` is set.", default=Role.PLAYER)
    member_id: strawberry.ID | None = optional(
        "An existing member, whom the person who accepts takes over along with their role. The member must have no "
        "login, unless `replaceLogin` is set."
    )
    max_uses: int | None = optional(
        "How many times the invite can be used. By default once for a GM or a `memberId`, and otherwise without limit."
    )
    expires_at: datetime | None = optional(
        "When the invite expires; by default in 7 days. It never outlives the token that creates it."
    )
    replace_login: bool = field(
        "For a lost login: hands over the player or spectator `memberId`, with their characters and secrets, even "
        "though they have a login. On acceptance the old login loses the seat, and all other invites are voided. Not "
        "allowed while acting as another member, or with a token that expires.",
        default=False,
    )


@mutation(invites.accept, MemberPayload, Permission.READ)
class InviteAcceptInput:
    """Joins a campaign. With no token it also makes a user, and returns their token. It never changes someone who is
    already a member.
    """

    code: str = field("From the GM.")
    name: str = field("What the table will call you.")
    idempotency_key: str | None = optional(SECRET_KEY)
    allow_act_as: bool = field("Lets GMs act as your member, so that the group's bot still can.", default=False)


@mutation(invites.withdraw, InvitePayload, Permission.MANAGE)
class InviteRevokeInput:
    """Stops a code from working. GMs only."""

    invite_id: strawberry.ID = field("The invite.")
