"""Logging in a second device with a short code."""

from datetime import datetime

import strawberry

from tickwork.accounts import pairing
from tickwork.api.helpers.fields import field, optional
from tickwork.api.helpers.mutations import mutation
from tickwork.api.types.accounts import SECRET_KEY, UserPayload
from tickwork.rules.permissions import Permission
from tickwork.rules.things.member import Role


@strawberry.type(description="A code to type into another device.")
class PairingPayload:
    code: str = field("8 letters and digits, best shown as two groups of four. It is shown only here.")
    expires_at: datetime = field("When it stops working: in 10 minutes, or when the token that made it expires.")


@mutation(pairing.create, PairingPayload, Permission.MANAGE)
class PairingCreateInput:
    """Creates a code that gives another device a token for the caller. The code works once, and only while the token
    that created it does. Not allowed with a scoped token. To make the device's token scoped, give both `campaignId` and
    `role`.
    """

    campaign_id: strawberry.ID | None = optional("The one campaign that the new token reaches.")
    role: Role | None = optional(
        "The new token acts with this role or the user's current role in the campaign, whichever is lower."
    )
    permission: Permission | None = optional("Narrows a scoped token. Left out, MANAGE.")


@mutation(pairing.redeem, UserPayload, Permission.READ)
class PairingRedeemInput:
    """Trades a pairing code for a new token, which expires when the token that created the code does. It needs no
    token.
    """

    code: str = field("The pairing code, in upper or lower case, with or without a dash or spaces.")
    device_name: str = field("The new token's name.")
    idempotency_key: str | None = optional(SECRET_KEY)
