"""Streams. Their resolvers yield deliveries, which `engine.subscriptions` renders."""

from collections.abc import AsyncGenerator
from functools import partial
from typing import Annotated

import strawberry

from tickwork.api.helpers.context import Context, Info
from tickwork.api.helpers.fields import argument, reads
from tickwork.api.types.events import Event, clocks
from tickwork.core.read import queries
from tickwork.core.read.my_events import CampaignNotice, Notice, open_my_events
from tickwork.core.read.snapshot_projection import SnapshotProjection
from tickwork.core.read.subscriptions import Delivery, Stream, any_event, open_stream
from tickwork.rules import ids
from tickwork.rules.refusal import not_found
from tickwork.views import events
from tickwork.views.clock import ClockView
from tickwork.views.cursors import cursor_at

CampaignId = Annotated[strawberry.ID, argument("The campaign.")]
After = Annotated[
    str | None,
    argument("`Campaign.cursor`, or the `cursor` of the last event that you got. Left out, it starts from now."),
]


def _cursor_of(context: Context, item: events.Event | Notice) -> str | None:
    return item.cursor if isinstance(item, Notice) else cursor_at(item.id, context.projection(item.id).audience)


@strawberry.type(description="An event of one of the user's campaigns, or else a notice about the campaign.")
class MyEventsItem:
    campaign_id: strawberry.ID = reads(
        lambda _, item: item.campaign_id if isinstance(item, Notice) else ids.campaign_of(item.id), "The campaign."
    )
    cursor: str | None = reads(_cursor_of, "Keep the last for each campaign, to pass in `after`. Null for LEFT.")
    event: Event | None = reads(lambda _, item: None if isinstance(item, Notice) else item, "Null for a notice.")
    notice: CampaignNotice | None = reads(
        lambda _, item: item.kind if isinstance(item, Notice) else None, "Null for an event."
    )


@strawberry.type(
    description="Streams, over a WebSocket, SSE or multipart HTTP. A stream ends with BAD_CURSOR if the caller's view "
    "changed, with UNAUTHENTICATED or NOT_FOUND if their access is gone, and with UNAVAILABLE if it should be "
    "resumed."
)
class Subscription:
    @strawberry.subscription(description="Every event that the caller may see, once and in order.", graphql_type=Event)  # type: ignore[untyped-decorator]
    @staticmethod
    async def events(info: Info, campaign_id: CampaignId, after: After = None) -> AsyncGenerator[Delivery, None]:
        projection, stream = await _open(info.context, campaign_id, after)
        return stream.follow(projection, any_event, info.context.sender)

    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="The `events` stream, with only ticks: for visual effects and alerts. To keep a copy of the "
        "state, use `events`.",
        graphql_type=clocks.ClockTicked,
    )
    @staticmethod
    async def ticks(
        info: Info,
        campaign_id: CampaignId,
        clock_id: Annotated[strawberry.ID | None, argument("Only this clock's.")] = None,
        after: After = None,
    ) -> AsyncGenerator[Delivery, None]:
        projection, stream = await _open(info.context, campaign_id, after)
        # The argument may be an address, so the filter takes the id of the clock that it names now.
        clock = None if clock_id is None else await projection.find(ClockView, clock_id)
        if clock_id is not None and clock is None:
            raise not_found("clock", "clockId")
        return stream.follow(projection, partial(_is_tick, clock.id if clock else None), info.context.sender)

    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="The events of every campaign that the token reaches, each once and in its campaign's order, with "
        "notices of joining and leaving. No notice ends it. It counts as one subscription for each campaign.",
        graphql_type=MyEventsItem,
    )
    @staticmethod
    async def my_events(
        info: Info,
        after: Annotated[
            list[str] | None, argument("The last cursor of any of the campaigns. The others start from now.")
        ] = None,
    ) -> AsyncGenerator[Delivery | Notice, None]:
        return await open_my_events(info.context.service, info.context.credentials, after or [], info.context.sender)


async def _open(context: Context, campaign_id: str, after: str | None) -> tuple[SnapshotProjection, Stream]:
    if context.resumable:
        # A browser that reconnects repeats its first URL, and adds `Last-Event-ID`, which therefore replaces `after`.
        after = context.client.headers.get("last-event-id") or after
        if after is None:
            # The client needs a cursor even before its first event, or it would miss what happens while it is away.
            after = (await queries.require_projection(context.service, context.credentials, campaign_id)).cursor
        context.first_cursor = after
    return await open_stream(context.service, context.credentials, campaign_id, after)


def _is_tick(clock_id: str | None, event: events.Event) -> bool:
    return isinstance(event, events.ClockTicked) and clock_id in (None, event.clock_id)
