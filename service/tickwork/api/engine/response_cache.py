"""A cache of queries' answers, each valid while its campaign's revision stands. Authentication reads that too."""

from collections.abc import Hashable

import msgspec
from cachebox import FIFOCache
from strawberry.types import ExecutionResult

from tickwork.api.engine.documents import Operation
from tickwork.api.engine.execution import LargeResult, Variables, run
from tickwork.api.engine.render_cache import RenderCache
from tickwork.api.helpers.context import Context
from tickwork.rules.refusal import Refusal

# Bytes. Keys are not weighed, so they must be small.
LONGEST_KEY = 400
# Bytes of cache for each question that is remembered.
BYTES_A_QUESTION = 2_000


class ResponseCache:
    def __init__(self, capacity: int) -> None:
        self._texts = RenderCache(capacity)
        # The one campaign that each question turned out to read.
        self._campaigns: FIFOCache[Hashable, str] = FIFOCache(capacity // BYTES_A_QUESTION + 1)

    async def answer(self, operation: Operation, variables: Variables, context: Context) -> ExecutionResult:
        """Its `data` may be JSON text already, in a `msgspec.Raw`."""
        asked = msgspec.json.encode((variables, context.client.base_url))
        question = (operation.serial, asked)
        if campaign_id := self._campaigns.get(question):
            try:
                projection = await context.read(campaign_id)
            except Refusal:
                # The context remembers it, and the field reports it.
                projection = None
            if projection and (kept := self._texts.get(question, projection)):
                return kept
        result = await run(operation, variables, context)
        projection = context.only_projection()
        if result.errors or projection is None or len(asked) > LONGEST_KEY or isinstance(result, LargeResult):
            return result
        self._campaigns[question] = projection.campaign_id
        return self._texts.keep(question, projection, result.data)
