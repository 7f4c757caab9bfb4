"""The cluster's files, and the paths by which PostgreSQL and its clients reach them."""

import os
import socket
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from tickwork.operator_error import OperatorError
from tickwork.ops.cluster.account import is_root

SOCKET = ".s.PGSQL.5432"
LONGEST_SOCKET_PATH = 100  # bytes
TIMEOUT = 120  # seconds: recovery after a crash may have much to replay


@dataclass(frozen=True)
class Folder:
    """`cluster/` in the data folder. Its mode is what keeps other users from the data and the socket."""

    path: Path

    @property
    def data(self) -> Path:
        return self.path / "data"

    @property
    def log(self) -> Path:
        return self.path / "postgres.log"

    @property
    def pid_file(self) -> Path:
        return self.data / "postmaster.pid"

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.chmod(0o700)

    def major_version(self) -> int | None:
        return int((self.data / "PG_VERSION").read_text()) if self.data.exists() else None

    @contextmanager
    def socket_dir(self) -> Iterator[Path]:
        """Yields a path to the socket's folder. It is a temporary symlink if the real path does not suit.

        A socket's address must be short, and in a URL a comma separates hosts.
        """
        address = os.fsencode(self.data / SOCKET)
        if len(address) <= LONGEST_SOCKET_PATH and address.isascii() and b"," not in address:
            yield self.data
            return
        with tempfile.TemporaryDirectory(prefix="tickwork-", dir="/tmp") as short:  # TMPDIR may be long too.
            link = Path(short, "data")
            link.symlink_to(self.data)
            yield link

    @contextmanager
    def url(self) -> Iterator[str]:
        with self.socket_dir() as host:
            yield f"postgresql://tickwork@/tickwork?host={quote(str(host))}&port=5432"

    def is_listening(self) -> bool:
        with self.socket_dir() as host, socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(host / SOCKET)) == 0


@contextmanager
def claim(data: Path) -> Iterator[tuple[int, str]]:
    """Wait until no PostgreSQL process works in `data`, and yield a descriptor and a path for the next process.

    Every process of a cluster inherits the descriptor and its lock, so the lock is free exactly when the last has
    gone. Under root the path leads through the descriptor, past parent folders that PostgreSQL's account may not enter.
    """
    import fcntl  # Not on Windows.

    if is_root() and not Path("/proc/self/fd").is_dir():
        raise OperatorError("On this system the private cluster cannot run as root. Start as an ordinary user.")
    descriptor = os.open(data, os.O_RDONLY | os.O_DIRECTORY)

    def locked() -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    try:
        wait_until(locked, f"An earlier PostgreSQL is still working in {data}.")
        yield descriptor, f"/proc/self/fd/{descriptor}" if is_root() else str(data)
    finally:
        os.close(descriptor)


def wait_until(done: Callable[[], bool], timeout_message: str) -> None:
    deadline = time.monotonic() + TIMEOUT
    while not done():
        if time.monotonic() > deadline:
            raise OperatorError(timeout_message)
        time.sleep(0.02)
