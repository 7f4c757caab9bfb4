"""Copying clocks, challenges and characters, as for a playbook or an adventure."""

import strawberry

from tickwork.api.helpers.fields import field, optional, reads, target
from tickwork.api.helpers.mutations import Keyed, Payload, move
from tickwork.api.helpers.node import Node
from tickwork.core.write.copying import with_source
from tickwork.rules.moves import copying
from tickwork.rules.permissions import Permission
from tickwork.views.things import View


@strawberry.type(description="The copies that were made.")
class NodesCopyPayload(Payload):
    nodes: list[Node] = reads(
        lambda _, outcome: outcome.projection.each(View, outcome.result),
        "One for each of `ids`, in their order. Under the table's view, only those that the table knows of.",
    )


@move(copying.copy_nodes, NodesCopyPayload, Permission.PREPARE, prepare=with_source, result_type=list[str])
class NodesCopyInput(Keyed):
    """Copies things as one action. A character brings the clocks about them, and a challenge brings its clocks and
    races. Each copy starts afresh and is as secret as its original, but a counter keeps its value. Links, races and
    effects among the copied things point to the copies. Other links and races, hints and external ids are not copied.
    GMs only.
    """

    ids: list[strawberry.ID] = target("Up to 100 clocks, challenges and characters of one campaign.")
    campaign_id: strawberry.ID = field(
        "Where the copies go: the same campaign, or another of which the caller is a GM."
    )
    player_id: strawberry.ID | None = optional("Who plays the copied characters, which are then not secret.")
