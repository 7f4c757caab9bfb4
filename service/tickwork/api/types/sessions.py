"""Game sessions, and what happened in each."""

from datetime import datetime

import strawberry

from tickwork.api.helpers import refs
from tickwork.api.helpers.context import Info
from tickwork.api.helpers.fields import field, resolver
from tickwork.api.helpers.paging import After
from tickwork.api.types.history import Before, FirstEvents, LastEvents, Types, history_page
from tickwork.core.read import sessions


@strawberry.type(description="One game session. A session whose start was undone is not listed.")
class Session:
    number: int = field("The session's number, which is higher than that of every earlier session.")
    started_at: datetime = field("When it started.")
    ended_at: datetime | None = field("When it was ended, or the next one started; null while it runs.")

    @resolver(
        "The session's recap: the events that the caller may see from its start to its end, leaving out undone "
        "actions and the undos themselves. Oldest first; the first 100 by default.",
        cacheable=True,
    )
    @staticmethod
    async def events(
        root: sessions.Session,
        info: Info,
        types: Types = None,
        first: FirstEvents = None,
        after: After = None,
        last: LastEvents = None,
        before: Before = None,
    ) -> refs.EventPage:
        return await history_page(
            info, root.id, session=root, types=types, first=first, after=after, last=last, before=before
        )
