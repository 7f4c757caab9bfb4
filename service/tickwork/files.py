"""Finding the data folders that ship with Tickwork, and writing files that hold secrets."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

_PACKAGE = Path(__file__).parent


def shipped(in_wheel: str, in_checkout: str) -> Path:
    """A data folder, such as the migrations. A checkout has it at its top, and a wheel inside the package."""
    packed = _PACKAGE / in_wheel
    return packed if packed.is_dir() else _PACKAGE.parents[1] / in_checkout


@contextmanager
def private_file(path: Path) -> Iterator[BinaryIO]:
    """Yields a file to write. It appears at `path` whole or not at all, and only its owner can read it."""
    with TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file)
        draft.replace(path)
