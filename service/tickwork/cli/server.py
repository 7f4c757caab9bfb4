"""`tickwork serve`."""

import asyncio

import typer

from tickwork.accounts.operator import enroll_owner
from tickwork.cli import demo
from tickwork.cli.setup import database, read_settings
from tickwork.core.service import open_service
from tickwork.monitoring.logs import start_logging
from tickwork.ops.cluster import private_cluster
from tickwork.server.listeners import listening, url_of
from tickwork.server.run import run
from tickwork.settings import Settings


def serve(**flags: object) -> None:
    settings = read_settings(**flags)
    start_logging(settings.log_level)
    # The owner's token is shown only once, so the port is taken first: a failed start must not waste the token.
    with database(settings, private_cluster) as settings, listening(settings) as listeners:
        typer.echo(asyncio.run(_welcome(settings, url_of(listeners[0]))))
        run(settings, listeners)


async def _welcome(settings: Settings, address: str) -> str:
    paragraphs = []
    async with open_service(settings) as service:
        if secret := await enroll_owner(service):
            paragraphs.append(f"Owner token: {secret}\nIt is shown only now. `tickwork user add owner` makes another.")
        if settings.demo:
            paragraphs.append(await demo.set_up(service, str(settings.public_url or address).rstrip("/")))
    return "\n\n".join([*paragraphs, f"Tickwork is at {address}, and its explorer at {address}/graphql"])
