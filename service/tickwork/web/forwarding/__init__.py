"""Under `--workers`, handing each short POST to the one worker that is its campaign's home.

Any worker can serve any campaign, but each that does must read what the others wrote, render the same answers again,
and take turns at the campaign's lock. Wherever forwarding is not to be had, a worker serves the request itself.
"""
