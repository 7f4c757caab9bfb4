"""Checking that an uploaded campaign has the invariants which the rules rely on.

Players' allowances are not checked, because play can exceed them, as when a GM hides a player's clocks.
"""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from tickwork.rules import limits
from tickwork.rules.addresses import with_client_id
from tickwork.rules.campaign import Campaign
from tickwork.rules.dice import D6, faces
from tickwork.rules.draft import Draft
from tickwork.rules.moves import counters, effect_fields, external_ids, potential, rolls
from tickwork.rules.moves.clock_fields import as_given, check_not_full, written
from tickwork.rules.refusal import bad_input
from tickwork.rules.things import (
    Affliction,
    Challenge,
    Character,
    Check,
    Clock,
    Header,
    Member,
    Phenomenon,
    Race,
    Thing,
)
from tickwork.rules.things.challenge import ChallengeStatus
from tickwork.rules.things.character import PhenomenonStatus, PotentialTrait
from tickwork.rules.things.clock_values import ClockStatus
from tickwork.rules.things.race import FEWEST_RUNNERS
from tickwork.rules.things.thing import Creation
from tickwork.rules.time_units import MINUTES, MINUTES_A_DAY, TimeUnit


def check(draft: Draft, thing: Thing) -> None:
    """Refuses a thing that breaks an invariant. The draft holds the whole campaign, and its caller is a GM."""
    campaign = draft.campaign
    if isinstance(thing, Header | Member | Character | Affliction | Challenge):
        limits.name(thing.name)
    if isinstance(thing, Creation) and thing.client_key:
        with_client_id(draft.caller, thing, thing.client_id)
    if isinstance(thing, Member | Character):
        external_ids.claimed(draft, thing.id, list(thing.external_ids))
    if isinstance(thing, Affliction | Phenomenon):
        _require_named(campaign, "character_id", [thing.character_id])
    match thing:
        case Header():
            _header(campaign, thing)
        case Member():
            limits.at_most(campaign.count(Member), limits.MEMBERS, "members in a campaign")
        case Character():
            _character(draft, thing)
        case Phenomenon():
            limits.text(thing.description, "description")
        case Challenge():
            _challenge(campaign, thing)
        case Clock():
            _clock(draft, thing)
        case Race():
            _race(campaign, thing)
        case Check():
            _check(thing)


def clock_in_cycle(campaign: Campaign) -> Clock | None:
    predecessors = {clock.id: clock.starts_after for clock in campaign.all(Clock) if clock.starts_after}
    try:
        TopologicalSorter(predecessors).prepare()
    except CycleError as error:
        return campaign.require(Clock, error.args[1][0])
    return None


def _header(campaign: Campaign, header: Header) -> None:
    external_ids.checked(list(header.external_ids))
    limits.number(header.max_impact, "max_impact", most=limits.TIMES, what="ticks at a time")
    in_conflict = campaign.count(Challenge, "is_active_conflict") > 0
    _require(
        header.in_conflict == in_conflict, "`turn_number` is set just while a challenge with `conflict` is ACTIVE."
    )
    _require(header.turn_number != 0, "`turn_number` counts from 1.")
    _require(header.sessions_started >= header.in_session, "`in_session` needs `sessions_started` above 0.")


def _character(draft: Draft, character: Character) -> None:
    campaign = draft.campaign
    _require(not (character.secret and character.player_id), "A `secret` character has no `player_id`.")
    phenomena = campaign.where(Phenomenon, "character_id", character.id)
    undecided = sum(phenomenon.status is PhenomenonStatus.PROPOSED for phenomenon in phenomena)
    limits.at_most(undecided, limits.PROPOSALS, "undecided phenomena for a character")
    if had := character.potential:
        potential.fresh({"purpose": had.purpose.max, "ether": had.ether.max, "chaos": had.chaos})
        for trait in PotentialTrait:
            _require(had.rank(trait).current <= had.rank(trait).max, f"Its {trait.title()} is above the maximum.")
        _require(campaign.header.in_conflict or not had.spent_this_turn, "`spent_this_turn` is only for a conflict.")


def _challenge(campaign: Campaign, challenge: Challenge) -> None:
    ended = challenge.status is ChallengeStatus.ENDED
    _require(ended == (challenge.result is not None), "A challenge has a `result` just when it is ENDED.")
    limits.at_most(
        campaign.count(Clock, "challenge_id", challenge.id), limits.CHALLENGE_CLOCKS, "clocks in a challenge"
    )


def _clock(draft: Draft, clock: Clock) -> None:
    campaign = draft.campaign
    _require_named(campaign, "challenge_id", [clock.challenge_id])
    _require_named(campaign, "character_id", [clock.character_id])
    _require_named(campaign, "starts_after", clock.starts_after)
    tidy = written(draft, clock, as_given(clock.but(shared_with_ids=())))
    inherited = clock.about(campaign.get(Character, clock.character_id))
    _require(inherited == clock, "`character_is_secret` and `owner_id` must follow from its character.")
    _require(not clock.ended_early or (clock.started and not clock.is_counter), "It cannot have `ended_early`.")
    _require(tidy.tags == clock.tags, "`tags` must each be there once, with no outer spaces.")
    for predecessor in campaign.each(Clock, clock.starts_after):
        counters.require_ending(predecessor, "be waited for", "starts_after")
    check_not_full(clock, "filled")
    _require(clock.on_board == (clock.discard_reason is None), "A clock has a `discard_reason` just when DISCARDED.")
    if clock.on_board:
        _require(
            clock.finished == (clock.status is ClockStatus.ENDED),
            "A clock on the board is ENDED just when full or `ended_early`.",
        )
        _require(clock.started != (clock.status is ClockStatus.PENDING), "`started` is false just while it is PENDING.")
    challenge = campaign.get(Challenge, clock.challenge_id)
    _require(not (clock.started and challenge and challenge.prepared), "It has `started`, but its challenge has not.")
    odd_minutes = clock.odd_days * MINUTES_A_DAY + clock.odd_minutes
    whole_unit = MINUTES.get(clock.unit or TimeUnit.MINUTE, 1)
    _require(
        odd_minutes < whole_unit, "`odd_days` and `odd_minutes` are the part of its unit that a timer has counted."
    )
    _require(tidy.real_time == clock.real_time, "`real_time` must be as a server writes it.")
    limits.at_most(campaign.count(Clock, "on_real_time"), limits.REAL_TIME_CLOCKS, "clocks on real time on a board")
    limits.at_most(len(clock.effects), limits.EFFECTS, "effects on a clock")
    _require_named(campaign, "effects", clock.effect_target_ids)
    for effect in clock.effects:
        effect_fields.check(clock, effect)
    racing = sum(not race.decided for race in campaign.where(Race, "clock_ids", clock.id))
    _require(racing <= 1, "A clock can be in only one undecided race.")


def _race(campaign: Campaign, race: Race) -> None:
    _require_named(campaign, "clock_ids", race.clock_ids)
    for clock in campaign.each(Clock, race.clock_ids):
        counters.require_ending(clock, "race", "clock_ids")
    runners = set(race.clock_ids)
    _require(len(race.clock_ids) == len(runners) >= FEWEST_RUNNERS, "A race needs two or more clocks, each named once.")
    _require(set(race.winner_ids) <= (runners if race.decided else set()), "Only a decided race's own clocks win it.")


def _check(check: Check) -> None:
    rolls.check_dice(check.pool or 0, check.threat)
    if check.approach is not None:
        limits.label(check.approach, "approach")
    _require(check.project_id is None or check.roll.pool is not None, "A project roll needs dice.")
    for stake in check.stakes:
        limits.times(stake.times, least=0)
        for roll in stake.dice or ():
            faces(roll, D6, "dice")


def _require_named(campaign: Campaign, field: str, ids: Iterable[str | None]) -> None:
    """Refuses an id that names nothing in the file."""
    _require(
        all(id is None or id in campaign.things for id in ids), f"`{field}` names something that is not in the file."
    )


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise bad_input(message, None)
