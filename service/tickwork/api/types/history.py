"""Paging through events, for a campaign or a character."""

from datetime import datetime
from typing import Annotated

from tickwork.api.helpers.context import Info
from tickwork.api.helpers.fields import argument
from tickwork.api.helpers.paging import Page
from tickwork.core.read import history
from tickwork.core.read.sessions import Session
from tickwork.views.cursors import cursor_at

FirstEvents = Annotated[int | None, argument("How many from the start, or after `after`; up to 500.")]
LastEvents = Annotated[int | None, argument("How many from the end, or before `before`; up to 500. Not with `first`.")]
Before = Annotated[str | None, argument("End before this cursor.")]
Types = Annotated[list[str] | None, argument("Only events of these types, such as ClockEnded.")]

# What a read of the log adds to the cost of an answer.
READ_COST = 100


async def history_page(
    info: Info,
    id: str,
    *,
    first: int | None,
    after: str | None,
    last: int | None,
    before: str | None,
    subject_id: str | None = None,
    types: list[str] | None = None,
    session: Session | None = None,
    since: datetime | None = None,
) -> Page:
    """One page of the events of the campaign that `id` belongs to. `subject_id` narrows it to a clock or character."""
    info.context.budget.spend(READ_COST)
    projection = info.context.projection(id)
    page = await history.page(
        info.context.service,
        projection,
        subject_id=subject_id,
        types=types,
        session=session,
        since=since,
        first=first,
        after=after,
        last=last,
        before=before,
    )
    return Page(page.events, page.has_previous, page.has_next, lambda event: cursor_at(event.id, projection.audience))
