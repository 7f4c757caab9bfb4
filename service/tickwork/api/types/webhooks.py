"""Calls that the server makes to tell others of a campaign's events."""

from datetime import datetime

import strawberry

from tickwork.api.helpers.context import Info
from tickwork.api.helpers.fields import field, optional, resolver
from tickwork.api.helpers.mutations import mutation
from tickwork.rules.permissions import Permission
from tickwork.store.tables.webhooks import WebhookAudience, WebhookFormat
from tickwork.store.webhooks import deliveries, records
from tickwork.webhooks import management

URL = "Where to POST. It must lead to a public address, unless the server allows others."
EVENTS = "Only these types of event, such as `ClockTicked`."
TAG = "Only the events of clocks that had this tag at the time. A live board shows only such clocks."
CLOCK_IDS = "Only the events of these clocks, given by id or address."

# The schema's name for this enum is not its Python name.
strawberry.enum(WebhookAudience, name="Audience")


@strawberry.type(description="One call to a webhook's receiver. A retry is another.")
class WebhookDelivery:
    message_id: strawberry.ID = field(
        "The id of its event, or for Discord of its first. A retry has the same. Each call of a live board has its own."
    )
    event_type: str = field("That event's type; `WebhookTest` for a test, and `LiveBoard` for a live board.")
    at: datetime = field("When the call began.")
    milliseconds: int = field("How long it took.")
    status: int | None = field("The receiver's HTTP status; null where it gave none.")
    error: str | None = field("What went wrong; null for a success.")


@strawberry.type(description="A URL that is told of a campaign's events, in order and at least once.")
class Webhook:
    id: strawberry.ID = field("Its id.")
    url: str = field("Where it posts.")
    format: WebhookFormat = field("What it posts.")
    audience: WebhookAudience = field("Whose events it gets.")
    events: list[str] | None = field("The types of event that it gets; null for all.")
    tag: str | None = field("If set, it gets only the events of clocks with this tag.")
    clock_ids: list[strawberry.ID] | None = field("If set, it gets only the events of these clocks.")
    owner_id: strawberry.ID = field(
        "The member who gave its URL. It is switched off once they may no longer see what its audience does."
    )
    created_at: datetime = field("When it was made.")

    @resolver("Whether it is on.")
    @staticmethod
    def enabled(root: records.Webhook) -> bool:
        return root.disabled_reason is None

    disabled_reason: str | None = field("Why it is off; null while it is on.")
    failing_since: datetime | None = field("When its present run of failures began, if it is in one.")

    @resolver(f"Its latest {deliveries.KEPT} calls, newest first.", graphql_type=list[WebhookDelivery], cacheable=False)
    @staticmethod
    async def deliveries(root: records.Webhook, info: Info) -> object:
        return await management.recent_deliveries(info.context.service, root)


@strawberry.type(description="A webhook that was made, edited or deleted.")
class WebhookPayload:
    webhook: Webhook = field("The webhook.")
    secret: str | None = field("For verifying what it sends as JSON. It is shown only when the webhook is made.")


@strawberry.type(description="A test of a webhook.")
class WebhookTestPayload:
    webhook: Webhook = field("The webhook.")
    delivery: WebhookDelivery = field("How the call went.")


@strawberry.input(description="The `keys` of a browser's push subscription.")
class PushKeysInput:
    p256dh: str = field("The browser's public key, in base64url.")
    auth: str = field("The browser's authentication secret, in base64url.")


@mutation(management.create, WebhookPayload, Permission.MANAGE)
class WebhookCreateInput:
    """Makes a webhook, which gets the events from now on. GMs only, unless the audience is MEMBER. Not with a scoped
    token, `Tickwork-Act-As` or `Tickwork-View`.
    """

    campaign_id: strawberry.ID = field("The campaign.")
    url: str = field(URL)
    format: WebhookFormat = field("What to post.", default=WebhookFormat.JSON)
    audience: WebhookAudience = field("Whose events to post.", default=WebhookAudience.TABLE)
    events: list[str] | None = optional(f"{EVENTS} Left out, all; for WEB_PUSH, what matters to the member.")
    tag: str | None = optional(TAG)
    clock_ids: list[strawberry.ID] | None = optional(CLOCK_IDS)
    push_keys: PushKeysInput | None = optional("For WEB_PUSH, where `url` is the subscription's `endpoint`.")


@mutation(management.update, WebhookPayload, Permission.MANAGE)
class WebhookUpdateInput:
    """Edits a webhook. If it is backing off, it is tried at once. GMs only, unless the audience is MEMBER. Not with a
    scoped token, `Tickwork-Act-As` or `Tickwork-View`. A field that is left out is unchanged.
    """

    webhook_id: strawberry.ID = field("The webhook.")
    url: str | None = optional(f"{URL} Giving it makes the caller the webhook's owner.")
    format: WebhookFormat | None = optional("What to post.")
    audience: WebhookAudience | None = optional("Whose events to post. It cannot change to or from MEMBER.")
    events: list[str] | None = optional(f"{EVENTS} Null for all.")
    tag: str | None = optional(f"{TAG} Null for all.")
    clock_ids: list[strawberry.ID] | None = optional(f"{CLOCK_IDS} Null for all.")
    enabled: bool | None = optional("Switches it off, or on again: it then goes on from where it stopped.")
    skip_backlog: bool = field("Drops the events that it has not delivered yet.", default=False)


@mutation(management.test, WebhookTestPayload, Permission.MANAGE)
class WebhookTestInput:
    """Sends a `WebhookTest` message once, out of turn, even if the webhook is off, and waits for the answer. GMs only,
    unless the audience is MEMBER. Not with a scoped token, `Tickwork-Act-As` or `Tickwork-View`.
    """

    webhook_id: strawberry.ID = field("The webhook.")


@mutation(management.delete, WebhookPayload, Permission.MANAGE)
class WebhookDeleteInput:
    """Deletes a webhook. GMs only, unless the audience is MEMBER. Not with a scoped token, `Tickwork-Act-As` or
    `Tickwork-View`.
    """

    webhook_id: strawberry.ID = field("The webhook.")
