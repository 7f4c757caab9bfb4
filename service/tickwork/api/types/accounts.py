"""Users and their tokens."""

from datetime import datetime
from typing import Annotated

import strawberry

from tickwork.accounts import logins, tokens, users
from tickwork.accounts.sign_in import identities
from tickwork.accounts.user_deletion import delete_user
from tickwork.api.helpers import refs
from tickwork.api.helpers.context import Info
from tickwork.api.helpers.fields import argument, field, optional, reads, resolver
from tickwork.api.helpers.mutations import mutation
from tickwork.api.helpers.node import Node
from tickwork.api.helpers.paging import After, First, Page
from tickwork.api.types.unread import CampaignOrder
from tickwork.core.read import queries
from tickwork.rules import limits
from tickwork.rules.permissions import Permission
from tickwork.rules.things.member import Role
from tickwork.views.things import CharacterView

SECRET_KEY = (
    "Makes a retry safe. It is a secret of 20 or more random characters: for 10 minutes, the same key and input give "
    "the same answer and token, unless that token has been revoked. With other input it is CONFLICT."
)


@strawberry.type(description="A way to log in. Its secret is shown once, when it is made.")
class Token:
    id: strawberry.ID = field("Names it for `tokenRevoke`. It is not the secret.")
    name: str = field("What it is for.")
    campaign_id: strawberry.ID | None = field("The one campaign that a scoped token reaches; otherwise null.")
    role: Role | None = field("The highest role that a scoped token acts with. Null for an unscoped token.")
    permission: Permission = field("What it may do, within its role.")
    expires_at: datetime | None = field("When the token expires. Null if it never does.")
    parent_id: strawberry.ID | None = field(
        "The token that made this one, or that linked the sign-in which gave it. Null where there is none."
    )
    created_at: datetime = field("When it was made.")
    last_used_at: datetime | None = field(
        "The start of the hour in which it was last used. Null where no use is known."
    )


@strawberry.type(description="An account at a sign-in provider, which logs in as the user.")
class Identity:
    id: strawberry.ID = field("Names it for `identityUnlink`.")
    provider_id: str = field("The provider's `id`.")
    name: str | None = field("What the provider called it at its latest sign-in.")


@strawberry.type(description="Someone with a login. A user is visible only to themselves.")
class User(Node):
    name: str = field("The user's own name. In a campaign, they go by their member's name instead.")

    @resolver("The campaigns that they are in and this token reaches.", cacheable=False)
    @staticmethod
    async def campaigns(
        root: logins.Login,
        info: Info,
        external_id: Annotated[str | None, argument("Only those that have this external id.")] = None,
        first: First = 100,
        after: After = None,
        order_by: Annotated[CampaignOrder, argument("Their order.")] = CampaignOrder.CREATED,
    ) -> refs.CampaignPage:
        context, size = info.context, limits.page(first, "first")
        projections, more = await queries.own_campaigns(
            context.service,
            context.credentials,
            root.token,
            external_id,
            after,
            size,
            order_by is CampaignOrder.ACTIVITY,
        )
        return Page([context.hold(projection).campaign for projection in projections], after is not None, more)

    @resolver(
        "The characters that they play, in every campaign that this token reaches, oldest campaign first.",
        cacheable=False,
    )
    @staticmethod
    async def characters(root: logins.Login, info: Info, first: First = 100, after: After = None) -> refs.CharacterPage:
        context, size = info.context, limits.page(first, "first")
        played, more = await queries.own_characters(context.service, context.credentials, root.token, after, size)
        views = (context.hold(projection).get(CharacterView, id) for id, projection in played.items())
        return Page([view for view in views if view], after is not None, more)

    @resolver(
        "What they can sign in with, oldest first. A scoped token sees none.",
        graphql_type=list[Identity],
        cacheable=False,
    )
    @staticmethod
    async def identities(root: logins.Login, info: Info) -> object:
        return await identities.listed(info.context.service, info.context.credentials, root)

    @resolver(
        "Their live tokens, oldest first. A scoped token sees only itself.", graphql_type=list[Token], cacheable=False
    )
    @staticmethod
    async def tokens(root: logins.Login, info: Info) -> object:
        return await tokens.own_tokens(info.context.service, info.context.credentials, root.token)

    token: Token = field("The token that this request came with.")


@strawberry.type(description="A user, with a new token.")
class UserPayload:
    user: User = field("The user.")
    secret: str = field("The token. It is shown only here.")


@strawberry.type(description="A user who was changed.")
class UserUpdatePayload:
    user: User = reads(lambda _, login: login, "The user.")


@strawberry.type(description="A user who is gone.")
class UserDeletePayload:
    user_id: strawberry.ID = reads(lambda _, user_id: user_id, "The id that they had.")


@strawberry.type(description="A token that was made or revoked.")
class TokenPayload:
    token: Token = field("The token.")
    secret: str | None = field("Its value, for `Authorization: Bearer`. It is shown only when the token is made.")


@mutation(users.sign_up, UserPayload, Permission.READ)
class UserCreateInput:
    """Signs up, with no token. FORBIDDEN unless the server has open sign-up; an invite always works."""

    name: str = field("What to call them.")
    idempotency_key: str | None = optional(SECRET_KEY)


@mutation(users.rename, UserUpdatePayload, Permission.MANAGE)
class UserUpdateInput:
    """Renames the caller. Not allowed with a scoped token."""

    name: str = field("What to call them. Their members keep their names.")


@mutation(delete_user, UserDeletePayload, Permission.MANAGE)
class UserDeleteInput:
    """Deletes the caller for good, with their tokens, identities and webhooks. Their seats stay, as members with no
    login. It is refused while they are a campaign's only GM who can log in. Not allowed with a scoped token.
    """

    user_id: strawberry.ID = field("The caller's own, as a confirmation.")


@mutation(tokens.create_token, TokenPayload, Permission.MANAGE)
class TokenCreateInput:
    """Creates another token for the caller. Not allowed with a scoped token. To make the new token scoped, give both
    `campaignId` and `role`.
    """

    name: str = field("What it is for.")
    campaign_id: strawberry.ID | None = optional("The one campaign that it reaches.")
    role: Role | None = optional(
        "The token acts with this role or the user's current role in the campaign, whichever is lower."
    )
    permission: Permission | None = optional("Narrows a scoped token. Left out, MANAGE.")
    expires_at: datetime | None = optional(
        "When the token expires. It never outlives the token that creates it, whatever this says."
    )


@mutation(tokens.revoke_token, TokenPayload, Permission.READ)
class TokenRevokeInput:
    """Revokes a token and closes its open streams at once. Everything that it created is revoked too: tokens (and
    theirs in turn), open invites, webhooks and sign-ins. The token making this request is spared, along with what it
    created and the sign-in that issued it. A token that revokes itself is signing out, which works as `keepWhatItMade`
    does. A scoped token can revoke only itself.
    """

    token_id: strawberry.ID = field("One of the caller's own.")
    keep_what_it_made: bool = field(
        "What this token created passes to the token that created it. Only its pairing codes, and any member's own "
        "webhooks that it made, end with it.",
        default=False,
    )
