"""Writing a file that holds secrets, such as a backup or an export."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from tickwork.operator_error import OperatorError


@contextmanager
def private_file(path: Path) -> Iterator[BinaryIO]:
    """Yields a file to write, which only its owner can read. It replaces any file at `path`, whole or not at all."""
    if path.exists() and not path.is_file():
        raise OperatorError(f"{path} is not an ordinary file. Choose another name.")
    # A link stays, and the file that it points to is written.
    path = Path(os.path.realpath(path))
    if not path.parent.is_dir():
        raise OperatorError(f"There is no folder {path.parent}.")
    with TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        temporary = Path(folder, path.name)
        temporary.touch(0o600)
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file)
        temporary.replace(path)
