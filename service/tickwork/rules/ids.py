"""Making and reading ids. Each is random, so it gives away no count or order, and carries its type and campaign."""

import os
import re

_RANDOM_BYTES = 8
# Each read of the system's randomness is a system call.
_READ_AT_ONCE = 128
_IN_CAMPAIGN = re.compile(r"[a-z]{3}_([0-9a-f]{16})(?:[0-9a-f]{16})?")

CAMPAIGN = "cmp"

_unused: list[str] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unused.clear)


def new(prefix: str, campaign_id: str = "") -> str:
    return f"{prefix}_{campaign_key(campaign_id)}{_random_part()}"


def _random_part() -> str:
    try:
        return _unused.pop()
    except IndexError:
        first, *rest = os.urandom(_RANDOM_BYTES * _READ_AT_ONCE).hex(" ", _RANDOM_BYTES).split()
        _unused.extend(rest)
        return first


def campaign_of(id: str) -> str | None:
    """None where the text is no id of ours."""
    match = _IN_CAMPAIGN.fullmatch(id)
    return f"{CAMPAIGN}_{match[1]}" if match else None


def campaign_key(id: str) -> str:
    """The part that an id of ours shares with every other in its campaign."""
    return id[4:20]
