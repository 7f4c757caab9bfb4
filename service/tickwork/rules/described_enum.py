"""The base of the enums that clients see. Their docstrings and descriptions go into the GraphQL schema."""

from enum import StrEnum
from typing import Self


class DescribedEnum(StrEnum):
    """Each member is declared as a pair: its value, which is its name, and its description."""

    description: str

    def __new__(cls, value: str, description: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_, member.description = value, description
        return member
