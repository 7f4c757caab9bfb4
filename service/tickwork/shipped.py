"""Finding the data that ships with Tickwork, such as the migrations."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def shipped_folder(in_wheel: str, in_checkout: str) -> Path:
    """A checkout has the folder at its top, and a wheel has it inside the package."""
    packed = _PACKAGE / in_wheel
    return packed if packed.is_dir() else _PACKAGE.parents[1] / in_checkout
