"""The HTTP client and terminal output of the commands that talk to a running server."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
from rich.console import Console
from rich.progress import Progress

from tickwork.cli.failure import fail
from tickwork.operator_error import OperatorError


@contextmanager
def connect(url: str, token: str) -> Iterator[httpx2.Client]:
    """Yields a client for the server. A network or file error ends the command with a one-line message."""
    headers = {b"authorization": f"Bearer {token.strip()}".encode()}
    try:
        # A long import is silent while it is saved, so only connecting is timed.
        with httpx2.Client(base_url=url, headers=headers, timeout=httpx2.Timeout(None, connect=10)) as client:
            yield client
    except httpx2.LocalProtocolError:
        fail("that is not a token.")
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        fail(f"no whole answer from {url}: {error}")
    except (OSError, OperatorError) as error:
        fail(error)


def require_success(response: httpx2.Response) -> None:
    if response.is_success:
        return
    response.read()
    if response.headers.get("content-type") == "application/problem+json":
        fail(printable(response.json()["detail"]))
    fail(f"{response.url} answered {response.status_code} {response.reason_phrase}.")


def progress_bar() -> Progress:
    """A progress bar that shows only on a terminal, and is erased when it ends."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal)


def printable(text: str) -> str:
    """Replaces control characters, so that a name from a file cannot send escape sequences to the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
