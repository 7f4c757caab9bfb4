"""Finding PostgreSQL's programs on the machine, or fetching conda-forge's."""

import asyncio
import os
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import platformdirs
from filelock import FileLock

from tickwork.operator_error import OperatorError
from tickwork.ops.cluster.account import Account, is_root

OLDEST_MAJOR = 15
FETCHED_MAJOR = 18
SOURCE_VARIABLE = "TICKWORK_POSTGRES_PROGRAMS"
SOURCES = ("auto", "machine", "conda-forge")
# Debian, Red Hat and Homebrew keep the programs off PATH, in a folder for each major version.
OFF_PATH = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql@*/bin",
    "usr/local/opt/postgresql@*/bin",
)


def find_programs(account: Account, major: int | None) -> Path:
    """The folder of programs that can open data of this major version. With None, they are for a new cluster."""
    source = os.environ.get(SOURCE_VARIABLE) or "auto"
    if source not in SOURCES:
        raise OperatorError(f"{SOURCE_VARIABLE} is {source!r}, but must be one of {', '.join(SOURCES)}.")
    if source != "conda-forge":
        installed = dict(_installed(account))
        if folder := installed.get(major or max([OLDEST_MAJOR, *installed])):
            return folder
    if source == "machine":
        wanted = major or f"{OLDEST_MAJOR} or newer"
        raise OperatorError(f"This machine has no PostgreSQL {wanted}. Install it, or unset {SOURCE_VARIABLE}.")
    return _fetched(major or FETCHED_MAJOR)


def _installed(account: Account) -> Iterator[tuple[int, Path]]:
    """Yields the major version and folder of each installation that the account can run, the preferred one last."""
    off_path = [folder for pattern in OFF_PATH for folder in Path("/").glob(pattern)]
    for folder in (*off_path, *map(Path, reversed(os.get_exec_path()))):
        try:
            server = (folder / "postgres").resolve(strict=True)
            banner = account.run([server, "--version"])
        except (OSError, OperatorError):
            continue
        if (version := re.search(r"\d+", banner)) and server.with_name("initdb").exists():
            yield int(version[0]), server.parent


def _fetched(major: int) -> Path:
    # Root's own cache lies in its home, where the account that runs PostgreSQL cannot go.
    cache = platformdirs.site_cache_path("tickwork") if is_root() else platformdirs.user_cache_path("tickwork")
    prefix = cache / f"postgresql-{major}"
    complete = prefix / ".complete"
    umask = os.umask(0o022)
    try:
        prefix.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "fetch.lock", mode=0o600):
            if not complete.exists():
                print(f"Fetching PostgreSQL {major} from conda-forge into {prefix}", file=sys.stderr)
                with ThreadPoolExecutor(1) as thread:  # The caller's thread may have an event loop already.
                    thread.submit(asyncio.run, _fetch(major, prefix, cache / "downloads")).result()
                complete.touch()
    finally:
        os.umask(umask)
    return prefix / "bin"


async def _fetch(major: int, prefix: Path, downloads: Path) -> None:
    import rattler  # Slow to import, and not installed on Windows.

    try:
        records = await rattler.solve(
            ["conda-forge"],
            [f"postgresql={major}"],
            gateway=rattler.Gateway(cache_dir=downloads / "index", show_progress=True),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads, execute_link_scripts=False, show_progress=True)
    except Exception as error:  # rattler's errors share no base class.
        raise OperatorError(
            f"Could not fetch PostgreSQL {major} from conda-forge: {error}\nInstall it yourself, or set DATABASE_URL."
        ) from error
