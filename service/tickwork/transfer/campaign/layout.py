"""The layout of an export. Its records are derived from the campaign's own things, so the codec is the store's."""

import re
from functools import cache
from types import GenericAlias
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct

from tickwork.rules.sight import Audience
from tickwork.rules.things import (
    Affliction,
    Challenge,
    Character,
    Check,
    Clock,
    Header,
    Member,
    Phenomenon,
    Race,
    Thing,
)
from tickwork.shipped import shipped_folder
from tickwork.views.audiences import Recipients
from tickwork.views.events import AnyEvent, Event

FORMAT = "tickwork-campaign"
VERSION = 3
# Each version has only added to the one before, and what it added has a default.
READABLE = range(1, VERSION + 1)

# Invites are credentials, and stay behind.
SECTIONS: dict[str, type[Thing]] = {
    "members": Member,
    "characters": Character,
    "afflictions": Affliction,
    "phenomena": Phenomenon,
    "challenges": Challenge,
    "clocks": Clock,
    "races": Race,
    "checks": Check,
}

# A record's place in its list gives its position, and logins belong to one server.
_LEFT_OUT: tuple[str, ...] = ("position", "user_id", "revocations", "allow_act_as", "picture_salt")
# A clock on real time arrives paused, and starts its time afresh.
_LEFT_OUT += ("timed_by_id", "next_tick_at", "seconds_left", "real_time_marks")
_MARK = re.compile(rb'"format"\s*:\s*"%s"' % FORMAT.encode())


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An event, and the audiences in whose history it stands. The excepted members saw it just if TABLE did not."""

    seen_by: tuple[Audience, ...]
    event: AnyEvent
    except_member_ids: tuple[str, ...] = ()

    @classmethod
    def of(cls, event: Event, recipients: Recipients) -> Self:
        seen_by = tuple(audience for audience in Audience if audience in recipients)
        return cls(seen_by, event, tuple(recipients.except_member_ids or ()))

    @property
    def recipients(self) -> Recipients:
        return Recipients(Audience.GM in self.seen_by, Audience.TABLE in self.seen_by, self.except_member_ids or None)


def _record_type(kind: type[Thing]) -> type[Struct]:
    fields = [
        (field.name, field.type, field.default)
        for field in msgspec.structs.fields(kind)
        if field.name not in _LEFT_OUT and (kind, field.name) != (Header, "id")
    ]
    return msgspec.defstruct(kind.__name__, fields, kw_only=True, forbid_unknown_fields=True)


RECORDS: dict[type[Thing], type[Struct]] = {Header: _record_type(Header)}
RECORDS |= {kind: _record_type(kind) for kind in SECTIONS.values()}


def record_of(thing: Thing) -> Any:
    record = RECORDS[type(thing)]
    return record(**{name: getattr(thing, name) for name in record.__struct_fields__})


@cache
def json_schema(version: int = VERSION) -> str:
    if version != VERSION:
        return (shipped_folder("_schema", "schema") / f"export-v{version}.schema.json").read_text(encoding="utf-8")
    document = msgspec.defstruct(
        "Export",
        [
            ("format", Literal[FORMAT]),
            ("version", Literal[VERSION]),
            ("exported_by", str),
            ("campaign", RECORDS[Header]),
            *((name, GenericAlias(list, RECORDS[kind]), []) for name, kind in SECTIONS.items()),
            ("history", list[Entry]),
        ],
        kw_only=True,
        forbid_unknown_fields=True,
    )
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A Tickwork campaign and its history, version {VERSION}",
        **msgspec.json.schema(document),
    }
    return msgspec.json.format(msgspec.json.encode(schema)).decode() + "\n"


def is_export(data: bytes | bytearray) -> bool:
    """Whether the data is a campaign's export. The start of the file is enough."""
    return data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{") and _MARK.search(data) is not None
