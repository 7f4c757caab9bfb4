"""Subscriptions. Each has its own stream, but an event is rendered once for all who ask and see the same."""

from collections.abc import AsyncGenerator, Callable, Hashable, Iterable
from functools import partial
from inspect import isawaitable
from typing import NamedTuple, cast

import graphql
import msgspec
from strawberry.types import ExecutionResult

from tickwork.api.engine import bounds
from tickwork.api.engine.documents import Operation
from tickwork.api.engine.errors import RequestError, presented
from tickwork.api.engine.execution import LargeResult, Variables, answer, executor, planner_of
from tickwork.api.engine.held_documents import holding
from tickwork.api.engine.render_cache import RenderCache, viewpoint_of
from tickwork.api.helpers.context import Client, Context
from tickwork.core.read.my_events import Notice
from tickwork.core.read.subscriptions import Delivery, ServerStopping
from tickwork.rules.refusal import Refusal
from tickwork.store.postgres.pool_shares import work_for
from tickwork.time_slices import at_once, sliced

# Subscribers get an event at about the same time, so only the latest are worth keeping.
CACHED_BYTES = 4 * 2**20
# An event of this cost is charged to its subscriber, and is rendered in their own time slices and not by fan-out.
COSTLY_EVENT = 2_000

# Sends a result with no wait, or returns False where the client is not ready for it.
SendNow = Callable[[ExecutionResult], bool]


class Streamed(NamedTuple):
    """One item of a stream of results."""

    # None for the first item of a resumable stream, which only says where the stream starts.
    result: ExecutionResult | None
    # The cursor from which a client resumes after this item.
    cursor: str | None = None


class Renderer:
    """Renders one subscriber's events, into a cache that all subscribers share."""

    __slots__ = ("_client", "_is_costly", "_operation", "_prepared", "_question", "_send_now", "_texts", "_variables")

    def __init__(
        self, operation: Operation, variables: Variables, client: Client, texts: RenderCache, send_now: SendNow | None
    ) -> None:
        self._operation, self._variables, self._client, self._texts = operation, variables, client, texts
        self._send_now = send_now
        self._prepared: dict[Hashable, ExecutionResult] = {}
        # Whether the last event that it rendered was costly, as the next will probably be too.
        self._is_costly = False
        shaping = {name: value for name, value in (variables or {}).items() if name in operation.shaping_variables}
        self._question = (operation.digest, client.base_url, msgspec.json.encode(shaping, order="sorted"))

    async def stream(
        self, items: AsyncGenerator[Delivery | Notice, None], first_cursor: str | None
    ) -> AsyncGenerator[Streamed, None]:
        """Renders in the subscriber's own task and time slices. Only a resumable stream has a `first_cursor`."""
        try:
            with holding(self._client.user, self._operation):
                if first_cursor:
                    yield Streamed(None, first_cursor)
                async for item in items:
                    self._prepared.clear()
                    cursor = item.cursor if first_cursor else None
                    result = await self._render_in_slices(item)
                    # An idle stream must not keep an old snapshot of the campaign alive.
                    del item
                    yield Streamed(result, cursor)
        except ServerStopping:
            raise
        except Exception as error:
            yield Streamed(ExecutionResult(data=None, errors=[presented(error, self._client.request_id)]))
        finally:
            await items.aclose()

    def prepare(self, deliveries: Iterable[Delivery]) -> None:
        self._prepared = {}
        for delivery in deliveries:
            result = self._cached(delivery)
            if result is None and not self._is_costly:
                context = Context(self._client)
                result = at_once(self._client.user, partial(self._render, delivery, context), context.budget.spend)
            if result is None or isinstance(result, LargeResult):
                return
            self._prepared[delivery.key, delivery.revision] = result

    def send(self, delivery: Delivery) -> bool:
        result = self._prepared.pop((delivery.key, delivery.revision), None) or self._cached(delivery)
        return result is not None and self._send_now is not None and self._send_now(result)

    def _cached(self, delivery: Delivery) -> ExecutionResult | None:
        return self._texts.get((self._question, delivery.key), viewpoint_of(delivery.project()))

    async def _render_in_slices(self, item: Delivery | Notice) -> ExecutionResult:
        user, context = self._client.user, Context(self._client)
        if isinstance(item, Notice):
            return await sliced(user, partial(answer, self._operation, self._variables, context, item))
        work_for(user)
        # Another subscriber may render the same text while this one waits for its turn.
        return self._cached(item) or await sliced(
            user, lambda: self._cached(item) or self._render(item, context), context.budget.spend
        )

    def _render(self, delivery: Delivery, context: Context) -> ExecutionResult:
        meter, projection = self._client.meter, context.hold(delivery.project())
        if meter and self._is_costly:
            meter.require_room_for_events()
        try:
            result = answer(self._operation, self._variables, context, delivery.event)
        finally:
            self._is_costly = context.budget.spent >= COSTLY_EVENT
            if meter and self._is_costly:
                meter.charge_for_event(context.budget.spent)
        if result.errors or context.volatile or isinstance(result, LargeResult):
            return result
        return self._texts.keep((self._question, delivery.key), projection, result.data)


async def subscribe(
    operation: Operation,
    variables: Variables,
    client: Client,
    texts: RenderCache,
    send_now: SendNow | None,
    resumable: bool,
) -> AsyncGenerator[Streamed, None]:
    renderer, context = Renderer(operation, variables, client, texts, send_now), Context(client)
    context.resumable = resumable
    # An unplanned selection may wait for the database, so fan-out's loop would only start it and give up.
    if send_now and planner_of(operation).whole:
        context.sender = renderer
    # The executor has its own copy of the variables, so the stream can let go of `myEvents`' list of cursors.
    with executor(operation, variables, context) as opening:
        for name, value in (held := variables or {}).items():
            if isinstance(value, list) and name not in operation.shaping_variables:
                held[name] = []
        try:
            bounds.check_held(held)
        except Refusal as refusal:
            raise RequestError.refused(refusal) from None
        source = graphql.create_source_event_stream(opening)
        opened = await source if isawaitable(source) else source
    if isinstance(opened, graphql.ExecutionResult):
        raise RequestError(presented(error, client.request_id) for error in opened.errors or ())
    return renderer.stream(cast(AsyncGenerator[Delivery | Notice, None], opened), context.first_cursor)
