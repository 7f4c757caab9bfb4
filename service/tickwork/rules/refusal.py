"""The errors for refused requests. A refusal changes nothing, and never quotes what the table may not see."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import ParamSpec

from tickwork.rules.described_enum import DescribedEnum

P = ParamSpec("P")


class ErrorCode(DescribedEnum):
    """An error's `extensions.code`. `extensions.field` is the path of the input at fault, where there is one."""

    UNAUTHENTICATED = "UNAUTHENTICATED", "The token is missing, unknown, revoked or expired."
    FORBIDDEN = "FORBIDDEN", "The caller's role or token does not allow it."
    NOT_FOUND = "NOT_FOUND", "It does not exist, or the caller may not know that it does."
    BAD_INPUT = "BAD_INPUT", "Malformed or out of range, whatever the state."
    AGAINST_RULES = (
        "AGAINST_RULES",
        "The game's rules forbid it now. `extensions.reason` is a stable name, such as CLOCK_NOT_ACTIVE.",
    )
    CONFLICT = (
        "CONFLICT",
        "The request does not fit the current state: a stale expectedVersion, dice that don't fit, an external id "
        "that is taken, or a reused key.",
    )
    BAD_CURSOR = "BAD_CURSOR", "The cursor is unknown, or from before the caller's view changed: read a fresh snapshot."
    LIMIT_EXCEEDED = "LIMIT_EXCEEDED", "Past a stated limit, which the message names."
    RATE_LIMITED = "RATE_LIMITED", "Too many requests: wait, then try again."
    UNAVAILABLE = (
        "UNAVAILABLE",
        "The database is out of reach, or the server is stopping. Retry with the same idempotencyKey.",
    )
    INTERNAL = "INTERNAL", "A fault of the server's. `extensions.requestId` finds it in the operator's log."


class Refusal(Exception):
    """An error for the client. `field` is the path of the input at fault; `reason` names the rule that was broken."""

    def __init__(self, code: ErrorCode, message: str, *, field: str | None = None, reason: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field
        self.reason = reason
        # The index of the refused move within its action. 0 is also used when the whole action is refused.
        self.move_index = 0


def unauthenticated(message: str) -> Refusal:
    return Refusal(ErrorCode.UNAUTHENTICATED, message)


def forbidden(message: str, field: str | None = None) -> Refusal:
    return Refusal(ErrorCode.FORBIDDEN, message, field=field)


def not_found(noun: str, field: str | None = None) -> Refusal:
    """The one answer for what is unknown, secret or in someone else's campaign."""
    return Refusal(ErrorCode.NOT_FOUND, f"There is no such {noun}.", field=field)


def bad_input(message: str, field: str | None) -> Refusal:
    return Refusal(ErrorCode.BAD_INPUT, message, field=field)


def against_rules(reason: str, message: str, field: str | None = None) -> Refusal:
    return Refusal(ErrorCode.AGAINST_RULES, message, field=field, reason=reason)


def conflict(message: str, field: str | None = None) -> Refusal:
    return Refusal(ErrorCode.CONFLICT, message, field=field)


def bad_cursor(field: str | None = None) -> Refusal:
    message = "The cursor is unknown, or from before your view changed. Read a fresh snapshot."
    return Refusal(ErrorCode.BAD_CURSOR, message, field=field)


def limit_exceeded(limit: int, what: str, field: str | None = None) -> Refusal:
    return Refusal(ErrorCode.LIMIT_EXCEEDED, f"The limit is {limit:,} {what}.", field=field)


def unavailable(message: str) -> Refusal:
    return Refusal(ErrorCode.UNAVAILABLE, message)


@lru_cache(maxsize=1_000)
def spelled(name: str) -> str:
    """Converts a parameter's snake_case name to the camelCase that clients use."""
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


@contextmanager
def inside(*path: str | int) -> Iterator[None]:
    """Prefixes `path` to the `field` of any refusal raised in the block, for validating nested input."""
    try:
        yield
    except Refusal as refusal:
        if refusal.field:
            refusal.field = ".".join(map(str, (*path, refusal.field)))
        raise


def allowed(check: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> bool:
    """Whether `check` runs without a refusal. So "may I?" is answered by the same code that enforces the rule."""
    try:
        check(*args, **kwargs)
    except Refusal:
        return False
    return True
