"""Moving finished things to the archive, in the background, once a campaign in memory holds enough of them.

Things that refer to each other form a bundle, and are archived together.
"""

from functools import partial

from cachebox import LRUCache

from tickwork.core.jobs.work_queue import WorkQueue
from tickwork.core.service import Service
from tickwork.core.write.pipeline import locked
from tickwork.rules.bundles import bundles, count_finished
from tickwork.rules.campaign import Campaign
from tickwork.rules.refusal import not_found
from tickwork.store import archive_rows
from tickwork.time_slices import sliced

# Kept small, so that the campaign's lock is held only briefly.
THINGS_PER_REVISION = 200
CAMPAIGNS_TRACKED = 10_000


class Archiver:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._threshold = service.settings.archive_after
        # For each campaign, how many finished things the last run left, because things in play refer to them.
        self._left_behind: LRUCache[str, int] = LRUCache(CAMPAIGNS_TRACKED)
        self.queue = WorkQueue(self._archive, "Could not archive a campaign's finished things")

    def notice(self, campaign: Campaign) -> None:
        """Queues the campaign if enough of its things have finished since the last run."""
        # Counting finished things costs more, and a small campaign cannot have enough.
        if len(campaign.things) <= self._threshold:
            return
        if count_finished(campaign) >= self._threshold + self._left_behind.get(campaign.id, 0):
            self.queue.add(campaign.id)

    async def _archive(self, campaign_id: str) -> None:
        if snapshot := await self._service.snapshots.at_least(campaign_id, revision=0):
            batches, self._left_behind[campaign_id] = await sliced(self, partial(_plan_batches, snapshot.campaign))
            for ids in batches:
                await self._commit(campaign_id, ids)

    async def _commit(self, campaign_id: str, ids: list[str]) -> None:
        async with locked(self._service, campaign_id, not_found("campaign")) as work:
            # Play has gone on meanwhile, so the bundles are found again.
            commit, campaign = work.commit, work.commit.base.campaign
            await sliced(self, lambda: commit.archive(self._service.database, bundles(campaign, ids)))
            if commit:
                # A new thing is placed last, so a later load must know the positions that only the archive holds.
                await archive_rows.record_highest_position(work.connection, campaign_id, campaign.top)


def _plan_batches(campaign: Campaign) -> tuple[list[list[str]], int]:
    """For each revision to write, one id from each of its bundles. Also how many finished things are in no bundle."""
    batches: list[list[str]] = []
    taken = 0
    for bundle in bundles(campaign):
        if taken >= len(batches) * THINGS_PER_REVISION:
            batches.append([])
        batches[-1].append(bundle[0].id)
        taken += len(bundle)
    return batches, count_finished(campaign) - taken
