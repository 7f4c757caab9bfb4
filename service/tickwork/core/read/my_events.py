"""One stream of all the campaigns that a token reaches: their events, and notices of joining and leaving them.

Each campaign has an ordinary `Stream` in a task of its own. Fan-out sends most events straight to the client, so the
number of campaigns adds nothing to an event's cost. All else passes through one inbox.
"""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, nullcontext
from functools import partial

from msgspec import Struct

from tickwork.core.credentials import Credentials
from tickwork.core.limits import metering
from tickwork.core.limits.quotas import Payer
from tickwork.core.read import queries
from tickwork.core.read.snapshot_projection import SnapshotProjection, projection_if_allowed
from tickwork.core.read.subscriptions import Delivery, EventWriter, ServerStopping, Stream, any_event, position_after
from tickwork.core.service import Service
from tickwork.rules import ids
from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.refusal import ErrorCode, Refusal, bad_cursor
from tickwork.rules.sight import Audience
from tickwork.store import campaigns
from tickwork.views.cursors import event_at

# Campaigns that one statement loads.
LOADED_AT_ONCE = 50


class CampaignNotice(DescribedEnum):
    """What `myEvents` says about a campaign itself."""

    JOINED = (
        "JOINED",
        "The user has joined it, or `after` had no cursor for it. Its events start after this item's `cursor`.",
    )
    LEFT = (
        "LEFT",
        "The user is no longer a member, or a cursor was for a campaign that the token does not reach. Forget the "
        "campaign.",
    )
    VIEW_CHANGED = (
        "VIEW_CHANGED",
        "The role changed, or the cursor was bad. Read the campaign anew; its events start after `cursor`.",
    )


class Notice(Struct, frozen=True):
    campaign_id: str
    kind: CampaignNotice
    cursor: str | None = None


class _Handover(Struct):
    delivery: Delivery
    # The campaign's task waits for this, or fan-out could send a later event before this one.
    sent: asyncio.Event


class _Ended(Struct):
    campaign_id: str
    error: Exception


class _SeatsChanged:
    pass


async def open_my_events(
    service: Service, credentials: Credentials, after: list[str], writer: EventWriter | None
) -> AsyncGenerator[Delivery | Notice, None]:
    cursors: dict[str, str | None] = {_campaign_of(cursor, f"after.{n}"): cursor for n, cursor in enumerate(after)}
    token = await queries.authenticate(service, credentials)
    stream = _MyEvents(service, credentials, Payer(token.user_id, token.role is not None), writer)
    return stream.items(token.id, await stream.load_new(), cursors)


def _campaign_of(cursor: str, field: str) -> str:
    event_id = event_at(cursor, Audience.GM) or event_at(cursor, Audience.TABLE)
    if not (campaign_id := event_id and ids.campaign_of(event_id)):
        raise bad_cursor(field)
    return campaign_id


class _MyEvents:
    def __init__(self, service: Service, credentials: Credentials, payer: Payer, writer: EventWriter | None) -> None:
        self._service, self._credentials, self._payer, self._writer = service, credentials, payer, writer
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._inbox: asyncio.Queue[_Handover | _Ended | _SeatsChanged] = asyncio.Queue()

    async def load_new(self, only: str | None = None) -> dict[str, SnapshotProjection]:
        """The campaigns that the token reaches and that are not yet followed, each charged as a subscription."""
        service = self._service
        async with service.feed.replay_slots.slot(self._credentials.token_hash):
            token = await queries.authenticate(service, self._credentials)
            revisions = await campaigns.of_user(
                service.database,
                token.user_id,
                only=token.campaign_id or only,
                external_id=None,
                after=None,
                limit=service.settings.max_subscriptions + 1,
            )
        new = [(id, revision) for id, revision in revisions.items() if id not in self._tasks]
        service.quotas.require_room_to_subscribe(self._payer, len(new))
        claim = self._credentials.claim(token)
        projections: dict[str, SnapshotProjection | None] = {}
        for start in range(0, len(new), LOADED_AT_ONCE):
            async with service.feed.replay_slots.slot(self._credentials.token_hash):
                snapshots = await service.snapshots.each_at_least(dict(new[start : start + LOADED_AT_ONCE]))
            projections |= {one.campaign.id: projection_if_allowed(one, claim) for one in snapshots}
        # The request itself has paid for one subscription.
        metering.charge_for_subscriptions(max(0, len(new) - 1))
        return {id: projection for id, projection in projections.items() if projection}

    async def items(
        self, token_id: str, projections: dict[str, SnapshotProjection], cursors: dict[str, str | None]
    ) -> AsyncGenerator[Delivery | Notice, None]:
        with self._service.feed.seats.watch(token_id, partial(self._inbox.put_nowait, _SeatsChanged())):
            try:
                while True:
                    for notice in self._start_following(projections, cursors):
                        yield notice
                    cursors = {}
                    if self._service.feed.closed:
                        raise ServerStopping
                    # With no campaign, the stream still counts as one subscription.
                    with nullcontext() if self._tasks else self._service.quotas.subscription(self._payer):
                        message = await self._inbox.get()
                    if isinstance(message, _Handover):
                        yield message.delivery
                        message.sent.set()
                    elif isinstance(message, _Ended):
                        if not _is_change_of_seat(message.error):
                            raise message.error
                        del self._tasks[message.campaign_id]
                        projections, cursors = await self.load_new(message.campaign_id), {message.campaign_id: None}
                    elif not self._service.feed.closed:
                        projections = await self.load_new()
                    # An idle stream must not keep an old snapshot of a campaign alive.
                    del message
            finally:
                for task in self._tasks.values():
                    task.cancel()

    def _start_following(
        self, projections: dict[str, SnapshotProjection], cursors: dict[str, str | None]
    ) -> Iterator[Notice]:
        """Empties `projections`, and yields each campaign's notice before its first event can be sent.

        `cursors` has the campaigns that the client knows of, with None for a cursor that is no longer good.
        """
        yield from [Notice(id, CampaignNotice.LEFT) for id in cursors if id not in projections]
        for id in list(projections):
            projection = projections.pop(id)
            if not cursors.get(id):
                yield Notice(
                    id, CampaignNotice.VIEW_CHANGED if id in cursors else CampaignNotice.JOINED, projection.cursor
                )
            self._tasks[id] = asyncio.create_task(self._forward(projection, cursors.get(id)))

    async def _forward(self, start: SnapshotProjection, cursor: str | None) -> None:
        campaign_id = start.campaign_id
        try:
            async with self._service.feed.replay_slots.slot(self._credentials.token_hash):
                position = await position_after(self._service, start, cursor)
            stream = Stream(self._service, self._credentials, start.caller, position, same_role=True)
            async with aclosing(stream.follow(start, any_event, self._writer)) as deliveries:
                del start
                async for delivery in deliveries:
                    self._inbox.put_nowait(_Handover(delivery, sent := asyncio.Event()))
                    del delivery
                    await sent.wait()
        except Exception as error:
            self._inbox.put_nowait(_Ended(campaign_id, error))


def _is_change_of_seat(error: Exception) -> bool:
    return isinstance(error, Refusal) and error.code in (ErrorCode.NOT_FOUND, ErrorCode.BAD_CURSOR)
