"""A campaign, and the lists of all that it holds."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry.scalars import JSON

from tickwork.api.helpers import fields, refs
from tickwork.api.helpers.context import Info
from tickwork.api.helpers.fields import argument, derived, field, resolver
from tickwork.api.helpers.mutations import Payload, subject
from tickwork.api.helpers.node import Node
from tickwork.api.helpers.paging import After, First, Last, Page, connection, latest, page_of
from tickwork.api.types.history import Before, FirstEvents, LastEvents, Types, history_page
from tickwork.api.types.sessions import Session
from tickwork.core.read import sessions
from tickwork.core.write import undo
from tickwork.rules import limits, tags, things
from tickwork.rules.archive import Selection
from tickwork.rules.kinds import ClockKind
from tickwork.rules.sight import Audience
from tickwork.rules.things.challenge import ChallengeStatus
from tickwork.rules.things.clock_values import ON_BOARD, ClockStatus
from tickwork.views import search as searching
from tickwork.views.clock import ClockView
from tickwork.views.cursors import cursor_at
from tickwork.views.things import (
    CampaignView,
    ChallengeView,
    CharacterView,
    CheckView,
    InviteView,
    MemberView,
    RaceView,
)
from tickwork.webhooks import discord_board, management

ExternalId = Annotated[str | None, argument("Only the one that has this external id.")]
EXTERNAL_IDS = (
    "An integration's own ids for the campaign, such as `discord:1234`, which `User.campaigns` can look up. Using "
    "an id that another campaign of the same GM has is a CONFLICT."
)
MAX_IMPACT = "The largest `times` that a player may give a clock in a challenge."
STRICT_DICE = "a player supplies no faces and no result, cancels no check, and rolls none while one of theirs is held."


@strawberry.type(description="One table's game. To anyone who is not a member, it does not exist.")
class Campaign(Node):
    name: str = field("Its name.")
    external_ids: list[str] = field(EXTERNAL_IDS)
    cursor: str = derived(
        lambda projection, _: projection.cursor,
        "Pass this as a subscription's `after` to get every event since this response, with no gap and no repeat.",
    )
    me: refs.Member = derived(lambda projection, _: projection.me, "The caller, or the member that they act as.")
    session_number: int | None = field("The number of the running session, from 1. Null between sessions.")
    in_conflict: bool = field("Whether any challenge with `conflict` is ACTIVE.")
    turn_number: int | None = field("The number of the current turn, from 1. Null outside conflict.")
    strict_dice: bool = field(f"With it, {STRICT_DICE}")
    max_impact: int = field(MAX_IMPACT)
    metadata: JSON | None = fields.metadata("An integration's own object. GMs write it, by `metadataSet`; all read it.")
    tags: list[str] = derived(
        lambda projection, _: projection.tags(), "The tags of the clocks on the caller's board, sorted."
    )
    held_checks: list[refs.Check] = derived(
        lambda projection, _: projection.each(CheckView, projection.held_check_ids()),
        "The checks that await resolving, oldest first.",
    )

    @resolver("The cursor of the newest event in the caller's view that they have marked as read.", cacheable=False)
    @staticmethod
    def read_cursor(root: CampaignView, info: Info) -> str:
        projection = info.context.projection(root.id)
        event_id = info.context.read_state(root.id).read_event_id
        return cursor_at(event_id, projection.audience) if event_id else projection.cursor

    @resolver(
        "How many events follow `readCursor`, up to 100. Only the first 1,000 events after it are examined. The "
        "caller's own events, bookkeeping and real-time ticks are not counted.",
        cacheable=False,
    )
    @staticmethod
    def unread_count(root: CampaignView, info: Info) -> int:
        return info.context.read_state(root.id).unread_count

    @resolver("When the newest event in the caller's view happened.", cacheable=False)
    @staticmethod
    def last_event_at(root: CampaignView, info: Info) -> datetime | None:
        return info.context.read_state(root.id).last_event_at

    @resolver(
        "For autocomplete: searches the caller's board by name, ignoring case and accents. Exact matches come first, "
        "then names that start with the text, names with a word that starts with it, names that contain it, and near "
        "misses."
    )
    @staticmethod
    def clocks_named(
        root: CampaignView, info: Info, name: Annotated[str, argument("What has been typed so far.")], first: First = 25
    ) -> list[refs.Clock]:
        return info.context.projection(root.id).clocks_named(name, limits.page(first, "first"))

    @resolver("The board as one chat message in Discord's Markdown, in the caller's view. Users' text is escaped.")
    @staticmethod
    def board_text(
        root: CampaignView,
        info: Info,
        tag: Annotated[str | None, argument("Only the clocks with this tag.")] = None,
        max_length: Annotated[
            int, argument("The most characters, from 200 to 10,000. The message says how many clocks did not fit.")
        ] = 2_000,
    ) -> str:
        limits.number(max_length, "maxLength", least=200, most=limits.TEXT_LENGTH, what="characters of text")
        return discord_board.text(info.context.projection(root.id), root.name, tag, max_length)

    @resolver("Everyone at the table, in order of joining.")
    @staticmethod
    def members(root: CampaignView, info: Info, external_id: ExternalId = None) -> list[refs.Member]:
        projection = info.context.projection(root.id)
        return projection.each(MemberView, projection.member_ids(external_id))

    @resolver("The invites that still work. Empty for the table.", cacheable=False)
    @staticmethod
    def invites(root: CampaignView, info: Info) -> list[refs.Invite]:
        projection = info.context.projection(root.id)
        return projection.each(InviteView, projection.invite_ids(info.context.service.now()))

    @resolver(
        "The caller's own webhooks and, for a GM, the campaign's, oldest first. Empty for a scoped token, in the "
        "table's view, and for a member who is acted as.",
        cacheable=False,
    )
    @staticmethod
    async def webhooks(root: CampaignView, info: Info) -> list[refs.Webhook]:
        return await management.listed(info.context.service, info.context.projection(root.id))

    @resolver("The clocks that the caller knows of, in display order.")
    @staticmethod
    def clocks(
        root: CampaignView,
        info: Info,
        status: Annotated[list[ClockStatus], argument("Only these. By default, the board.")] = list(ON_BOARD),  # noqa: B006
        kind: Annotated[list[ClockKind] | None, argument("Only these kinds.")] = None,
        search: Annotated[
            str | None,
            argument(
                "Only those with each of these words in their name, description or tags, ignoring case and accents."
            ),
        ] = None,
        external_id: ExternalId = None,
        first: First = 100,
        after: After = None,
        tag: Annotated[str | None, argument("Only those with this tag, ignoring case and outer spaces.")] = None,
        character_id: Annotated[strawberry.ID | None, argument("Only those about this character.")] = None,
        challenge_id: Annotated[strawberry.ID | None, argument("Only those of this challenge.")] = None,
    ) -> refs.ClockPage:
        words, kinds = searching.words_of(search or ""), set(kind or ())

        def keep(clock: ClockView) -> bool:
            return (kind is None or clock.kind in kinds) and (not words or searching.has_words(clock, words))

        projection = info.context.projection(root.id)
        keys = {
            "external_ids": external_id and projection.clock_external_id(external_id),
            "challenge_id": challenge_id and projection.resolve((things.Challenge,), challenge_id, "challengeId"),
            "character_id": character_id and projection.resolve((things.Character,), character_id, "characterId"),
            "tag_keys": tag and tags.key(tag),
        }
        ids = projection.look_up_clocks(frozenset(status), **keys)
        if projection.audience is not Audience.GM and (ClockStatus.DISCARDED in status or (after and after not in ids)):
            # No event tells the table that a clock which is off the board has changed its place.
            info.context.volatile = True
        archived = None
        if ClockStatus.DISCARDED in status:
            given = tuple((name, value) for name, value in keys.items() if value is not None)
            archived = Selection(things.Clock, keys=given, clock_kinds=None if kind is None else kinds, words=words)
        return page_of(projection, ClockView, ids, first, after, keep if words or kind is not None else None, archived)

    @resolver("The challenges that the caller knows of, oldest first.")
    @staticmethod
    def challenges(
        root: CampaignView,
        info: Info,
        status: Annotated[list[ChallengeStatus] | None, argument("Only these.")] = None,
        first: First = 100,
        after: After = None,
    ) -> refs.ChallengePage:
        projection = info.context.projection(root.id)
        statuses = set(ChallengeStatus if status is None else status)
        archived = Selection(things.Challenge) if ChallengeStatus.ENDED in statuses else None
        return page_of(projection, ChallengeView, projection.challenge_ids(statuses), first, after, archived=archived)

    @resolver("The characters, oldest first.")
    @staticmethod
    def characters(
        root: CampaignView, info: Info, external_id: ExternalId = None, first: First = 100, after: After = None
    ) -> refs.CharacterPage:
        projection = info.context.projection(root.id)
        return page_of(projection, CharacterView, projection.character_ids(external_id), first, after)

    @resolver("The races, oldest first. The table sees one only when it sees two or more of its clocks.")
    @staticmethod
    def races(
        root: CampaignView,
        info: Info,
        decided: Annotated[bool | None, argument("Only decided ones, or only undecided ones.")] = None,
        first: First = 100,
        after: After = None,
    ) -> refs.RacePage:
        projection = info.context.projection(root.id)
        archived = None if decided is False else Selection(things.Race)
        return page_of(projection, RaceView, projection.race_ids(decided), first, after, archived=archived)

    @resolver("History, oldest first; the first 100 by default. An edge's cursor is its event's.", cacheable=True)
    @staticmethod
    async def events(
        root: CampaignView,
        info: Info,
        clock_id: Annotated[strawberry.ID | None, argument("Only this clock's events.")] = None,
        first: FirstEvents = None,
        after: After = None,
        last: LastEvents = None,
        before: Before = None,
        types: Types = None,
        session: Annotated[
            int | None, argument("Only the events of the session with this number, leaving out any that were undone.")
        ] = None,
        since: Annotated[datetime | None, argument("Only those from this time on.")] = None,
    ) -> refs.EventPage:
        played = (
            [] if session is None else await sessions.played(info.context.service, info.context.projection(root.id))
        )
        within = next((one for one in played if one.number == session), None)
        if session is not None and within is None:
            return Page([], has_previous=False, has_next=False)
        return await history_page(
            info,
            root.id,
            subject_id=clock_id,
            types=types,
            session=within,
            since=since,
            first=first,
            after=after,
            last=last,
            before=before,
        )

    @resolver("The latest game sessions, oldest first.", graphql_type=list[Session], cacheable=True)
    @staticmethod
    async def sessions(root: CampaignView, info: Info, last: Last = 100) -> object:
        return latest(await sessions.played(info.context.service, info.context.projection(root.id)), last)

    @resolver("What `actionUndo` would take back. Null where there is nothing, and for the table.", cacheable=False)
    @staticmethod
    async def undoable(root: CampaignView, info: Info) -> refs.Undoable | None:
        return await undo.undoable(info.context.service, info.context.projection(root.id))


CampaignConnection = connection(Campaign)


@strawberry.type(description="What became of a campaign.")
class CampaignPayload(Payload):
    campaign: Campaign | None = subject("The campaign as the mutation left it; null once it is deleted.")
