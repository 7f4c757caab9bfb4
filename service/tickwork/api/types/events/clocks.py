"""The events of clocks."""

import strawberry

from tickwork.api.helpers import refs
from tickwork.api.helpers.fields import field, link
from tickwork.api.types.clocks import Progress
from tickwork.api.types.events.event import Event
from tickwork.rules.facts import TickCause

REASON = "The reason that the caller gave, if any."


@strawberry.type(description="One roll of a pool.")
class PoolRoll:
    faces: list[int] = field("What each die showed.")
    dropped: int = field("How many showed 3 or less.")
    supplied: bool = field("Whether the caller gave the faces. Otherwise the server rolled.")


@strawberry.interface(
    description="An event about one clock. To keep a copy of the board current, store the `clock` of each such event."
)
class ClockEvent(Event):
    clock_id: strawberry.ID = field("The clock's id.")
    clock_name: str = field("Its name then.")
    clock: refs.Clock | None = link("clock_id", "The clock as it is now; null where it has left the caller's view.")


@strawberry.type(
    description="A clock came into the caller's view: created or, for the table, started or no longer secret."
)
class ClockAdded(ClockEvent):
    after_clock_id: strawberry.ID | None = field(
        "The clock goes right after this one on the board. Null means that it goes first."
    )


@strawberry.type(
    description="A clock was ticked. An action gives one such event for each clock, however many ticks it made. The "
    "table gets it for OPEN clocks."
)
class ClockTicked(ClockEvent):
    cause: TickCause = field("What ticked it.")
    before: Progress = field("Its progress before.")
    after: Progress = field("Its progress after; for a repeating clock, before it emptied.")
    rolls: list[PoolRoll] = field("A pool's rolls. Empty for a track and for a push.")
    reason: str | None = field(REASON)


@strawberry.type(description="A clock was edited, restored, started, discarded, revealed or reset.")
class ClockChanged(ClockEvent):
    previous: Progress | None = field("Its progress before, if the caller could see it.")
    current: Progress | None = field("Its progress after, if the caller could see it.")
    reason: str | None = field(REASON)
    fields: list[str] | None = field(
        "The fields of Clock that changed in the caller's view, apart from changes that the action's other events "
        "report. Null for events stored before this field existed."
    )


@strawberry.type(description="The GM gave a hint about a clock.")
class ClockHinted(ClockEvent):
    text: str = field("The hint.")


@strawberry.type(description="A clock's last box was marked, its last die dropped, or a GM ended it.")
class ClockEnded(ClockEvent):
    outcome: str | None = field("What happens. Null for the table where the clock stayed HIDDEN.")
    reason: str | None = field(REASON)


@strawberry.type(
    description="A clock left the caller's view. The event is the same whether the clock was deleted or made secret."
)
class ClockRemoved(ClockEvent):
    pass


@strawberry.type(description="A clock was moved, or came back to the board.")
class ClocksReordered(Event):
    clock_ids: list[strawberry.ID] = field(
        "The new order of the clocks that the caller sees and that are not discarded."
    )
