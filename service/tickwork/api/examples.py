"""The example operations in schema/operations, which the explorer and the demo use."""

from functools import cache

from tickwork.shipped import shipped_folder

# In this order, each example needs only ids that an earlier one gave.
TOUR = (
    *("MyCampaigns", "CreateCampaign", "CreateClock", "Board", "LiveStream", "Tick", "History", "Undo", "GiveHint"),
    *("CreateInvite", "AcceptInvite", "CreateOverlayToken", "CreateCharacter", "StartSession"),
    *("CastSpell", "ProposePhenomenon", "ApprovePhenomenon", "Afflict", "PassTime", "CharacterSheet"),
    *("PrepareHeist", "StartChallenge", "RollCheck", "Reroll", "ResolveCheck"),
)


@cache
def examples() -> dict[str, str]:
    """Each file holds one operation, and has its name. The tour comes first, and then any others."""
    files = sorted(shipped_folder("_schema", "schema").glob("operations/*.graphql"))
    texts = {file.stem: file.read_text(encoding="utf-8") for file in files}
    return {name: texts[name] for name in TOUR} | texts
