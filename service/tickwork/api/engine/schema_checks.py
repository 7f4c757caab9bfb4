"""Refusing a schema that uses a Strawberry feature which our plans would silently skip."""

from typing import Any

from graphql import GraphQLFieldResolver, GraphQLObjectType, GraphQLSchema

from tickwork.api.engine.resolver_calls import definition_of
from tickwork.api.helpers.fields import CACHEABLE


def enforce(schema: GraphQLSchema) -> None:
    for type_ in schema.type_map.values():
        if not isinstance(type_, GraphQLObjectType):
            continue
        is_read = type_ not in (schema.mutation_type, schema.subscription_type)
        for name, field in type_.fields.items():
            if (definition := definition_of(field)) is None:
                continue
            if definition.permission_classes or definition.extensions:
                raise TypeError(f"{type_}.{name}: plans would skip `permission_classes` and field extensions.")
            cacheable = definition.metadata.get(CACHEABLE)
            if is_read and definition.is_async and cacheable is None:
                raise TypeError(f"{type_}.{name} is async, so it must declare `cacheable`.")
            if cacheable is False and field.resolve:
                field.resolve = _volatile(field.resolve)


def _volatile(resolve: GraphQLFieldResolver) -> GraphQLFieldResolver:
    """Wraps a resolver, so that an answer which uses it is never cached."""

    def marked(parent: Any, info: Any, /, **given: Any) -> Any:
        info.context.volatile = True
        return resolve(parent, info, **given)

    return marked
