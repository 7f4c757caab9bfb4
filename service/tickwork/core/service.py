"""The parts that one process needs to serve any campaign. It shares only PostgreSQL with the others."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial

from cachebox import TTLCache

from tickwork.background import running
from tickwork.core.coalescer import GATHER_ROUNDS, Coalescer
from tickwork.core.limits.quotas import Quotas
from tickwork.core.limits.storage import Storage
from tickwork.core.recent_tokens import RecentTokens
from tickwork.core.write.campaign_queues import CampaignQueues
from tickwork.feed.feed import Feed
from tickwork.pictures import PictureCache
from tickwork.rules.dice import Dice, fair_dice
from tickwork.settings import Settings
from tickwork.store.authentication import Authentication, AuthRequest, authenticate
from tickwork.store.commit import PendingCommit, try_saving
from tickwork.store.postgres.database import Database, open_database
from tickwork.store.postgres.readiness import Readiness
from tickwork.store.signing_keys import SigningKey
from tickwork.store.snapshots import Snapshots


class Service:
    def __init__(self, settings: Settings, database: Database, listen_url: str | None) -> None:
        self.settings = settings
        self.database = database
        # Signs the links to pictures. The key for Web Push is derived from it.
        self.signing_key = SigningKey("pictures")
        self.snapshots = Snapshots(database, settings.cache_size, on_load=self.signing_key.read)
        self.feed = Feed(database, self.snapshots, listen_url)
        self.queues = CampaignQueues()
        self.quotas = Quotas(settings)
        self.storage = Storage(settings, self.quotas)
        self.recent_tokens = RecentTokens(database)
        self.readiness = Readiness(database)
        self.pictures = PictureCache()
        self.dice: Dice = fair_dice
        # Large commits queue here to be saved, which leaves the other connections to small ones.
        self.large_saves = asyncio.Semaphore(2)
        # Campaigns that another process is writing at this moment, so that a save without the lock would be wasted.
        self.contended: TTLCache[str, bool] = TTLCache(1_000, global_ttl=0.05)
        self.authenticate = Coalescer(self._authenticate, gather=GATHER_ROUNDS)
        self.catch_up = Coalescer(self._catch_up)
        self.save: Coalescer[PendingCommit, bool] = Coalescer(partial(try_saving, database))

    @staticmethod
    def now() -> datetime:
        return datetime.now(UTC)

    def publish(self, commit: PendingCommit) -> None:
        """Caches a commit's snapshot, sends its events and runs its callbacks. Call it once the commit is durable."""
        if commit:
            self.snapshots.keep(commit.snapshot)
            self.feed.announce(commit.snapshot, commit.entries)
            for callback in commit.on_commit:
                callback()

    async def _authenticate(self, requests: list[AuthRequest]) -> list[Authentication]:
        found = await authenticate(self.database, requests)
        tokens = {asked.token_hash: one.token for asked, one in zip(requests, found, strict=True)}
        self.recent_tokens.record(tokens)
        self.quotas.learn(tokens, self.now())
        return found

    async def _catch_up(self, revisions: list[tuple[str, int]]) -> list[None]:
        """Brings each campaign that is in memory up to a revision."""
        await self.snapshots.each_at_least(dict(revisions))
        return [None] * len(revisions)


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Service]:
    assert settings.database_url, "the command line supplies the private cluster's"
    url, direct_url = settings.database_url, settings.database_direct_url
    async with open_database(
        url, size=settings.database_pool_size, pooled=bool(direct_url), idle_timeout=settings.database_idle_timeout
    ) as database:
        service = Service(settings, database, direct_url if database.pooled else url)
        await service.signing_key.read(database)
        async with running(service.feed.run()):
            try:
                yield service
            finally:
                await service.queues.drain()
