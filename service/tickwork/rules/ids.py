"""Making and reading ids. Each is random, so it gives away no count or order, and carries its type and campaign."""

import os
import re

_RANDOM_BYTES = 8
_IN_CAMPAIGN = re.compile(r"[a-z]{3}_([0-9a-f]{16})(?:[0-9a-f]{16})?")

CAMPAIGN = "cmp"


def new(prefix: str, campaign_id: str = "") -> str:
    return f"{prefix}_{campaign_key(campaign_id)}{os.urandom(_RANDOM_BYTES).hex()}"


def campaign_of(id: str) -> str | None:
    """None where the text is no id of ours."""
    match = _IN_CAMPAIGN.fullmatch(id)
    return f"{CAMPAIGN}_{match[1]}" if match else None


def campaign_key(id: str) -> str:
    """The part that an id of ours shares with every other in its campaign."""
    return id[4:20]
