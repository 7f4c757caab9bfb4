"""What each server process does once: it sets itself up, opens the service, and serves the web app."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib import import_module

import anyio.to_thread
from starlette.applications import Starlette
from starlette.types import ASGIApp

from tickwork.api.engine.response_cache import ResponseCache
from tickwork.background import running
from tickwork.core.jobs.running import running_jobs
from tickwork.core.service import open_service
from tickwork.monitoring.logs import start_logging
from tickwork.monitoring.metrics import start_counting
from tickwork.server.garbage import collect_on_growth
from tickwork.server.shutdown import on_stop_signal, stop_with_parent
from tickwork.settings import Settings
from tickwork.web.app import create_app
from tickwork.webhooks.dispatcher import delivering

log = logging.getLogger(__name__)


def start_process(settings: Settings) -> ASGIApp:
    """uvicorn's app factory. It runs in each worker."""
    start_logging(settings.log_level)
    if settings.metrics_token:
        start_counting()
    stop_with_parent()
    return create_app(settings, partial(_lifespan, settings))


@asynccontextmanager
async def _lifespan(settings: Settings, _: Starlette) -> AsyncIterator[dict[str, object]]:
    responses = ResponseCache(settings.response_cache_bytes) if settings.response_cache_bytes else None
    try:
        await _preload(settings)
        async with (
            open_service(settings) as service,
            delivering(service),
            running_jobs(service),
            running(collect_on_growth()),
        ):
            with on_stop_signal(service.feed.close):
                yield {"service": service, "responses": responses}
    except Exception:
        # uvicorn would log the traceback as a message, of which our log keeps only the first line.
        log.exception("The server could not start or stop")
        raise


async def _preload(settings: Settings) -> None:
    """Imports what libraries would otherwise import during a request, which would hold up every other request."""
    # Starlette streams through AnyIO, which loads most of itself at its first use.
    await anyio.to_thread.run_sync(lambda: None)
    if settings.sign_in_providers:
        import_module("tickwork.accounts.sign_in.providers")
        # Authlib's HTTP client also loads most of itself at its first use.
        await import_module("httpx2").AsyncClient().aclose()
