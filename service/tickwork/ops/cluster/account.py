"""The system account that runs PostgreSQL's programs: the caller, unless that is root, which PostgreSQL refuses."""

import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from tickwork.operator_error import OperatorError

ACCOUNTS_FOR_ROOT = ("tickwork", "postgres", "nobody")


def is_root() -> bool:
    return os.geteuid() == 0


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def for_data(cls, data: Path) -> Self:
        """The account for this data folder. Under root, it is the folder's owner, or else a known system account."""
        import pwd  # Not on Windows.

        if not is_root():
            return cls(os.geteuid(), os.getegid())
        if data.exists() and (owner := data.stat()).st_uid != 0:
            return cls(owner.st_uid, owner.st_gid)
        for name in ACCOUNTS_FOR_ROOT:
            with suppress(KeyError):
                entry = pwd.getpwnam(name)
                return cls(entry.pw_uid, entry.pw_gid)
        raise OperatorError("PostgreSQL will not run as root. Add a user named tickwork, or start as an ordinary user.")

    def take(self, folder: Path) -> None:
        """Become the owner of a folder that root made or restored."""
        if folder.stat().st_uid == 0:
            for path in (*folder.rglob("*"), folder):
                os.chown(path, self.uid, self.gid, follow_symlinks=False)

    def spawn(self, command: Sequence[str | Path], **options: Any) -> subprocess.Popen[str]:
        """Start a program in a session of its own, where a terminal's Ctrl-C does not reach it."""
        if is_root():
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        # The caller's PG* variables and locale are meant for other databases.
        environment = {"PATH": os.defpath, "LC_ALL": "C"}
        return subprocess.Popen(command, cwd="/", env=environment, start_new_session=True, text=True, **options)

    def run(self, command: Sequence[str | Path], *, script: str = "", pass_fds: Sequence[int] = ()) -> str:
        pipe = subprocess.PIPE
        with self.spawn(command, stdin=pipe, stdout=pipe, stderr=pipe, pass_fds=pass_fds) as process:
            output, errors = process.communicate(script)
        if process.returncode != 0:
            raise OperatorError(f"{command[0]} failed:\n{errors.strip()}")
        return output
