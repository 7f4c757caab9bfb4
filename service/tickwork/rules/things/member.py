"""A member of a campaign, and an invite to become one."""

from datetime import datetime

from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.plain_text import name_key
from tickwork.rules.things.thing import Thing


class Role(DescribedEnum):
    """A member's rights. Players and spectators together are the table. They all see the same, except for what is
    shared with particular members.
    """

    GM = "GM", "Sees and may do everything."
    PLAYER = "PLAYER", "Rolls checks, plays their own characters, and moves the clocks that allow it."
    SPECTATOR = "SPECTATOR", "Only reads."


def lower_role(one: Role, other: Role) -> Role:
    return max(one, other, key=list(Role).index)


class Member(Thing, frozen=True, kw_only=True):
    PREFIX = "mem"
    INDEXED = ("user_id", "external_ids", "name_key")

    name: str
    role: Role
    user_id: str | None = None
    external_ids: tuple[str, ...] = ()
    # Rises when one of the user's tokens is revoked, so that open streams check their token before the next event.
    revocations: int = 0
    # Whether the user lets GMs act as this member. It is reset when the login changes.
    allow_act_as: bool = False

    @property
    def name_key(self) -> str:
        return name_key(self.name)

    @property
    def can_be_acted_as(self) -> bool:
        return self.user_id is None or self.allow_act_as


class Invite(Thing, frozen=True, kw_only=True):
    PREFIX = "inv"
    INDEXED = ("code_hash",)

    code_hash: str
    role: Role
    member_id: str | None = None
    replace_login: bool = False
    uses_left: int | None = None
    # The token that made it. Revoking that token voids the invite.
    token_id: str | None = None
    # Made by a token that expires, so it must not seat a GM even if its seat is promoted later.
    never_for_gm: bool = False
    expires_at: datetime
