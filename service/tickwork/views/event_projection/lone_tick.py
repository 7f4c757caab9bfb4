"""A shortcut for the commonest move: a tick that sets nothing off, on a clock that is shared with nobody.

Only its progress changes, so whoever it is open to is told, and no views need comparing.
"""

from tickwork.rules.draft import Draft
from tickwork.rules.facts import Ticked
from tickwork.rules.sight import Audience
from tickwork.rules.things import Clock
from tickwork.views.audiences import Recipients
from tickwork.views.clock import view_clock
from tickwork.views.event_projection.clocks import ticked
from tickwork.views.events import Event


def lone_tick(draft: Draft) -> list[tuple[Event, Recipients]]:
    """Its event, with the clock's versions raised. Any other move is left alone, and has none."""
    if len(draft.facts) != 1 or not isinstance(tick := draft.facts[0], Ticked) or tick.before == tick.after:
        return []
    if len(changes := draft.changes) != 1 or tick.clock_id not in changes:
        return []
    before, after = changes[tick.clock_id]
    if not isinstance(before, Clock) or before.shared_with_ids or before.but(filled=tick.after.filled) != after:
        return []
    for_table = before.open_to_table
    draft.put(after.but(gm_version=before.gm_version + 1, table_version=before.table_version + for_table))
    view = view_clock(before, Audience.TABLE if for_table else Audience.GM)
    return [(ticked(view, tick), Recipients(for_gm=True, for_table=for_table))]
