"""Declaring a mutation, by decorating its input.

`ClockPushInput` declares `clockPush`. The class's docstring is the mutation's description, and the fields that the
client sends are passed by name to the function that the decorator names.
"""

import dataclasses
import inspect
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any

import strawberry
from strawberry import UNSET
from strawberry.types.field import StrawberryField

from tickwork.api.helpers import refs
from tickwork.api.helpers.context import Context, Info
from tickwork.api.helpers.fields import (
    SWITCH,
    TARGET,
    UNDOABLE,
    argument,
    docstring,
    field,
    optional,
    reads,
    target,
)
from tickwork.core.service import Service
from tickwork.core.write import pipeline
from tickwork.core.write.action import Action, Move, Outcome, Target
from tickwork.rules import addresses
from tickwork.rules.permissions import Permission
from tickwork.rules.refusal import bad_input, spelled

_Resolver = Callable[[Info, Any], Awaitable[object]]
# The write path uses these fields of an input itself, so they do not reach a rule.
_NOT_FOR_RULES = {"campaign_id", "idempotency_key", "origin"}

# Every mutation that has been declared, as a field for the schema's `Mutation` type.
MUTATIONS: list[StrawberryField] = []


@strawberry.input
class Keyed:
    idempotency_key: str | None = optional(
        "Makes a retry safe. Sent again with the same input within 24 hours, it changes nothing and returns the first "
        "action's events; with other input it is CONFLICT. `origin` may differ."
    )
    origin: str | None = optional("Copied onto the events, so that an integration can skip its own echoes.")


@strawberry.input
class OnCampaign(Keyed):
    campaign_id: strawberry.ID = target("The campaign.")


@strawberry.type
class Payload:
    events: list[refs.Event] = field("What the mutation caused, in order, as far as the caller may see it.")


def subject(description: str) -> Any:
    """Declares a payload's field for the thing that the action was about, as the action left it."""
    return reads(lambda _, outcome: outcome.projection and outcome.projection.view(outcome.result), description)


def owner(description: str) -> Any:
    """Declares a payload's field for the character whose affliction or phenomenon the action was about."""

    def read(_: Context, outcome: Outcome[str]) -> object:
        projection = outcome.projection
        return projection and projection.view(getattr(projection.view(outcome.result), "character_id", None))

    return reads(read, description)


def move(
    rule: Callable[..., Any],
    payload_type: type,
    permission: Permission,
    *,
    undoable: bool = True,
    makes_campaign: bool = False,
    result_type: type = str,
    prepare: Callable[[Service, Action[str]], Awaitable[Action[str]]] | None = None,
    perform: Callable[[Service, Action[str]], Awaitable[list[Outcome[str]]]] = pipeline.perform,
) -> Callable[[type], type]:
    """Declares the usual mutation, which plays one rule in the campaign that the input's `target` belongs to.

    `permission` is the least that a token needs; the rule itself must check the caller's role. `result_type` is the
    type that the rule returns, by which a retry reads the stored result. `prepare` is for a rule that needs something
    from outside the campaign, and `perform` for an action that also writes other rows.
    """

    def resolver_for(name: str, input_type: type) -> _Resolver:
        targets, switches = _marked(input_type, TARGET), _marked(input_type, SWITCH)
        if len(targets) != (0 if makes_campaign else 1):
            raise TypeError(f"{input_type.__name__} needs exactly one `target`: the id that picks its campaign.")
        # Fails at once if the rule has no parameter for one of the fields.
        inspect.signature(rule).bind_partial(
            **{one.name: None for one in dataclasses.fields(input_type) if one.name not in _NOT_FOR_RULES}
        )
        target_name = next(iter(targets), "")
        # For `clock_ids`, these are "clock" and "clockIds".
        noun, target_field = target_name.partition("_")[0].removesuffix("s"), spelled(target_name)

        async def resolve(info: Info, input: Any) -> object:
            context, arguments = info.context, _given(input)
            # A switch that is off is left out, so that adding a switch changes no retry's fingerprint.
            for switch in switches:
                if not arguments[switch]:
                    del arguments[switch]
            key, origin = arguments.pop("idempotency_key", None), arguments.pop("origin", None)
            play = addresses.bound(rule, {name: arguments[name] for name in arguments if name not in _NOT_FOR_RULES})
            target = Target(_first_id(arguments.get(target_name, ""), target_field), noun, target_field)
            asked = Move(name, target, play, arguments, origin, result_type, permission)
            action: Action[str] = Action(context.credentials, [asked], key, undoable)
            action = await prepare(context.service, action) if prepare else action
            # Under `@atomic`, the engine joins the actions and performs them later.
            return action if context.atomic else context.follow(*await perform(context.service, action))

        return resolve

    return partial(_declare, resolver_for, payload_type, permission, undoable=undoable)


def mutation(
    run: Callable[..., Awaitable[object]], payload_type: type, permission: Permission
) -> Callable[[type], type]:
    """Declares a mutation that `run` carries out. `permission` is the least that `run` accepts from a token.

    `run` gets the service, the input's fields, and the client's `credentials` and `address` if it has such parameters.
    """
    from_client = inspect.signature(run).parameters.keys() & {"credentials", "address"}

    async def resolve(info: Info, input: Any) -> object:
        context = info.context
        client = {name: getattr(context.client, name) for name in from_client}
        result = await run(context.service, **client, **_given(input))
        return context.follow(result) if isinstance(result, Outcome) else result

    return partial(_declare, lambda _name, _input_type: resolve, payload_type, permission, undoable=False)


def _declare(
    resolver_for: Callable[[str, type], _Resolver],
    payload_type: type,
    permission: Permission,
    input_type: type,
    *,
    undoable: bool,
) -> type:
    """Makes the class a GraphQL input, and adds its mutation to `MUTATIONS`."""
    name = input_type.__name__[0].lower() + input_type.__name__[1:].removesuffix("Input")
    description = docstring(input_type) + ("" if permission is Permission.READ else f" Permission: {permission}.")
    resolve = resolver_for(name, strawberry.input(input_type, description=f"The input of `{name}`."))
    resolve.__name__, resolve.__annotations__["input"] = name, Annotated[input_type, argument("What to do.")]
    metadata = {UNDOABLE: undoable}
    MUTATIONS.append(field(description, resolver=resolve, graphql_type=payload_type | None, metadata=metadata))
    return input_type


def _marked(input_type: type, mark: str) -> list[str]:
    """The names of the input's fields that have this key in their metadata."""
    return [one.name for one in dataclasses.fields(input_type) if mark in one.metadata]


def _first_id(ids: str | list[str], field: str) -> str:
    if ids == []:
        raise bad_input(f"`{field}` must not be empty.", field)
    return ids[0] if isinstance(ids, list) else ids


def _given(input: Any) -> dict[str, Any]:
    """The fields that the client sent, as plain data."""
    return {
        name: value if isinstance(value, (str, int)) else _plain(value)
        for name, value in vars(input).items()
        if value is not UNSET
    }


def _plain(value: object) -> object:
    if isinstance(value, list) and value and dataclasses.is_dataclass(value[0]):
        return [_given(item) for item in value]
    return _given(value) if dataclasses.is_dataclass(value) else value
