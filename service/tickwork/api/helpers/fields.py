"""Declaring GraphQL fields. Types read views directly, so most need only a description."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec
import strawberry

from tickwork.api.helpers.context import Context, Info
from tickwork.views.caller_projection import CallerProjection

F = TypeVar("F")

# The keys of a field's metadata, under which `reads`, `field`, `target`, `switch` and `move` leave their marks.
READ, CACHEABLE, TARGET, SWITCH, UNDOABLE = "read", "cacheable", "target", "switch", "undoable"


def field(description: str, *, cacheable: bool | None = None, **options: Any) -> Any:
    """A field of a type or an input.

    A resolver that reads outside the campaign's snapshot (the database, the time) says whether it is `cacheable`:
    whether its answer stands until the caller's next event. An async one must say.
    """
    metadata = {CACHEABLE: cacheable, **options.pop("metadata", {})}
    return strawberry.field(description=description, metadata=metadata, **options)


def resolver(description: str, **options: Any) -> Callable[[F], F]:
    """Declares a field as `field` does, as a decorator on its resolver."""
    return cast(Callable[[F], F], field(description, **options))


def target(description: str) -> Any:
    """The id in a mutation's input that picks its campaign; of a list of ids, the first does."""
    return field(description, metadata={TARGET: True})


def optional(description: str) -> Any:
    """An input that may be left out, which is not the same as null."""
    return field(description, default=strawberry.UNSET)


def switch(description: str) -> Any:
    """A mutation's flag that is off by default, and is left out of the move's input while off.

    So a new flag does not change the stored fingerprint of a keyed move that is retried across an upgrade.
    """
    return field(description, default=False, metadata={SWITCH: True})


def docstring(declared: type) -> str:
    """A class's docstring on one line, to serve as a description."""
    if not declared.__doc__:
        raise TypeError(f"{declared.__name__} needs a docstring, which describes it in the schema.")
    return " ".join(declared.__doc__.split())


def argument(description: str) -> Any:
    return strawberry.argument(description=description)


def reads(read: Callable[[Context, Any], object], description: str) -> Any:
    """Declares a field that takes no arguments, never awaits and never refuses, so that a query plan can inline it."""

    def resolve(root: Any, info: Info) -> Any:
        return read(info.context, root)

    return field(description, resolver=resolve, metadata={READ: read})


def derived(read: Callable[[CallerProjection, Any], object], description: str) -> Any:
    """A field that the projection answers, given the parent's view."""
    return reads(lambda context, view: read(context.projection(view.id), view), description)


def asks(question: Callable[[CallerProjection, str], bool], description: str) -> Any:
    """Declares a boolean field that says whether the caller may do something to the parent now."""
    return derived(lambda projection, view: question(projection, view.id), description)


def link(attribute: str, description: str) -> Any:
    """Declares a field for the thing whose id is in the parent's `attribute`, as that thing is now."""
    return derived(lambda projection, view: projection.view(getattr(view, attribute)), description)


def links(attribute: str, description: str) -> Any:
    """Declares a field for the things whose ids are in the parent's `attribute`."""

    def read(projection: CallerProjection, view: Any) -> object:
        ids = getattr(view, attribute)
        return None if ids is None else [projection.view(id) for id in ids]

    return derived(read, description)


def metadata(description: str) -> Any:
    """Declares a `metadata` field. The value is stored as JSON text, so it goes into the response unparsed."""
    return reads(lambda context, view: view.metadata and msgspec.Raw(context.budget.weigh(view.metadata)), description)
