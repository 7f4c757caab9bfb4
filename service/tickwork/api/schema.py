"""The schema. `tickwork schema` prints it."""

import pkgutil
from importlib import import_module

import strawberry
from graphql import GraphQLEnumType
from strawberry.schema.config import StrawberryConfig
from strawberry.tools import create_type

from tickwork.api import types
from tickwork.api.engine import Engine
from tickwork.api.engine.atomic import atomic
from tickwork.api.engine.resolver_calls import definition_of
from tickwork.api.helpers.fields import docstring
from tickwork.api.helpers.mutations import MUTATIONS
from tickwork.api.types.events import EVENT_TYPES
from tickwork.api.types.query import Query
from tickwork.api.types.scalars import SCALARS
from tickwork.api.types.subscription import Subscription
from tickwork.rules.refusal import ErrorCode

# Importing a module declares its mutations.
for module in pkgutil.iter_modules(types.__path__, f"{types.__name__}."):
    import_module(module.name)

Mutation = create_type(
    "Mutation",
    sorted(MUTATIONS, key=lambda mutation: mutation.python_name),
    description="Changes. Each is one transaction, unless `@atomic` joins them. A refusal changes nothing, makes its "
    "field null, and adds an entry to `errors` whose `extensions.code` is an ErrorCode.",
)

schema = Engine(
    Query,
    Mutation,
    Subscription,
    directives=[atomic],
    types=[*EVENT_TYPES, strawberry.enum(ErrorCode)],
    config=StrawberryConfig(scalar_map=SCALARS),
)

# Copy each `DescribedEnum`'s descriptions into the schema. Introspection's own enums have no definition.
for enum_type in schema.core.type_map.values():
    if isinstance(enum_type, GraphQLEnumType) and (definition := definition_of(enum_type)):
        enum_type.description = docstring(definition.wrapped_cls)
        for member in definition.wrapped_cls:
            enum_type.values[member.name].description = member.description
