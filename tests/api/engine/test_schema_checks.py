"""What the engine cannot honour is refused when the schema is built, and what is declared is honoured."""

from types import SimpleNamespace

import pytest
import strawberry
from strawberry.extensions import FieldExtension, MaskErrors

from tickwork.api.engine import Engine
from tickwork.api.engine.execution import run
from tickwork.api.helpers import mutations
from tickwork.api.helpers.context import Client, Context
from tickwork.api.helpers.fields import field, reads, target
from tickwork.api.helpers.mutations import Keyed, Payload, move
from tickwork.rules.permissions import Permission


class Nobody(strawberry.BasePermission):
    def has_permission(self, *_, **__):
        return False


class Shout(FieldExtension):
    def resolve(self, resolve, *given, **named):
        return resolve(*given, **named).upper()


def now() -> str:
    return "dusk"


async def later() -> str:
    return "dawn"


def sky(hour, **options):
    """A schema whose `sky { hour }` is this field."""
    Sky = strawberry.type(type("Sky", (), {"hour": hour, "__annotations__": {"hour": str}}))

    @strawberry.type
    class Query:
        sky = field("The sky.", resolver=lambda: Sky, graphql_type=Sky)

    return Engine(Query, **options)


async def ask(engine, query):
    context = Context(Client(None, None, "req_1"))
    return await run(engine.documents.prepare(query, None, None), None, context), context


@pytest.mark.parametrize("skipped", [{"permission_classes": [Nobody]}, {"extensions": [Shout()]}])
def test_what_a_plan_would_skip_is_refused(skipped):
    with pytest.raises(TypeError, match=r"Sky\.hour: plans would skip"):
        sky(field("The hour.", resolver=now, **skipped))


def test_a_schema_extension_is_refused():
    with pytest.raises(TypeError, match="schema extensions"):
        sky(field("The hour.", resolver=now), extensions=[MaskErrors])


def test_an_async_resolver_must_say_whether_it_is_cacheable():
    with pytest.raises(TypeError, match=r"Sky\.hour is async"):
        sky(field("The hour.", resolver=later))


@pytest.mark.parametrize("query", ["{ sky { hour } }", "{ sky { hour @include(if: true) } }"])
@pytest.mark.parametrize("resolve", [now, later])
@pytest.mark.parametrize("cacheable", [True, False])
async def test_an_answer_is_volatile_as_its_fields_declare_planned_or_not(query, resolve, cacheable):
    result, context = await ask(sky(field("The hour.", resolver=resolve, cacheable=cacheable)), query)
    assert (result.errors, context.volatile) == (None, not cacheable)


@pytest.mark.parametrize("query", ["{ sky { hour } }", "{ sky { hour } __typename }"])
async def test_a_fault_in_a_plan_is_reported_though_a_second_try_would_work(query, caplog):
    answers = iter([lambda: 1 / 0, now])
    result, _ = await ask(sky(reads(lambda *_: next(answers)(), "The hour.")), query)
    assert [error.extensions["code"] for error in result.errors] == ["INTERNAL"]
    assert "ZeroDivisionError" in caplog.text


def aim(clock, member):
    class AimInput(Keyed):
        """Aims."""

        clock_id: strawberry.ID = clock("The clock.")
        member_id: strawberry.ID = member("The member.")

    return AimInput


@pytest.mark.parametrize("options", [{}, {"perform": now}])
@pytest.mark.parametrize("both", [field, target])
def test_an_input_needs_exactly_one_target(both, options):
    with pytest.raises(TypeError, match="AimInput needs exactly one `target`"):
        move(now, Payload, Permission.PLAY, **options)(aim(both, both))


def test_a_mutation_needs_a_description():
    class SilentInput(Keyed):
        clock_id: strawberry.ID = target("The clock.")

    with pytest.raises(TypeError, match="SilentInput needs a docstring"):
        move(lambda draft, clock_id: None, Payload, Permission.PLAY)(SilentInput)


def test_a_rule_needs_a_parameter_for_each_field_of_its_input():
    with pytest.raises(TypeError, match="member_id"):
        move(lambda draft, clock_id: None, Payload, Permission.PLAY)(aim(field, target))


async def test_the_target_picks_the_campaign_wherever_it_stands(monkeypatch):
    monkeypatch.setattr(mutations, "MUTATIONS", declared := [])
    input_type = move(lambda draft, clock_id, member_id: None, Payload, Permission.PLAY)(aim(field, target))
    info = SimpleNamespace(context=SimpleNamespace(credentials=None, atomic=True))
    action = await declared[0].base_resolver.wrapped_func(info, input_type(clock_id="clk_1", member_id="mem_1"))
    assert (action.moves[0].name, action.target.id, action.target.field) == ("aim", "mem_1", "memberId")
