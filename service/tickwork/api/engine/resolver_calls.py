"""Calling a resolver directly. Strawberry works out the arguments' types on each call, and this does so once."""

import inspect
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import graphql
from msgspec import Struct
from strawberry.types.field import StrawberryField

from tickwork.api.helpers.context import Context
from tickwork.api.helpers.fields import CACHEABLE
from tickwork.time_slices import checkpoint

Call = Callable[[Context, Any], Any]
_Convert = Callable[[Any], Any]


class _Info(Struct, frozen=True):
    """The part of Strawberry's `Info` that our resolvers use."""

    context: Context


def definition_of(part: Any) -> Any:
    """The Strawberry definition behind one of graphql-core's types, fields or arguments."""
    return part.extensions.get("strawberry-definition")


def direct_call(field: graphql.GraphQLField, node: graphql.FieldNode) -> Call:
    """Returns a function that resolves the field, given a context with the variables, and the parent's value."""
    definition: StrawberryField = definition_of(field)
    assert definition.base_resolver
    resolve: Any = definition.base_resolver.wrapped_func
    wanted = inspect.signature(resolve).parameters
    parent, takes_info = next((one for one in ("root", "self") if one in wanted), None), "info" in wanted
    convert, volatile = _fields_converter(field.args), definition.metadata.get(CACHEABLE) is False
    arguments = partial(graphql.get_argument_values, field, node)
    fixed = None if node.arguments else convert(arguments(None))

    def call(context: Context, value: Any) -> Any:
        given = convert(arguments(context.variables)) if fixed is None else fixed.copy()
        context.volatile |= volatile
        if parent:
            given[parent] = value
        if takes_info:
            given["info"] = _Info(context)
        return resolve(**given)

    return call


def _fields_converter(parts: dict[str, Any], make: Callable[..., Any] = dict) -> _Convert:
    converters = {name: (definition_of(part).python_name, _converter(part.type)) for name, part in parts.items()}

    def converted(values: dict[str, Any]) -> Any:
        given = {}
        for name, value in values.items():
            python_name, convert = converters[name]
            given[python_name] = convert(value) if convert and value is not None else value
        return make(**given)

    return converted


def _convert_items(convert: _Convert | None, values: list[Any]) -> list[Any]:
    items = []
    for value in values:
        checkpoint(1)
        items.append(convert(value) if convert and value is not None else value)
    return items


@cache
def _converter(type_: Any) -> _Convert | None:
    """Converts a coerced value to what a resolver takes. None for a type whose values need no converting."""
    if isinstance(type_, graphql.GraphQLNonNull):
        return _converter(type_.of_type)
    if isinstance(type_, graphql.GraphQLList):
        return partial(_convert_items, _converter(type_.of_type))
    if isinstance(type_, graphql.GraphQLInputObjectType):
        return _fields_converter(type_.fields, definition_of(type_).origin)
    if isinstance(type_, graphql.GraphQLEnumType):
        enum: _Convert = definition_of(type_).wrapped_cls
        return enum
    return None
