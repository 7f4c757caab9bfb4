"""The base of the enums that clients see. Their docstrings and descriptions go into the GraphQL schema."""

from enum import StrEnum
from typing import Self


class DescribedEnum(StrEnum):
    """Each member repeats its name and adds a description: `TRACK = "TRACK", "Boxes. A tick marks one."`."""

    description: str

    def __new__(cls, value: str, description: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_, member.description = value, description
        return member
