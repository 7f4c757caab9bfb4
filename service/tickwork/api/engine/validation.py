"""graphql-core's parser and validator, with our limits, and with checkpoints that let other requests run."""

from contextlib import ExitStack
from functools import partial
from typing import Any, Self, cast

from graphql import (
    DocumentNode,
    GraphQLError,
    GraphQLSchema,
    Location,
    OverlappingFieldsCanBeMergedRule,
    Source,
    Token,
    ValidationContext,
    ValidationRule,
    specified_rules,
    validate,
)
from graphql.language.parser import Parser
from msgspec import Struct

from tickwork.api.engine import bounds
from tickwork.api.engine.errors import RequestError
from tickwork.api.engine.sliced_input import SlicedText
from tickwork.time_slices import checkpoint

# Errors are costly, since each searches the schema for what might have been meant.
MOST_ERRORS = 10
# A longer document is read with a checkpoint at each character.
MOST_UNSLICED_CHARACTERS = 10_000


class _Span(Struct, eq=False, gc=False):
    """A node's place in its document. graphql-core's `Location` holds tokens too, which double a cached tree's size."""

    start: int
    end: int
    source: Source


class _Parser(Parser):
    def loc(self, start_token: Token) -> Location:
        return cast(Location, _Span(start_token.start, self._lexer.last_token.end, self._lexer.source))

    def advance_lexer(self) -> None:
        checkpoint()
        passed = self._lexer.token
        super().advance_lexer()
        # Tokens are linked both ways. Without the links back, they are freed as soon as the document is parsed.
        while passed is not self._lexer.token and passed.next:
            passed = passed.next
            passed.prev = None


class _Checkpoints(ValidationRule):
    def enter(self, *_: object) -> None:
        checkpoint()


class _Comparisons:
    """Counts the merging rule's comparisons, in place of its budget, which is the only hook in its loops.

    graphql-core does `budget -= count`, and then tests `budget < 0`. Here the subtraction raises instead.
    """

    made = 0

    def __sub__(self, count: int) -> Self:
        self.made += count
        bounds.COMPARISONS.check(self.made)
        checkpoint()
        return self

    def __lt__(self, _: int) -> bool:
        return False


def _merging_rule(cleanup: ExitStack, context: ValidationContext) -> OverlappingFieldsCanBeMergedRule:
    """Builds the rule that compares fields of the same name, with our limit. Its own allows about half a second."""
    rule = OverlappingFieldsCanBeMergedRule(context)
    rule.rule_context.remaining_complexity_budget = cast(int, _Comparisons())
    # A rule is part of a reference cycle, which would keep its record of comparisons until a full garbage collection.
    cleanup.callback(delattr, rule, "rule_context")
    return rule


_OTHER_RULES = [rule for rule in specified_rules if rule is not OverlappingFieldsCanBeMergedRule]


def parsed(query: str) -> DocumentNode:
    source = Source(SlicedText(query) if len(query) > MOST_UNSLICED_CHARACTERS else query)
    try:
        return _Parser(source, max_tokens=bounds.TOKENS.most, allow_empty_selection_sets=False).parse_document()
    except RecursionError:
        raise bounds.DEPTH.refusal() from None
    except GraphQLError as error:
        # The parser reports its own limit as a syntax error.
        if error.message.startswith("Syntax Error: Document contains more than"):
            raise bounds.TOKENS.refusal() from None
        raise RequestError.invalid([error]) from None


def require_valid(schema: GraphQLSchema, document: DocumentNode) -> None:
    # The merging rule runs first and alone, so that a document past its limit is refused quickly.
    with ExitStack() as cleanup:
        conflicts = validate(schema, document, [_Checkpoints, cast(Any, partial(_merging_rule, cleanup))], MOST_ERRORS)
    # Conflicts are reported only if nothing else is wrong.
    if errors := validate(schema, document, [_Checkpoints, *_OTHER_RULES], MOST_ERRORS) or conflicts:
        raise RequestError.invalid(errors)
