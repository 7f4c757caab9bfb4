"""What a member has not read yet, and moving their read mark.

A mark is private: it is no event, and no step of undo.
"""

from collections.abc import Iterable

from tickwork.core.credentials import Credentials
from tickwork.core.read import history, queries
from tickwork.core.read.snapshot_projection import SnapshotProjection
from tickwork.core.service import Service
from tickwork.core.write.action import Outcome
from tickwork.rules.permissions import Permission
from tickwork.rules.refusal import forbidden
from tickwork.store import read_marks
from tickwork.store.read_marks import LogReader, ReadState


async def states(service: Service, projections: Iterable[SnapshotProjection]) -> dict[str, ReadState]:
    """The caller's read state in each campaign, by campaign id."""
    readers = [
        LogReader(one.campaign_id, one.caller.member.id, one.audience, one.snapshot.last_seq) for one in projections
    ]
    return await read_marks.states(service.database, readers)


async def mark_read(service: Service, credentials: Credentials, campaign_id: str, cursor: str) -> Outcome[str]:
    projection = await queries.require_projection(service, credentials, campaign_id)
    caller = projection.caller
    caller.require_permission(Permission.PLAY)
    if caller.spectator_token or caller.acted_by:
        raise forbidden("A read mark is the member's own. A spectator's token or `Tickwork-Act-As` cannot move it.")
    seq = await history.position(service, projection, cursor, "cursor")
    await read_marks.move_forward(service.database, campaign_id, caller.member.id, seq)
    return Outcome(campaign_id, projection, campaign_id, [])
