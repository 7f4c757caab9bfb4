"""The middleware, in its order."""

from starlette.types import ASGIApp

from tickwork.settings import Settings
from tickwork.web.middleware.body_size import BodyLimit
from tickwork.web.middleware.cors import Cors
from tickwork.web.middleware.errors import ErrorHandler
from tickwork.web.middleware.rate_limit import RateLimit
from tickwork.web.middleware.tracing import Tracing


def with_middleware(app: ASGIApp, settings: Settings) -> ASGIApp:
    """From the inside out. `protocols/short_posts.py` takes the same steps, so a new one goes there too."""
    app = BodyLimit(app)
    if settings.rate_limit != "off":
        app = RateLimit(app)
    app = ErrorHandler(app)
    # Outside those, so that even a 500 can be read by a page on another origin.
    return Tracing(Cors(app, settings.cors_origins))
