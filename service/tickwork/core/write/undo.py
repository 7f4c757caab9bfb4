"""Taking back the newest action, from its stored before-images."""

from datetime import datetime
from functools import partial, reduce
from itertools import takewhile
from typing import NamedTuple

from tickwork.core.read.snapshot_projection import SnapshotProjection
from tickwork.core.service import Service
from tickwork.core.write.action import Action, Outcome
from tickwork.core.write.pipeline import Transaction, locked_by_member
from tickwork.rules.moves import undoing
from tickwork.rules.permissions import Permission
from tickwork.rules.refusal import against_rules, conflict, forbidden
from tickwork.rules.sight import Audience
from tickwork.store import event_log, undo_steps
from tickwork.store.postgres.database import Fetcher
from tickwork.store.snapshots import Snapshot
from tickwork.views.audiences import Recipients
from tickwork.views.events import Event, with_action_ends


class Undoable(NamedTuple):
    """The action that an undo would take back."""

    action_id: str
    mutation: str
    actor_name: str
    at: datetime
    events: list[Event]

    @property
    def summary(self) -> str:
        """The summary of the first event about the mutation's own noun. A side effect's event may come earlier."""
        noun = "".join(takewhile(str.islower, self.mutation)).title()
        first = min(
            self.events, key=lambda one: (one.bookkeeping, not type(one).__name__.startswith(noun)), default=None
        )
        return first.summary if first else f"A {self.mutation} that changed nothing in sight."


async def undoable(service: Service, projection: SnapshotProjection) -> Undoable | None:
    if projection.caller.audience is not Audience.GM:
        return None
    step = await undo_steps.newest(service.database, projection.snapshot)
    if step is None:
        return None
    described = await _describe(service.database, projection.snapshot, step)
    projection.expect(described.events)
    return described


async def take_back(service: Service, action: Action[str]) -> list[Outcome[str]]:
    """Undoes the campaign's newest action. Refuses if the input's `action_id` names another action."""
    async with locked_by_member(service, action.credentials, action.target, action.idempotency_key) as (work, actor):
        if actor.earlier:
            return await work.run(action, actor)
        actor.caller.require_gm("undo an action")
        actor.caller.require_permission(action.moves[0].permission)
        step = await _pop_step(work, action.moves[0].input.get("action_id"))
        if step.token_id != actor.caller.token_id and not actor.caller.permission.includes(Permission.PREPARE):
            raise forbidden("Undoing an action that another token made needs the permission PREPARE.")
        summary = (await _describe(work.connection, work.commit.base, step)).summary
        rule = partial(
            undoing.undo,
            before=step.before,
            action_id=step.action_id,
            summary=summary,
            metadata_keys=step.metadata_keys,
            outlined=set(step.outlined),
        )
        (outcome,) = await work.run(action.with_move(rule=rule), actor)
        saw_undo = reduce(Recipients.union, (entry.recipients for entry in work.commit.entries))
        await event_log.mark_undone(work.connection, outcome.id, saw_undo, after=step.after_seq, through=step.last_seq)
    return [outcome]


async def _pop_step(work: Transaction, action_id: str | None) -> undo_steps.UndoStep:
    step = await undo_steps.newest(work.connection, work.commit.snapshot)
    if action_id is not None and (step is None or step.action_id != action_id):
        raise conflict("That is not the action that would be undone. Read `undoable` again.", "actionId")
    if step is None:
        raise against_rules("NOTHING_TO_UNDO", "There is no action left to undo.")
    work.commit.pop_undo_step()
    return step


async def _describe(fetcher: Fetcher, snapshot: Snapshot, step: undo_steps.UndoStep) -> Undoable:
    entries = await event_log.read(
        fetcher, snapshot.campaign.id, Audience.GM, after=step.after_seq, through=step.last_seq
    )
    return Undoable(
        step.action_id, step.mutation, step.actor_name, step.at, with_action_ends([entry.event for entry in entries])
    )
