"""Permissions, which narrow a scoped token within its role."""

from tickwork.rules.described_enum import DescribedEnum


class Permission(DescribedEnum):
    """What a scoped token may do, within its role. Each includes those before it."""

    READ = "READ", "Query and subscribe. With the role GM it sees secrets."
    PLAY = (
        "PLAY",
        "Move clocks, give hints, roll, spend, pass time, run sessions, set metadata, add a player with no login, and "
        "undo the newest action if this token made it.",
    )
    PREPARE = "PREPARE", "Create, edit, delete and import things, and undo any action."
    MANAGE = "MANAGE", "Change members and the campaign's settings, and export it."

    def includes(self, other: "Permission") -> bool:
        return _RANKS[self] >= _RANKS[other]


_RANKS = {permission: rank for rank, permission in enumerate(Permission)}
