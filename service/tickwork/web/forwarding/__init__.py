"""Under `--workers`, getting each campaign's work to the one worker that is its home.

Any worker can serve any campaign, but each that does must read what the others wrote, render the same answers again,
and take turns at the campaign's lock. So a short POST is forwarded, and a connection that stays with one campaign is
handed over. Wherever neither is to be had, a worker serves the request itself.
"""
