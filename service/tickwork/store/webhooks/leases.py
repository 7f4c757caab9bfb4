"""Leases, by which one server at a time delivers a webhook. Each step is one statement, on the database's clock."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from typing import NamedTuple

import asyncpg
from sqlalchemy import ARRAY, Integer, Interval, Text, Update, any_, bindparam, case, func, select, tuple_, update

from tickwork.store.postgres import schema_version
from tickwork.store.postgres.database import Fetcher, Statement
from tickwork.store.tables import campaigns, members, webhooks
from tickwork.store.webhooks.records import COLUMNS, IS_BOARD, IS_THIS_WEBHOOK, NEEDS_REDRAW, Webhook, key, webhook_of


class Waiting(NamedTuple):
    """A webhook that is due and that no server holds, with its owner's user."""

    user_id: str
    campaign_id: str
    id: str


class Lease(NamedTuple):
    """A webhook and its campaign, as they stood when the lease was taken or renewed."""

    id: str
    webhook: Webhook
    revision: int
    # Later events are not sent under this lease, since the webhook may have been edited or deleted before them.
    last_seq: int
    # Whether the webhook is on, has events to deliver, and is not backing off.
    due: bool


_BEHIND = webhooks.c.disabled_reason.is_(None) & (webhooks.c.position < campaigns.c.last_seq)
_DUE = _BEHIND & (webhooks.c.due_at <= func.now())
_FREE = _DUE & (webhooks.c.leased_until <= func.now()) & schema_version.IS_CURRENT
_IN_CAMPAIGNS = webhooks.c.campaign_id == any_(bindparam("campaign_ids", type_=ARRAY(Text)))
_HELD = IS_THIS_WEBHOOK & (webhooks.c.lease == bindparam("held"))
_LATER = func.now() + bindparam("pause", type_=Interval)


def _leasing(statement: Update) -> Statement:
    return Statement(
        statement.where(campaigns.c.id == webhooks.c.campaign_id)
        .values(leased_until=func.now() + bindparam("lease_duration", type_=Interval))
        .returning(*COLUMNS, webhooks.c.lease, campaigns.c.revision, campaigns.c.last_seq, _DUE.label("due"))
    )


@cache
def _waiting(everywhere: bool) -> Statement:
    owner = (members.c.campaign_id == webhooks.c.campaign_id) & (members.c.id == webhooks.c.owner_id)
    # A campaign's members count as one user, so that a big table cannot take every slot.
    # A webhook whose owner has left has no user, and only waits to be switched off.
    user_id = case(
        (webhooks.c.member_id.is_not(None), webhooks.c.campaign_id),
        else_=func.coalesce(members.c.user_id, webhooks.c.owner_id),
    )
    turn = func.row_number().over(partition_by=user_id, order_by=webhooks.c.leased_until)
    line = (
        select(user_id, webhooks.c.campaign_id, webhooks.c.id)
        .select_from(webhooks.join(campaigns).outerjoin(members, owner))
        .where(_FREE)
        .order_by(turn, webhooks.c.leased_until)
        .limit(bindparam("most", type_=Integer))
    )
    return Statement(line if everywhere else line.where(_IN_CAMPAIGNS))


def _claim_statement() -> Statement:
    free = (
        select(webhooks.c.campaign_id, webhooks.c.id)
        .join(campaigns)
        .where(_FREE, _IN_CAMPAIGNS, webhooks.c.id == any_(bindparam("ids", type_=ARRAY(Text))))
        .with_for_update(of=webhooks, key_share=True, skip_locked=True)
    )
    chosen = tuple_(webhooks.c.campaign_id, webhooks.c.id).in_(select(free.cte("free")))
    return _leasing(update(webhooks).where(chosen).values(lease=bindparam("held")))


_CLAIM = _claim_statement()
_ADVANCING = (
    update(webhooks)
    .where(_HELD)
    .values(
        # A GM may have skipped the backlog meanwhile.
        position=func.greatest(webhooks.c.position, bindparam("through")),
        failures=0,
        failing_since=None,
        due_at=_LATER,
    )
)
# During the call, a GM may have made the webhook a live board, or moved its board. That board must still be posted.
_ADVANCE = _leasing(_ADVANCING.where(webhooks.c.position != NEEDS_REDRAW))
_ADVANCE_BOARD = _leasing(
    _ADVANCING.where(IS_BOARD, webhooks.c.url == bindparam("called")).values(board_message_id=bindparam("message"))
)
# A failure at the old URL does not count against a new URL that was set during the call.
_FAIL = Statement(
    update(webhooks)
    .where(_HELD, webhooks.c.url == bindparam("called"), webhooks.c.disabled_reason.is_(None))
    .values(
        failures=webhooks.c.failures + 1,
        failing_since=func.coalesce(webhooks.c.failing_since, func.now()),
        due_at=_LATER,
        disabled_reason=bindparam("reason"),
    )
)
_RELEASE = Statement(update(webhooks).where(_HELD).values(lease=None, leased_until=func.now()))
_NEXT_DUE = Statement(
    select(func.min(func.greatest(webhooks.c.due_at, webhooks.c.leased_until)) - func.now())
    .join_from(webhooks, campaigns)
    .where(_BEHIND)
)


async def waiting(fetcher: Fetcher, campaign_ids: set[str] | None, most: int) -> list[Waiting]:
    """The due webhooks: each user's longest waiting, then each user's second, and so on. None means all campaigns."""
    rows = await fetcher.fetch(_waiting(campaign_ids is None), campaign_ids=list(campaign_ids or ()), most=most)
    return [Waiting(*row) for row in rows]


async def claim(fetcher: Fetcher, chosen: Sequence[Waiting], lease_duration: timedelta) -> list[Lease]:
    """Leases the chosen webhooks, except those that another server has taken meanwhile."""
    if not chosen:
        return []
    campaign_ids, ids = list({one.campaign_id for one in chosen}), [one.id for one in chosen]
    rows = await fetcher.fetch(
        _CLAIM, campaign_ids=campaign_ids, ids=ids, held=secrets.token_hex(8), lease_duration=lease_duration
    )
    return [_lease_of(row) for row in rows]


async def seconds_until_due(fetcher: Fetcher) -> float | None:
    """Seconds until the next webhook with undelivered events can be tried. None if there is no such webhook."""
    ((wait,),) = await fetcher.fetch(_NEXT_DUE)
    return None if wait is None else float(wait.total_seconds())


async def advance(
    fetcher: Fetcher, lease: Lease, through: int, pause: timedelta, lease_duration: timedelta
) -> Lease | None:
    """Stores the new position and renews the lease. None if the lease is lost or the webhook deleted."""
    rows = await fetcher.fetch(
        _ADVANCE, **key(lease.webhook), held=lease.id, through=through, pause=pause, lease_duration=lease_duration
    )
    return _lease_of(rows[0]) if rows else None


async def advance_board(
    fetcher: Fetcher, lease: Lease, through: int, message_id: str | None, pause: timedelta, lease_duration: timedelta
) -> Lease | None:
    """Like `advance`, and also stores the id of the message to edit next."""
    given = {
        "called": lease.webhook.url,
        "through": through,
        "message": message_id,
        "pause": pause,
        "lease_duration": lease_duration,
    }
    rows = await fetcher.fetch(_ADVANCE_BOARD, **key(lease.webhook), held=lease.id, **given)
    return _lease_of(rows[0]) if rows else None


async def fail(fetcher: Fetcher, lease: Lease, pause: timedelta, reason: str | None) -> None:
    """Counts a failure. With a `reason`, it also switches the webhook off."""
    webhook = lease.webhook
    await fetcher.fetch(_FAIL, **key(webhook), held=lease.id, called=webhook.url, pause=pause, reason=reason)


async def release(fetcher: Fetcher, lease: Lease) -> None:
    await fetcher.fetch(_RELEASE, **key(lease.webhook), held=lease.id)


def _lease_of(row: asyncpg.Record) -> Lease:
    return Lease(row["lease"], webhook_of(row), row["revision"], row["last_seq"], row["due"])
