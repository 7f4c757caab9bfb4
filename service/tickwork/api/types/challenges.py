"""Challenges: encounters that run themselves."""

import strawberry

from tickwork.api.helpers import refs
from tickwork.api.helpers.fields import derived, field, links, optional, target
from tickwork.api.helpers.mutations import Keyed, OnCampaign, Payload, move, subject
from tickwork.api.helpers.node import Node
from tickwork.api.helpers.paging import connection
from tickwork.api.types.clock_editing import ClockSpec
from tickwork.api.types.members import CLIENT_ID, GIVE_CLIENT_ID
from tickwork.api.types.races import MODE
from tickwork.core.write.copying import with_source
from tickwork.rules.moves import challenges, copying
from tickwork.rules.permissions import Permission
from tickwork.rules.things.challenge import ChallengeResult, ChallengeStatus
from tickwork.rules.things.race import RaceMode

CONFLICT = "Whether the campaign is in conflict, and counts turns, while it is ACTIVE."
DESCRIPTION = "The situation. The table can read it once the challenge starts."


@strawberry.type(description="An encounter built of clocks, links and races. A check in it moves them all.")
class Challenge(Node):
    campaign: refs.Campaign = derived(lambda projection, _: projection.campaign, "The campaign that it is in.")
    name: str = field("Its name.")
    description: str | None = field(DESCRIPTION)
    client_id: str | None = derived(lambda projection, view: projection.client_id(view.id), CLIENT_ID)
    status: ChallengeStatus = field("Where it is in its life.")
    conflict: bool = field(CONFLICT)
    result: ChallengeResult | None = field("Null until it has ENDED.")
    clocks: list[refs.Clock] = links(
        "clock_ids", "Those that the caller knows of, in display order, discarded ones too."
    )
    races: list[refs.Race] = links("race_ids", "The races that those clocks are in.")


ChallengeConnection = connection(Challenge)


@strawberry.type(description="What became of a challenge.")
class ChallengePayload(Payload):
    challenge: Challenge | None = subject("Null where it is deleted or out of the caller's view.")


@strawberry.input(description="A clock of a new challenge.")
class ChallengeClockInput:
    ref: str | None = optional("A temporary name, by which links, races and effects in this input refer to the clock.")
    clock: ClockSpec = field("The clock.")
    starts_after_refs: list[str] | None = optional(
        "The `ref`s of clocks to wait for: this clock stays PENDING until each has ended. Cycles are refused."
    )


@strawberry.input(description="A race of a new challenge.")
class ChallengeRaceInput:
    refs: list[str] = field("Two or more of the challenge's clocks.")
    mode: RaceMode = field(MODE, default=RaceMode.FIRST_WINS)


@move(challenges.create, ChallengePayload, Permission.PREPARE)
class ChallengeCreateInput(OnCampaign):
    """Prepares a challenge with its clocks, links and races. GMs only."""

    name: str = field("Its name.")
    description: str | None = optional(DESCRIPTION)
    conflict: bool = field(CONFLICT, default=True)
    client_id: str | None = optional(GIVE_CLIENT_ID)
    start: bool = field("Start it at once. Otherwise it is PREPARED, and unknown to the table.", default=False)
    clocks: list[ChallengeClockInput] | None = optional("Up to 100, in display order.")
    races: list[ChallengeRaceInput] | None = optional("Races among them.")


@strawberry.input
class OnChallenge(Keyed):
    challenge_id: strawberry.ID = target("The challenge.")


@move(challenges.update, ChallengePayload, Permission.PREPARE)
class ChallengeUpdateInput(OnChallenge):
    """Edits a challenge. To move a clock in or out, use `clockUpdate`. GMs only. A field that is left out is unchanged,
    and null clears a field.
    """

    name: str | None = optional("Its name.")
    description: str | None = optional(DESCRIPTION)
    conflict: bool | None = optional(CONFLICT)


@move(challenges.start, ChallengePayload, Permission.PREPARE)
class ChallengeStartInput(OnChallenge):
    """Starts a PREPARED challenge, and those of its clocks that wait for no other and are not `pending`. GMs only."""


@move(challenges.end, ChallengePayload, Permission.PREPARE)
class ChallengeEndInput(OnChallenge):
    """Ends an ACTIVE challenge, and discards its unfinished clocks. GMs only."""

    result: ChallengeResult = field("How it went.")


@move(challenges.delete, ChallengePayload, Permission.PREPARE)
class ChallengeDeleteInput(OnChallenge):
    """Deletes a challenge. GMs only."""

    keep_clocks: bool = field(
        "Leave its clocks on the board, in no challenge. Otherwise they are deleted.", default=False
    )


@move(copying.copy_challenge, ChallengePayload, Permission.PREPARE, prepare=with_source)
class ChallengeCopyInput(OnChallenge):
    """Makes a fresh PREPARED copy. Clocks that have run are empty again, and a clock that was revealed by ending gets
    its earlier visibility back. Hints, external ids, and links and races to clocks outside the challenge are not
    copied. GMs only.
    """

    campaign_id: strawberry.ID | None = optional(
        "Another campaign of which the caller is a GM. Left out, the same one."
    )
    name: str | None = optional("The copy's name. Left out, the original's.")
