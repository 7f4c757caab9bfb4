"""Variables and arguments, by plans that are made once for each document.

They are for the usual request, whose every variable is given and valid. graphql-core does the rest, and all errors.
"""

from collections.abc import Callable, Iterator
from typing import Any

import graphql
from graphql.execution.get_variable_signature import get_variable_signature
from graphql.execution.values import VariableValueSource

from tickwork.api.engine.documents import Operation
from tickwork.api.engine.errors import RequestError

MOST_COERCION_ERRORS = 50

_Values = dict[str, Any]
# Coercing leaves a string as it is.
_TEXTS = (graphql.GraphQLID, graphql.GraphQLString)


class _Blank(str):
    """A variable's name, in the place of its value."""

    __slots__ = ()


def variables_plan(operation: Operation) -> Callable[[_Values], graphql.VariableValues]:
    """It saves looking up each variable's type."""
    schema, definitions = operation.schema, operation.node.variable_definitions or ()
    signatures: list[Any] = [get_variable_signature(schema, definition) for definition in definitions]
    are_texts = [graphql.get_nullable_type(one.type) in _TEXTS for one in signatures]

    def unplanned(given: _Values) -> graphql.VariableValues:
        values = graphql.get_variable_values(schema, definitions, given, MOST_COERCION_ERRORS)
        if isinstance(values, list):
            raise RequestError.invalid(values)
        return values

    def plan(given: _Values) -> graphql.VariableValues:
        sources, coerced = {}, {}
        for signature, is_text in zip(signatures, are_texts, strict=True):
            if (name := signature.name) not in given:
                return unplanned(given)
            sources[name] = VariableValueSource(signature, value := given[name])
            if not (is_text and type(value) is str):
                value = graphql.coerce_input_value(value, signature.type)
            if value is graphql.Undefined:
                return unplanned(given)
            coerced[name] = value
        return graphql.VariableValues(sources, coerced)

    return plan


def arguments_plan(field: graphql.GraphQLField, node: graphql.FieldNode) -> Callable[[Any], _Values]:
    """They are coerced once, with a blank for each variable, and each request fills in the blanks."""
    names = [name for argument in node.arguments or () for name in _variables_in(argument.value)]
    blanks = graphql.VariableValues({}, {name: _Blank(name) for name in names})
    form = graphql.get_argument_values(field, node, blanks)
    # A variable inside a list or a JSON value leaves no blank that can be filled.
    is_whole = _count_blanks(form) == len(names)

    def plan(variables: Any) -> _Values:
        if is_whole and (not names or None not in map(variables.coerced.get, names)):
            return _filled(form, variables)
        return graphql.get_argument_values(field, node, variables)

    return plan


def _variables_in(node: graphql.ValueNode) -> Iterator[str]:
    match node:
        case graphql.VariableNode():
            yield node.name.value
        case graphql.ListValueNode():
            yield from (name for item in node.values for name in _variables_in(item))
        case graphql.ObjectValueNode():
            yield from (name for field in node.fields for name in _variables_in(field.value))


def _count_blanks(form: object) -> int:
    return sum(map(_count_blanks, form.values())) if type(form) is dict else type(form) is _Blank


def _filled(form: _Values, variables: graphql.VariableValues) -> _Values:
    values = form.copy()
    for name, value in form.items():
        if type(value) is _Blank:
            values[name] = variables.coerced[value]
        elif type(value) is dict:
            values[name] = _filled(value, variables)
    return values
