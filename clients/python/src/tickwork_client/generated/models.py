# Made from schema/schema.graphql by clients/python/generate.py. Do not edit.

from __future__ import annotations

from datetime import datetime
from typing import Any

from pydantic import Field

from ..model import Model, Polymorphic
from . import enums

class Node(Model):
    """A thing that `Query.node` can look up."""
    id: str

class Event(Polymorphic):
    """Something that changed the caller's view. Scalars, progress and rolls are as they were then. `clock`, `character`
    and the like are as they are now, so that a client's cache is never handed an old state. New types of event may be
    added: fall back on `summary`."""
    id: str
    cursor: str
    at: datetime
    actor: Node | None
    actor_name: str
    acted_by: Node | None
    token_name: str | None
    action_id: str
    origin: str | None
    bookkeeping: bool
    undone: bool
    undoes_action_id: str | None
    seen_by_table: bool | None
    ends_action: bool
    summary: str

class CharacterEvent(Event):
    """An event of one character."""
    character_id: str

class ClockEvent(Event):
    """An event about one clock. To keep a copy of the board current, store the `clock` of each such event."""
    clock_id: str
    clock_name: str

class ActionUndone(Event):
    """An action was taken back. Only GMs get this; the table gets the changes to its own view."""
    undone_action_id: str

class AfflictionChanged(CharacterEvent):
    """An affliction was suffered, prevented or healed."""
    affliction_id: str

class CampaignChanged(Event):
    """The campaign was founded or edited, or its session, conflict or turn changed."""

class ChallengeChanged(Event):
    """A challenge was prepared, started, edited, ended or deleted, or its clocks or races changed."""
    challenge_id: str

class CharacterChanged(CharacterEvent):
    """Anything on a character's sheet changed. It follows the events that tell what and why."""

class CheckChanged(Event):
    """A held check was resolved or cancelled, or a check changed in some other way than by a roll."""
    check_id: str
    check: Check | None

class CheckRolled(Event):
    """A check was rolled or rerolled."""
    check_id: str
    check: Check | None
    roll: Roll

class ClockAdded(ClockEvent):
    """A clock came into the caller's view: created or, for the table, started or no longer secret."""
    after_clock_id: str | None

class ClockChanged(ClockEvent):
    """A clock was edited, restored, started, discarded, revealed or reset."""
    previous: Progress | None
    current: Progress | None
    reason: str | None
    fields: list[str] | None

class ClockEnded(ClockEvent):
    """A clock's last box was marked, its last die dropped, or a GM ended it."""
    outcome: str | None
    reason: str | None

class ClockHinted(ClockEvent):
    """The GM gave a hint about a clock."""
    text: str

class ClockRemoved(ClockEvent):
    """A clock left the caller's view. The event is the same whether the clock was deleted or made secret."""

class ClockTicked(ClockEvent):
    """A clock was ticked. An action gives one such event for each clock, however many ticks it made. The table gets it
    for OPEN clocks."""
    cause: enums.TickCause
    before: Progress
    after: Progress
    rolls: list[PoolRoll]
    reason: str | None

class ClocksReordered(Event):
    """A clock was moved, or came back to the board."""
    clock_ids: list[str]

class GmNotice(Event):
    """An effect or a real-time tick could not be played. Only GMs get this."""
    reason: str = Field(alias="reasonOfGmNotice")
    clock_id: str

class MemberChanged(Event):
    """Someone joined or left, or their name, role or external ids changed."""
    member_id: str

class PhenomenonChanged(CharacterEvent):
    """A phenomenon was proposed or decided, or it occurred."""
    phenomenon_id: str
    reason: str | None

class PontusEventTriggered(CharacterEvent):
    """The Pontus answers a character's Chaos. What it does is for the GM to tell."""
    severity: int
    sin: enums.Sin | None
    reason: str | None

class RaceChanged(Event):
    """A race was set up, decided, changed or called off."""
    race_id: str

class RankChanged(CharacterEvent):
    """A character's Purpose, Ether or Chaos went up or down."""
    trait: enums.RankedTrait
    old_rank: int
    new_rank: int
    rank_cause: enums.RankCause
    reason: str | None
    sin: enums.Sin | None
    means: enums.Cleansing | None

class TimePassed(Event):
    """The GM let time pass. The ticks that it caused follow."""
    unit: enums.TimeUnit | None
    amount: int
    significant: bool

class TriggerFired(Event):
    """A trigger was fired. Only GMs get this."""
    trigger: str

class CampaignPayload(Model):
    """What became of a campaign."""
    events: list[Event]
    campaign: Campaign | None

class AfflictionPayload(Model):
    """What became of an affliction."""
    events: list[Event]
    affliction: Affliction | None
    character: Character | None

class CampaignMarkReadPayload(Model):
    """A campaign whose read mark was moved."""
    campaign: Campaign

class ChallengePayload(Model):
    """What became of a challenge."""
    events: list[Event]
    challenge: Challenge | None

class CharacterPayload(Model):
    """What became of a character."""
    events: list[Event]
    character: Character | None

class CheckPayload(Model):
    """What became of a check."""
    events: list[Event]
    check: Check | None

class ClockPayload(Model):
    """What became of a clock."""
    events: list[Event]
    clock: Clock | None

class UserUpdatePayload(Model):
    """A user who was changed."""
    user: User

class MemberPayload(Model):
    """What became of a member."""
    events: list[Event]
    member: Member | None
    secret: str | None
    campaign: Campaign | None

class InvitePayload(Model):
    """An invite that was made or revoked."""
    invite: Invite
    code: str | None

class MetadataPayload(Model):
    """What became of a thing's metadata."""
    events: list[Event]
    node: Node | None

class NodesCopyPayload(Model):
    """The copies that were made."""
    events: list[Event]
    nodes: list[Node]

class PairingPayload(Model):
    """A code to type into another device."""
    code: str
    expires_at: datetime

class UserPayload(Model):
    """A user, with a new token."""
    user: User
    secret: str

class PhenomenonPayload(Model):
    """What became of a phenomenon."""
    events: list[Event]
    phenomenon: Phenomenon | None
    character: Character | None

class RacePayload(Model):
    """What became of a race."""
    events: list[Event]
    race: Race | None

class SignInStartPayload(Model):
    """A sign-in that has begun."""
    url: str

class TokenPayload(Model):
    """A token that was made or revoked."""
    token: Token
    secret: str | None

class UserDeletePayload(Model):
    """A user who is gone."""
    user_id: str

class WebhookPayload(Model):
    """A webhook that was made, edited or deleted."""
    webhook: Webhook
    secret: str | None

class WebhookTestPayload(Model):
    """A test of a webhook."""
    webhook: Webhook
    delivery: WebhookDelivery

class Check(Node):
    """A check or a project roll. A project roll is for GMs alone unless its clock was OPEN."""
    status: enums.CheckStatus
    roller: Node | None
    character: Node | None
    challenge: Node | None
    project: Node | None
    roll: Roll
    approach: str | None
    secret: bool
    clocks: list[CheckClock]
    metadata: Any
    only_named: bool
    reroll_count: int
    earns_another_roll: bool
    can_resolve: bool
    can_reroll: bool

class Roll(Model):
    """The dice of a check, and what they came to."""
    pool: int | None
    dice: list[int]
    threat_dice: list[int]
    result: enums.CheckResult
    supplied: bool
    label: str | None
    other_dice: list[OtherDie]

class Progress(Model):
    """Boxes marked and left on a track; dice dropped and left in a pool."""
    size: int
    filled: int
    remaining: int

class PoolRoll(Model):
    """One roll of a pool."""
    faces: list[int]
    dropped: int
    supplied: bool

class Campaign(Node):
    """One table's game. To anyone who is not a member, it does not exist."""
    name: str
    external_ids: list[str]
    cursor: str
    me: Member
    session_number: int | None
    in_conflict: bool
    turn_number: int | None
    strict_dice: bool
    max_impact: int
    metadata: Any

class Affliction(Node):
    """Harm that a character has come to."""
    character: Node
    kind: enums.AfflictionKind
    name: str
    status: enums.AfflictionStatus
    healing: Node | None
    can_prevent: bool

class Character(Node):
    """Someone in the story. The whole table sees their sheet, unless they are secret."""
    campaign: Node
    name: str
    player: Node | None
    potential: Potential | None
    clocks: list[Node]
    external_ids: list[str]
    metadata: Any
    notes: str | None
    client_id: str | None
    secret: bool
    can_act: bool
    afflictions: list[Node]

class Challenge(Node):
    """An encounter built of clocks, links and races. A check in it moves them all."""
    campaign: Node
    name: str
    description: str | None
    client_id: str | None
    status: enums.ChallengeStatus
    conflict: bool
    result: enums.ChallengeResult | None
    clocks: list[Node]
    races: list[Node]

class Clock(Node):
    """A track that fills or a dice pool that drains. When it ends, its outcome happens."""
    campaign: Node
    name: str
    kind: enums.ClockKind
    form: enums.ClockForm
    status: enums.ClockStatus
    visibility: enums.Visibility
    color: str | None
    hints: list[Hint]
    discard_reason: enums.DiscardReason | None
    character: Node | None
    challenge: Node | None
    external_ids: list[str]
    client_id: str | None
    description: str | None
    tags: list[str]
    race: Node | None
    version: int
    can_tick: bool
    can_restore: bool
    can_roll_project: bool
    can_pause: bool
    can_edit: bool
    progress: Progress | None
    outcome: str | None
    traits: list[str] | None
    triggers: list[str] | None
    unit: enums.TimeUnit | None
    repeats: bool | None
    players_may_tick: bool | None
    owner_may_tick: bool | None
    metadata: Any
    minimum: int | None
    ticks_on: list[ResultTicks] | None
    carry_over: bool | None
    size_step: int | None
    real_time: RealTime | None
    paused: bool | None
    shared_with: list[Node] | None
    effects: list[Effect] | None
    gm_actions: list[str] | None
    notes: str | None
    reveal_on_end: bool | None
    starts_after: list[Node] | None
    starts_after_any: bool | None
    always_in_play: bool | None
    only_own_checks: bool | None
    ends_challenge: enums.ChallengeResult | None

class User(Node):
    """Someone with a login. A user is visible only to themselves."""
    name: str
    token: Token
    identities: list[Identity]

class Member(Node):
    """A seat in a campaign."""
    name: str
    role: enums.Role
    external_ids: list[str]
    has_login: bool
    allow_act_as: bool

class Invite(Model):
    """A standing offer of a seat. Only GMs see it, and it has no events."""
    id: str
    role: enums.Role
    member_id: str | None
    replace_login: bool
    uses_left: int | None
    expires_at: datetime

class Phenomenon(Node):
    """A helpful, plausible turn of events, bought with Purpose."""
    character: Node
    kind: enums.PhenomenonKind
    description: str
    status: enums.PhenomenonStatus

class Race(Node):
    """Clocks that run at the same time. Those that end by the same action tie, and all win."""
    mode: enums.RaceMode
    clocks: list[Node]
    decided: bool
    winners: list[Node]

class Token(Model):
    """A way to log in. Its secret is shown once, when it is made."""
    id: str
    name: str
    campaign_id: str | None
    role: enums.Role | None
    permission: enums.Permission
    expires_at: datetime | None
    parent_id: str | None
    created_at: datetime
    last_used_at: datetime | None

class Webhook(Model):
    """A URL that is told of a campaign's events, in order and at least once."""
    id: str
    url: str
    format: enums.WebhookFormat
    audience: enums.Audience
    events: list[str] | None
    tag: str | None
    clock_ids: list[str] | None
    owner_id: str
    created_at: datetime
    disabled_reason: str | None
    failing_since: datetime | None
    enabled: bool
    deliveries: list[WebhookDelivery]

class WebhookDelivery(Model):
    """One call to a webhook's receiver. A retry is another."""
    message_id: str
    event_type: str
    at: datetime
    milliseconds: int
    status: int | None
    error: str | None

class CheckClock(Model):
    """A clock that was named for a check."""
    clock: Node
    times: int
    hold_back: bool

class OtherDie(Model):
    """A die of a game with other dice, as the tabletop rolled it."""
    sides: int
    face: int
    label: str | None

class Potential(Model):
    """What a character can spend to bend the story, and the Chaos that they carry."""
    pureblood: bool
    purpose: Rank
    ether: Rank
    chaos: int
    spent_this_turn: bool
    backstory: list[str]
    phenomena: list[Node]

class Hint(Model):
    """A hint that the GM has given about a clock."""
    id: str
    text: str
    at: datetime

class ResultTicks(Model):
    """How often a check with one result ticks a clock."""
    result: enums.CheckResult
    times: int

class RealTime(Model):
    """When a clock ticks by itself: at an interval of `seconds`, or by `cron` in a `timeZone`."""
    seconds: int | None
    cron: str | None
    time_zone: str | None
    next_tick_at: datetime | None

class Effect(Model):
    """Something that a clock sets off. It is played as a further move of the same action."""
    when: enums.EffectCondition
    at: int | None
    action: enums.EffectAction
    clock: Node | None
    amount: int
    text: str | None
    unit: enums.TimeUnit | None

class Identity(Model):
    """An account at a sign-in provider, which logs in as the user."""
    id: str
    provider_id: str
    name: str | None

class Rank(Model):
    """A character's Purpose or Ether."""
    current: int
    max: int
    awarded_this_session: bool
    can_spend: bool
    can_award: bool
