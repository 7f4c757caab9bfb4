"""Who runs the cluster, and for how long: a server for its whole life, or a command for a moment."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from tickwork.operator_error import OperatorError
from tickwork.ops.cluster.account import Account
from tickwork.ops.cluster.folder import Folder
from tickwork.ops.cluster.initdb import initdb
from tickwork.ops.cluster.postmaster import running
from tickwork.ops.cluster.programs import find_programs


def default_data_dir() -> Path:
    return platformdirs.user_data_path("tickwork")


def has_cluster(data_dir: Path) -> bool:
    return _folder(data_dir).path.exists()


@contextmanager
def private_cluster(data_dir: Path) -> Iterator[str]:
    """Run the folder's cluster as its one server, and yield the URL of its database."""
    folder = _folder(data_dir)
    with ExitStack() as stack:
        with _as_operator_error(data_dir), _startup_lock(folder):
            if not _become_server(folder, stack):
                raise OperatorError(f"Another Tickwork is serving from {data_dir}. Stop it, or use another --data-dir.")
            _run(folder, stack)
            url = stack.enter_context(folder.url())
        yield url


@contextmanager
def reach_cluster(data_dir: Path) -> Iterator[str]:
    """Yield the URL of the folder's database, and run the cluster meanwhile if no server does."""
    folder = _folder(data_dir)
    with ExitStack() as stack:
        with _as_operator_error(data_dir):
            startup = stack.enter_context(ExitStack())
            startup.enter_context(_startup_lock(folder))
            if _become_server(folder, stack):
                _run(folder, stack)  # The lock is kept, so that no other command uses this short-lived cluster.
            else:
                startup.close()
            url = stack.enter_context(folder.url())
        yield url


def _folder(data_dir: Path) -> Folder:
    try:
        import fcntl  # noqa: F401
        import pwd  # noqa: F401
    except ImportError:
        raise OperatorError("The private cluster needs Linux or macOS. Here, set DATABASE_URL.") from None
    return Folder(data_dir.expanduser().resolve() / "cluster")


def _startup_lock(folder: Folder) -> FileLock:
    """A lock that is held while the cluster starts, so that its next holder never finds a half-started server."""
    folder.create()
    return FileLock(folder.path / "turn.lock")


def _become_server(folder: Folder, stack: ExitStack) -> bool:
    """Takes the lock that marks the cluster's one server. Returns False if another process holds it."""
    try:
        stack.enter_context(FileLock(folder.path / "server.lock", blocking=False, thread_local=False))
    except Timeout:
        return False
    return True


def _run(folder: Folder, stack: ExitStack) -> None:
    _unwind_on_signals(stack)
    account = Account.for_data(folder.data)
    programs = find_programs(account, folder.major_version())
    if not folder.data.exists():
        initdb(folder, programs, account)
    account.take(folder.data)
    stack.enter_context(running(folder, programs, account))


def _unwind_on_signals(stack: ExitStack) -> None:
    """Makes SIGTERM and SIGHUP unwind the stack. By default they end Python at once, and leave PostgreSQL running."""
    if threading.current_thread() is threading.main_thread():
        for ending in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(ending) is signal.SIG_DFL:
                signal.signal(ending, lambda *_: sys.exit())
                stack.callback(signal.signal, ending, signal.SIG_DFL)


@contextmanager
def _as_operator_error(data_dir: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OperatorError(f"Cannot run PostgreSQL in {data_dir}: {error}") from error
