"""Which worker a request is best served by, going by its text alone. A wrong guess does no harm."""

import re
from time import monotonic

from cachebox import FIFOCache, TTLCache

from tickwork.rules.ids import campaign_key

# Seconds after a change, for which its campaign's reads go there too. One at rest is quicker read from any cache.
IN_PLAY = 30
# Subscribers past so many in a row are a crowd, which all the workers together reach sooner than one.
CROWD = 25
# Seconds with none sent home, that end the row.
LULL = 600
REMEMBERED = 10_000
# The start of a campaign's part in any id.
# A search is several times quicker for a pattern that begins with one fixed character.
_CAMPAIGN = re.compile(rb"_(?<=[a-z]{3}_)([0-9a-f]{8})")


class Homes:
    """They are the workers with the lowest numbers. None stands for any worker."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._in_play_until: FIFOCache[bytes, float] = FIFOCache(REMEMBERED)
        self._subscribers: TTLCache[bytes, int] = TTLCache(REMEMBERED, global_ttl=LULL)

    def notice(self, campaign_id: str) -> None:
        """Another process has changed it."""
        self._in_play_until[campaign_key(campaign_id)[:8].encode()] = monotonic() + IN_PLAY

    def of_request(self, body: bytes) -> int | None:
        if not (found := _CAMPAIGN.search(body)):
            return None
        if b"mutation" in body:
            self._in_play_until[found[1]] = monotonic() + IN_PLAY
        elif self._in_play_until.get(found[1], 0) < monotonic():
            return None
        return int(found[1], 16) % self.count

    def of_subscriber(self, operation: bytes) -> int | None:
        if not (found := _CAMPAIGN.search(operation)) or (sent := self._subscribers.get(found[1], 0)) == CROWD:
            return None
        self._subscribers[found[1]] = sent + 1
        return int(found[1], 16) % self.count
