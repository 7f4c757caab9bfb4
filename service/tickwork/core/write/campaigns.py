"""Founding a campaign, and deleting one."""

from tickwork.core.credentials import Credentials, is_borrowed
from tickwork.core.read import queries
from tickwork.core.read.queries import require_own_login
from tickwork.core.service import Service
from tickwork.core.write.action import Action, Outcome, Target
from tickwork.core.write.pipeline import founding, locked_by_member
from tickwork.feed.feed import GONE
from tickwork.rules import ids
from tickwork.rules.moves import external_ids
from tickwork.rules.refusal import conflict
from tickwork.store import campaigns, ended_access
from tickwork.store.postgres.database import Fetcher

# Seconds: a long history takes a while to delete.
DELETE_TIMEOUT = 60.0


async def found(service: Service, action: Action[str]) -> list[Outcome[str]]:
    claim = action.credentials.claim(await require_own_login(service, action.credentials, "create campaigns"))
    async with founding(service, claim, ids.new(ids.CAMPAIGN), action.idempotency_key) as (work, actor):
        if not actor.earlier:
            await _require_free_external_ids(work.connection, claim.user_id, action)
        return await work.run(action, actor)


async def with_free_external_ids(service: Service, action: Action[str]) -> Action[str]:
    """Refuses an edit that gives a campaign an external id of another campaign that the user runs.

    A scoped token skips the check, since a refusal would tell it about its owner's other campaigns.
    """
    if action.moves[0].input.get("external_ids"):
        token = await queries.authenticate(service, action.credentials)
        if not is_borrowed(action.credentials, token):
            await _require_free_external_ids(service.database, token.user_id, action)
    return action


async def delete(service: Service, credentials: Credentials, campaign_id: str) -> Outcome[str]:
    await queries.require_projection(service, credentials, campaign_id)
    await require_own_login(service, credentials, "delete a campaign")
    async with locked_by_member(service, credentials, Target(campaign_id), time_limit=DELETE_TIMEOUT) as (work, actor):
        actor.caller.require_gm("delete the campaign")
        await ended_access.remember_seats(work.connection, campaign_id)
        await campaigns.erase(work.connection, campaign_id)
    service.feed.notify(campaign_id, GONE)
    return Outcome(campaign_id, None, campaign_id, [])


async def _require_free_external_ids(fetcher: Fetcher, user_id: str, action: Action[str]) -> None:
    """Refuses an external id that names another campaign of this GM, since bots find campaigns by these ids."""
    if wanted := external_ids.checked(action.moves[0].input.get("external_ids")):
        taken = await campaigns.external_ids_of_gm(fetcher, user_id, wanted, but=action.target.id)
        if name := next((name for name in wanted if name in taken), None):
            raise conflict(f"The external id {name!r} already names another of your campaigns.", external_ids.FIELD)
