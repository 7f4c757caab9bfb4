"""An integration's bookkeeping."""

import strawberry
from strawberry.scalars import JSON

from tickwork.api.helpers.fields import field, target
from tickwork.api.helpers.mutations import Keyed, Payload, move, subject
from tickwork.api.helpers.node import Node
from tickwork.api.types.clock_editing import METADATA
from tickwork.rules.moves import bookkeeping
from tickwork.rules.permissions import Permission


@strawberry.type(description="What became of a thing's metadata.")
class MetadataPayload(Payload):
    node: Node | None = subject("The clock, character or campaign; null where it is out of the caller's view.")


@move(bookkeeping.set_metadata, MetadataPayload, Permission.PLAY, undoable=False)
class MetadataSetInput(Keyed):
    """Stores an integration's own data, such as a clock's place on a map. Whoever may edit the thing may set it. It
    cannot be undone, its event has `bookkeeping` set, and nothing is posted to Discord.
    """

    id: strawberry.ID = target("A clock, a character or a campaign.")
    metadata: JSON = field(METADATA)
