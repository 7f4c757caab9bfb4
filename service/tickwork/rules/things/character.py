"""A character, with their Potential, afflictions and phenomena."""

from msgspec import Struct

from tickwork.rules import metadata
from tickwork.rules.described_enum import DescribedEnum
from tickwork.rules.things.thing import GMS, Creation, Thing

MOST_CHAOS = 5


class PotentialTrait(DescribedEnum):
    """The two traits of Potential, which can be spent."""

    PURPOSE = "PURPOSE", "Prevents afflictions and brings about phenomena."
    ETHER = "ETHER", "Rerolls checks and pays for spells."


class AfflictionKind(DescribedEnum):
    """What kind of harm it is."""

    WOUND = "WOUND", "Bodily harm."
    SUBDUAL = "SUBDUAL", "Being overpowered."
    CONVICTION = "CONVICTION", "Being convinced of something."
    PERSUASION = "PERSUASION", "Being talked into something."
    CONDITION = "CONDITION", "Any other lasting state."


class AfflictionStatus(DescribedEnum):
    """Whether a character still suffers an affliction."""

    SUFFERED = "SUFFERED", "The character still suffers it."
    PREVENTED = "PREVENTED", "Purpose was spent, and it never happened."
    HEALED = "HEALED", "Its time ran out, or the GM healed it."


class PhenomenonKind(DescribedEnum):
    """What Purpose brings about."""

    ACQUAINTANCE = "ACQUAINTANCE", "Someone here knows the character. They owe nothing."
    CHANCE_ENCOUNTER = "CHANCE_ENCOUNTER", "A meeting with people who already meant to be there."
    ENVIRONMENT = "ENVIRONMENT", "A change of weather or surroundings. In conflict it waits for the end of the turn."
    HISTORY = "HISTORY", "A fact of the past that contradicts nothing told."
    SCENERY = "SCENERY", "A helpful feature of the place."
    SPECIAL_KNOWLEDGE = "SPECIAL_KNOWLEDGE", "Something that the character knows. It joins their backstory."
    OTHER = "OTHER", "Anything else helpful and plausible."


class PhenomenonStatus(DescribedEnum):
    """Where a phenomenon stands."""

    PROPOSED = "PROPOSED", "Waiting for the GM. Nothing is spent yet."
    DENIED = "DENIED", "Turned down, at no cost."
    APPROVED = "APPROVED", "Paid for, and waiting for the end of the turn."
    OCCURRED = "OCCURRED", "It has happened."


class Rank(Struct, frozen=True):
    current: int
    max: int
    awarded_this_session: bool = False


class Potential(Struct, frozen=True, kw_only=True):
    purpose: Rank
    ether: Rank
    chaos: int = 0
    pureblood: bool = False
    spent_this_turn: bool = False

    def rank(self, trait: PotentialTrait) -> Rank:
        return self.purpose if trait is PotentialTrait.PURPOSE else self.ether


class Character(Creation, frozen=True, kw_only=True):
    PREFIX = "chr"
    INDEXED = ("name_key", "client_key", "player_id", "allowance", "external_ids", "spent_this_turn")

    # May name a member who has left. Removing a member cannot be undone, so it must not change things that can be.
    player_id: str | None = None
    potential: Potential | None = None
    external_ids: tuple[str, ...] = ()
    metadata: str = metadata.EMPTY
    # For its player and the GMs.
    notes: str | None = None
    # Only GMs know of a secret character, who has no player.
    secret: bool = False

    @property
    def public_name(self) -> str:
        """A name that is safe in an error message, which a GM's bot may show to the table."""
        return "This character" if self.secret else self.name

    @property
    def allowance(self) -> str:
        """Whose limits the character counts against: their player's id, or `GMS`."""
        return self.player_id or GMS

    @property
    def spent_this_turn(self) -> bool:
        return self.potential is not None and self.potential.spent_this_turn


class Affliction(Thing, frozen=True, kw_only=True):
    PREFIX = "aff"
    INDEXED = ("character_id", "healing_id", "fresh")

    character_id: str
    kind: AfflictionKind
    name: str
    status: AfflictionStatus = AfflictionStatus.SUFFERED
    healing_id: str | None = None
    # Whether Purpose can still prevent it: true until a turn or time passes, or a session starts or ends.
    fresh: bool = True

    @property
    def linked_ids(self) -> tuple[str, ...]:
        return (self.healing_id,) if self.healing_id else ()


class Phenomenon(Thing, frozen=True, kw_only=True):
    PREFIX = "phe"
    INDEXED = ("character_id", "status")

    character_id: str
    kind: PhenomenonKind
    description: str
    status: PhenomenonStatus = PhenomenonStatus.PROPOSED
