import inspect
import typing
from collections import defaultdict
from pathlib import Path

import graphql

from tests.proofs.selection import SCHEMA
from tickwork.api.apollo_cache import apollo_cache
from tickwork.api.helpers.context import Client
from tickwork.api.schema import schema
from tickwork.core.write import pipeline

OUR_TYPES = [
    type_
    for type_ in SCHEMA.type_map.values()
    if not graphql.is_introspection_type(type_) and not graphql.is_specified_scalar_type(type_)
]
# The trip that every change takes uses these up before the rule is called.
NOT_FOR_THE_RULE = {"idempotency_key", "origin", "campaign_id"}
# A rule that another one calls is told which field to blame.
NOT_FROM_THE_INPUT = {"field", "source", "owner"}


def described():
    for type_ in OUR_TYPES:
        yield type_.name, type_
        for name, part in (getattr(type_, "fields", None) or getattr(type_, "values", {})).items():
            yield f"{type_.name}.{name}", part
            yield from ((f"{type_.name}.{name}({arg})", value) for arg, value in getattr(part, "args", {}).items())


def test_every_type_field_argument_and_enum_value_has_a_description():
    parts = dict(described())
    assert {"Clock", "Clock.name", "Query.clock(id)", "Role.GM", "ClockSpec.size"} <= set(parts)
    assert [name for name, part in parts.items() if not (part.description or "").strip()] == []


def test_a_field_name_has_one_type_in_all_events_so_that_fragments_need_no_aliases():
    types = defaultdict(set)
    for event in SCHEMA.get_possible_types(SCHEMA.type_map["Event"]):
        for name, field in event.fields.items():
            types[name].add(str(field.type))
    assert {name: found for name, found in types.items() if len(found) > 1} == {"reason": {"String", "String!"}}, (
        "only GmNotice's needs an alias"
    )


def test_the_committed_schema_is_not_stale():
    committed = Path(__file__).parents[2] / "schema" / "schema.graphql"
    assert committed.read_text() == f"{schema}\n", "Run `tickwork schema > schema/schema.graphql`."


def test_the_committed_setup_of_apollos_cache_is_not_stale():
    committed = Path(__file__).parents[2] / "schema" / "apollo-cache.js"
    assert committed.read_text() == f"{apollo_cache(SCHEMA)}\n", (
        "Run `tickwork schema --apollo > schema/apollo-cache.js`."
    )


async def test_the_schema_executes_a_documents_text_as_strawberrys_does():
    client = Client(None, None, "req_1")
    assert (await schema.execute("{ __typename }", None, client)).data == {"__typename": "Query"}
    assert (await schema.execute("{", None, client)).errors[0].extensions == {"code": "BAD_INPUT"}


def parameters(rule):
    """The type of each, with `**fields` spelt out."""
    hints = typing.get_type_hints(rule)
    found = {}
    for name, parameter in list(inspect.signature(rule).parameters.items())[1:]:
        spread = parameter.kind is parameter.VAR_KEYWORD
        found |= typing.get_type_hints(typing.get_args(hints[name])[0]) if spread else {name: hints[name]}
    return found


def nested(hint):
    """The TypedDict that a parameter holds, alone or in a list."""
    return hint if typing.is_typeddict(hint) else next(filter(None, map(nested, typing.get_args(hint))), None)


def assert_fits(input_type, hints):
    fields = {field.extensions["strawberry-definition"].python_name: field for field in input_type.fields.values()}
    assert set(fields) - NOT_FOR_THE_RULE == set(hints) - NOT_FROM_THE_INPUT, input_type.name
    for name, hint in hints.items():
        if inner := nested(hint):
            assert_fits(graphql.get_named_type(fields[name].type), typing.get_type_hints(inner))


def declared(field):
    """What a mutation's decorator was given."""
    return inspect.getclosurevars(field.extensions["strawberry-definition"].base_resolver.wrapped_func).nonlocals


def rule_behind(field):
    """None for a mutation that is more than one rule."""
    return declared(field).get("perform") is pipeline.perform and declared(field)["rule"]


def test_a_mutations_input_has_its_rules_parameters_name_for_name():
    ruled = {name: rule for name, field in SCHEMA.mutation_type.fields.items() if (rule := rule_behind(field))}
    assert len(ruled) > 40
    for name, rule in ruled.items():
        assert_fits(SCHEMA.mutation_type.fields[name].args["input"].type.of_type, parameters(rule))


def test_any_other_mutations_function_takes_all_of_its_input():
    others = [field for field in SCHEMA.mutation_type.fields.values() if "run" in declared(field)]
    assert len(others) > 15
    for field in others:
        inputs = field.args["input"].type.of_type.fields.values()
        names = [one.extensions["strawberry-definition"].python_name for one in inputs]
        # This raises for a field that the function lacks, and for a parameter that no field fills.
        inspect.signature(declared(field)["run"]).bind(
            "service", **dict.fromkeys([*declared(field)["from_client"], *names])
        )
