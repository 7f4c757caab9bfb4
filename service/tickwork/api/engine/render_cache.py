"""A cache of rendered JSON, for all who ask the same of the same revision and see the same."""

from collections.abc import Hashable
from typing import Any, Self, cast

import msgspec
from cachebox import LRUCache
from msgspec import Struct
from strawberry.types import ExecutionResult

from tickwork.actions.snapshot_projection import SnapshotProjection

# Bytes that an entry's key and bookkeeping take.
OVERHEAD = 800


class Viewpoint(Struct, frozen=True):
    """Where a caller's texts are kept."""

    revision: int
    shared: Hashable
    personal: Hashable

    @classmethod
    def of(cls, projection: SnapshotProjection) -> Self:
        caller = projection.caller
        return cls(projection.revision, projection.cache_key, (projection.audience, caller.member.id, caller.role))


class _Entry(Struct, frozen=True):
    revision: int
    # None where it differs from member to member, and is kept under a key for each.
    result: ExecutionResult | None
    size: int = OVERHEAD


class RenderCache:
    def __init__(self, capacity: int) -> None:
        self._entries: LRUCache[Hashable, _Entry] = LRUCache(capacity, getsizeof=lambda _, entry: entry.size)

    def get(self, question: Hashable, viewpoint: Viewpoint) -> ExecutionResult | None:
        kept = self._entries.get((question, viewpoint.shared))
        if kept and not kept.result:
            kept = self._entries.get((question, None, viewpoint.personal))
        return kept.result if kept and kept.revision == viewpoint.revision else None

    def keep(self, question: Hashable, viewpoint: Viewpoint, data: object, *, personal: bool) -> ExecutionResult:
        text = msgspec.json.encode(data)
        result = ExecutionResult(data=cast(Any, msgspec.Raw(text)), errors=None)
        entry = _Entry(viewpoint.revision, result, len(text) + OVERHEAD)
        if entry.size <= self._entries.maxsize // 4:
            self._entries[question, viewpoint.shared] = _Entry(viewpoint.revision, None) if personal else entry
            if personal:
                self._entries[question, None, viewpoint.personal] = entry
        return result
