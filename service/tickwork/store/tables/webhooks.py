"""The tables of webhooks and their deliveries."""

from sqlalchemy import ARRAY, BigInteger, CheckConstraint, ForeignKeyConstraint, Integer, Table, Text, func

from tickwork.rules.described_enum import DescribedEnum
from tickwork.store.tables.base import Id, Moment, campaign_key, metadata, one_of, optional, required


class WebhookFormat(DescribedEnum):
    """What a webhook's receiver is sent."""

    JSON = "JSON", "One event in each call, signed to the Standard Webhooks specification."
    DISCORD = "DISCORD", "One chat message for each action, with pictures of its clocks."
    DISCORD_BOARD = (
        "DISCORD_BOARD",
        "One chat message with the table's clocks, edited as they change. Its audience must be TABLE.",
    )
    WEB_PUSH = "WEB_PUSH", "One encrypted push message for each action, to a browser. Its audience must be MEMBER."


class WebhookAudience(DescribedEnum):
    """Whose view a webhook gets."""

    GM = "GM", "Everything, secret clocks included."
    TABLE = "TABLE", "What players and spectators see."
    MEMBER = "MEMBER", "What the member who made the webhook sees. Nobody else can see or manage that webhook."


webhooks = Table(
    "webhooks",
    metadata,
    campaign_key(),
    required("id", Id, primary_key=True),
    required("url", Text),
    required("format", Text),
    required("audience", Text),
    optional("events", ARRAY(Text)),
    # Signing needs the secret itself, so it cannot be kept as a hash.
    required("secret", Text),
    required("owner_id", Id),
    optional("token_id", Id),
    required("created_at", Moment),
    optional("disabled_reason", Text),
    # The `seq` of the last event that was delivered or skipped.
    required("position", BigInteger),
    required("failures", Integer, server_default="0"),
    optional("failing_since", Moment),
    required("due_at", Moment, server_default=func.now()),
    # A lease in the row, unlike an advisory lock, needs no connection to be held.
    optional("lease", Id),
    required("leased_until", Moment, server_default=func.now()),
    required("deliveries", BigInteger, server_default="0"),
    optional("board_message_id", Text),
    # For the audience MEMBER, the owner again. The foreign key deletes the webhook with their seat.
    optional("member_id", Id),
    optional("push_public_key", Text),
    optional("push_auth_secret", Text),
    optional("tag", Text),
    optional("clock_ids", ARRAY(Text)),
    ForeignKeyConstraint(
        ["campaign_id", "member_id"],
        ["members.campaign_id", "members.id"],
        name="webhooks_member_id_fkey",
        ondelete="CASCADE",
    ),
    one_of("format", WebhookFormat),
    one_of("audience", WebhookAudience),
    CheckConstraint("format <> 'DISCORD_BOARD' OR audience = 'TABLE'", name="board_for_the_table"),
)

# A ring: each delivery overwrites the oldest, so it needs no pruning.
webhook_deliveries = Table(
    "webhook_deliveries",
    metadata,
    required("campaign_id", Id, primary_key=True),
    required("webhook_id", Id, primary_key=True),
    required("slot", Integer, primary_key=True, autoincrement=False),
    required("message_id", Id),
    required("event_type", Text),
    required("at", Moment),
    required("milliseconds", Integer),
    optional("status", Integer),
    optional("error", Text),
    ForeignKeyConstraint(["campaign_id", "webhook_id"], ["webhooks.campaign_id", "webhooks.id"], ondelete="CASCADE"),
)
