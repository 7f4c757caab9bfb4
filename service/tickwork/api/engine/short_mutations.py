"""A shortcut for the usual mutation: its field runs before the job that builds the answer, which then never waits.

That leaves its input to be coerced outside any time slice, so the input must be short.
"""

from collections.abc import Callable
from functools import partial
from inspect import isawaitable
from typing import Any, NoReturn

import msgspec
from strawberry.types.graphql import OperationType

from tickwork.api.engine.documents import Operation
from tickwork.api.engine.plans import Planner
from tickwork.api.helpers.budget import Overspent
from tickwork.api.helpers.context import Context

# Bytes of the document and its variables.
SHORT = 1_000

# Returns what the field returned, or raises what it raised.
Outcome = Callable[[], object]


def is_short_mutation(operation: Operation, variables: dict[str, Any]) -> bool:
    is_plain = operation.type is OperationType.MUTATION and not operation.node.directives
    return is_plain and operation.size + len(msgspec.json.encode(variables)) <= SHORT


async def run_field(planner: Planner, variables: dict[str, Any], context: Context) -> Outcome | None:
    """None, with nothing run, for a mutation that has no plan."""
    if planner.whole is None:
        return None
    try:
        context.variables = planner.variables(variables)
        value = planner.whole.call(context, None)
        value = await value if isawaitable(value) else value
    except (Exception, Overspent) as error:
        return partial(_raise, error)
    return lambda: value


def _raise(error: BaseException) -> NoReturn:
    raise error
