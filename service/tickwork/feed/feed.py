"""Keeping every followed campaign's channel up to date with its log, whichever process wrote it."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from tickwork.background import logging_errors
from tickwork.feed.channel import Channel, Ending
from tickwork.feed.fan_out import FanOut, News
from tickwork.feed.notifications import Notifier
from tickwork.feed.seat_watch import SeatWatch
from tickwork.feed.watchlist import Watchlist
from tickwork.rules.refusal import Refusal
from tickwork.rules.sight import AudienceKey
from tickwork.store import campaigns, event_log
from tickwork.store.event_log import Entry
from tickwork.store.postgres.database import Database
from tickwork.store.snapshots import Snapshot, Snapshots
from tickwork.time_slices import FairSemaphore, pace

log = logging.getLogger(__name__)

# Seconds between polls. Even if every notification is lost, a stream that loses its rights ends within a second.
POLL = 0.5
REPLAY_PAGE = 100
# About what it takes to decode a stored event.
EVENT_SECONDS = 0.00002
# Stands for a deleted campaign's revision. It is above any real one, so the campaign is looked up and found missing.
GONE = 2**63 - 1


class Feed:
    def __init__(self, database: Database, snapshots: Snapshots, listen_url: str | None) -> None:
        self._database = database
        self._snapshots = snapshots
        self._notifier = Notifier(listen_url, database, self._heard)
        self._channels: dict[str, Channel] = {}
        self._behind: dict[str, int] = {}
        self._refreshing: dict[str, asyncio.Task[None]] = {}
        self.closed = False
        self.watchlist = Watchlist()
        self.seats = SeatWatch(database)
        # A crowd that reconnects at once queues here, and leaves the other connections to those who tick.
        self.replay_slots = FairSemaphore(3)
        self._catching_up = FairSemaphore(8)

    async def run(self) -> None:
        try:
            await asyncio.gather(self._notifier.run(), self._poll())
        finally:
            for task in self._refreshing.values():
                task.cancel()

    def close(self) -> None:
        """Ends every stream, so that its client resumes elsewhere."""
        self.closed = True
        self.seats.wake_all()
        for channel in self._channels.values():
            channel.end(Ending.SHUTDOWN)

    def prepare(self, snapshot: Snapshot, entries: list[Entry]) -> None:
        """Tells the campaign's subscribers about entries that this process is saving, so that they can render them."""
        if channel := self._channels.get(snapshot.campaign.id):
            channel.fan_out.prepare(News(snapshot, entries))

    def announce(self, snapshot: Snapshot, entries: list[Entry]) -> None:
        """Delivers entries that this process has committed, and notifies other processes."""
        channel = self._channels.get(snapshot.campaign.id)
        if channel and channel.snapshot.revision == snapshot.revision - 1:
            channel.advance(snapshot, entries)
        self.notify(snapshot.campaign.id, snapshot.revision)

    def notify(self, campaign_id: str, revision: int) -> None:
        self._heard(campaign_id, revision)
        self._notifier.notify(campaign_id, revision)

    @contextmanager
    def follow(self, snapshot: Snapshot) -> Iterator[Channel]:
        campaign_id = snapshot.campaign.id
        channel = self._channels.get(campaign_id)
        if channel is None or channel.ending:
            channel = self._channels[campaign_id] = Channel(snapshot, FanOut(partial(self.give_way, campaign_id)))
        if self.closed:
            channel.end(Ending.SHUTDOWN)
        # The campaign may have changed while the follower was being admitted.
        self._heard(campaign_id, max(snapshot.revision, self._snapshots.revision_held(campaign_id)))
        channel.followers += 1
        try:
            yield channel
        finally:
            channel.followers -= 1
            if not channel.followers and self._channels.get(campaign_id) is channel:
                del self._channels[campaign_id]

    async def read_after(self, channel: Channel, audience: AudienceKey, seq: int) -> tuple[Sequence[Entry], int]:
        """The next entries after `seq`, and the position that they lead to, from memory or else the database.

        The caller must filter them: `audience` only saves reading other audiences' entries from the database.
        """
        through = channel.snapshot.last_seq
        if (recent := channel.recent_after(seq)) is not None:
            return recent, through
        campaign_id = channel.snapshot.campaign.id
        await pace(("replay", campaign_id), min(through - seq, REPLAY_PAGE) * EVENT_SECONDS)
        async with self.replay_slots.slot(campaign_id):
            page = await event_log.read(
                self._database, campaign_id, audience, after=seq, through=through, limit=REPLAY_PAGE
            )
        return page, page[-1].seq if len(page) == REPLAY_PAGE else through

    async def give_way(self, campaign_id: str) -> None:
        """Lets others run during fan-out or a replay. Only a few resume in each round, so that rounds stay short."""
        async with self._catching_up.slot(campaign_id):
            await asyncio.sleep(0)

    def _heard(self, campaign_id: str, revision: int) -> None:
        self.watchlist.notice(campaign_id)
        self._snapshots.notice(campaign_id, revision)
        channel = self._channels.get(campaign_id)
        if channel and revision > channel.snapshot.revision:
            self._behind[campaign_id] = max(revision, self._behind.get(campaign_id, 0))
            if campaign_id not in self._refreshing:
                self._refreshing[campaign_id] = asyncio.create_task(self._refresh(campaign_id))

    async def _refresh(self, campaign_id: str) -> None:
        try:
            while (revision := self._behind.pop(campaign_id, 0)) and (channel := self._channels.get(campaign_id)):
                # Where the database is away, the poll tries again.
                with suppress(Refusal):
                    await self._catch_up(channel, revision)
        finally:
            del self._refreshing[campaign_id]

    async def _catch_up(self, channel: Channel, revision: int) -> None:
        held = channel.snapshot
        snapshot = await self._snapshots.at_least(held.campaign.id, revision)
        if snapshot is None:
            channel.end(Ending.DELETED)
        elif snapshot.restored_at != held.restored_at:
            channel.end(Ending.RESTORED)
        else:
            after = max(held.last_seq, snapshot.last_seq - REPLAY_PAGE)
            entries = await event_log.read(
                self._database, held.campaign.id, None, after=after, through=snapshot.last_seq
            )
            channel.advance(snapshot, entries)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            for channel in self._channels.values():
                channel.age()
            with logging_errors(log, "Could not poll the followed campaigns"):
                if held := {id: channel.snapshot.revision for id, channel in self._channels.items()}:
                    for id, revision in (await campaigns.moved(self._database, held)).items():
                        self._heard(id, GONE if revision is None else revision)
                await self.seats.poll()
