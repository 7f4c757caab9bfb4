"""Paging through events, for a campaign or a character."""

from typing import Annotated, Any

from tickwork.api.helpers.context import Info
from tickwork.api.helpers.fields import argument
from tickwork.api.helpers.paging import Page
from tickwork.core.read import history
from tickwork.views.cursors import cursor_at

FirstEvents = Annotated[int | None, argument("How many from the start, or after `after`; up to 500.")]
LastEvents = Annotated[int | None, argument("How many from the end, or before `before`; up to 500. Not with `first`.")]
Before = Annotated[str | None, argument("End before this cursor.")]
Types = Annotated[list[str] | None, argument("Only events of these types, such as ClockEnded.")]

# What a read of the log adds to the cost of an answer.
READ_COST = 100


async def history_page(info: Info, id: str, **asked: Any) -> Page:
    """One page of the events of the campaign that `id` belongs to. `asked` holds the arguments of `history.page`."""
    info.context.budget.spend(READ_COST)
    projection = info.context.projection(id)
    page = await history.page(info.context.service, projection, **asked)
    return Page(*page, cursor=lambda event: cursor_at(event.id, projection.audience))
