"""Executing an operation: from its plans as far as they go, and by graphql-core for the rest and for every error.

An operation runs in time slices, so everything that `run` calls is plain code, which uses `wait` in place of `await`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from inspect import isawaitable
from typing import Any, cast
from weakref import WeakKeyDictionary

import graphql
from strawberry.types import ExecutionResult
from strawberry.types.graphql import OperationType

from tickwork.api.engine.atomic import StandIn, execute_atomically
from tickwork.api.engine.documents import Operation
from tickwork.api.engine.errors import RequestError, presented
from tickwork.api.engine.executors import REFUSALS, MutationExecutor, PlanningExecutor
from tickwork.api.engine.plans import Planner
from tickwork.api.engine.sliced_input import slice_lists
from tickwork.api.helpers.budget import Overspent, overspent
from tickwork.api.helpers.context import Context
from tickwork.store.postgres.pool_shares import work_for
from tickwork.time_slices import checkpoint, sliced, wait

Variables = dict[str, Any] | None

_PLANNERS: WeakKeyDictionary[Operation, Planner] = WeakKeyDictionary()
# An answer of this cost may hold megabytes.
LARGE = 100_000
MOST_COERCION_ERRORS = 50


class LargeResult(ExecutionResult):
    """A result that is too large to encode in one go, or to cache."""


@contextmanager
def executor(
    operation: Operation, variables: Variables, context: Context, root: object = None, **options: Any
) -> Iterator[PlanningExecutor]:
    kind = MutationExecutor if operation.type is OperationType.MUTATION else PlanningExecutor
    built = kind.build(operation.schema, operation.document, root, context, variables, operation.name, **options)
    if isinstance(built, list):
        raise RequestError.invalid(built)
    assert isinstance(built, PlanningExecutor)
    slice_lists(built.variable_values.coerced)
    built.planner, context.variables = planner_of(operation), built.variable_values
    try:
        yield built
    finally:
        # This reference cycle would keep the errors and the campaigns' snapshots until a garbage collection.
        del built.async_helpers


async def run(operation: Operation, variables: Variables, context: Context) -> ExecutionResult:
    """Runs a query or a mutation in its user's time slices, and charges its cost to their rate limit."""
    client, budget = context.client, context.budget
    before = budget.spent
    work_for(client.user)
    try:
        return await sliced(client.user, partial(answer, operation, variables, context), budget.spend)
    finally:
        if client.meter:
            client.meter.charge_for_cost(budget.spent - before)


def answer(operation: Operation, variables: Variables, context: Context, root: object = None) -> ExecutionResult:
    """Executes the operation, inside a time slice. For a subscription, `root` is the event to render."""
    try:
        done = _execute(operation, variables, context, root)
    except RequestError as error:
        return error.result
    except Overspent:
        return ExecutionResult(data=None, errors=[presented(overspent(), context.client.request_id)])
    errors = []
    for located in done.errors or ():
        checkpoint()
        errors.append(presented(located, context.client.request_id))
    kind = LargeResult if context.budget.spent > LARGE else ExecutionResult
    return kind(data=done.data, errors=errors or None)


def _execute(operation: Operation, variables: Variables, context: Context, root: object) -> graphql.ExecutionResult:
    execute = partial(_execute_unplanned, operation, variables, context, root)
    # `@atomic` is the only directive that an operation can have.
    if operation.node.directives:
        return execute_atomically(operation, context, execute)
    planner = planner_of(operation)
    if (whole := planner.whole) is None:
        return execute(None)
    context.variables = _coerced(operation, variables) if planner.needs_variables else None
    try:
        value = whole.call(context, root)
        value = wait(value) if isawaitable(value) else value
        try:
            return graphql.ExecutionResult({whole.key: whole.complete(context, value)})
        except (*REFUSALS, Overspent):
            pass
    except Exception as error:
        value = error
    # graphql-core gives the error its path. It is handed the top field's value, since a mutation must not run twice.
    return execute(lambda *_: value)


def _coerced(operation: Operation, variables: Variables) -> graphql.VariableValues:
    definitions = operation.node.variable_definitions or ()
    values = graphql.get_variable_values(operation.schema, definitions, variables or {}, MOST_COERCION_ERRORS)
    if isinstance(values, list):
        raise RequestError.invalid(values)
    return values


def _execute_unplanned(
    operation: Operation, variables: Variables, context: Context, root: object, stand_in: StandIn | None
) -> graphql.ExecutionResult:
    def intercept(resolve: Any, parent: object, info: graphql.GraphQLResolveInfo[Context], /, **given: object) -> Any:
        if stand_in and not info.path.prev and info.field_name != "__typename":
            return stand_in(partial(resolve, parent, info, **given), info)
        return resolve(parent, info, **given)

    with executor(operation, variables, context, root, middleware=stand_in and [intercept]) as built:
        return cast(graphql.ExecutionResult, built.execute_operation())


def planner_of(operation: Operation) -> Planner:
    return _PLANNERS.get(operation) or _PLANNERS.setdefault(operation, Planner(operation))
