"""Under any play, spectators change nothing, ranks stay within bounds, and each `can...` field foretells a refusal."""

from collections import Counter
from random import Random

import pytest

from tests.proofs.play import SEEDS
from tests.proofs.play.board import Move
from tests.proofs.play.game import Game, undo
from tests.proofs.selection import PERMISSIONS

SHEETS = """
    clocks(status: [PENDING, ACTIVE, ENDED, DISCARDED]) { nodes { id canTick canRestore canRollProject canEdit
        canPause } }
    strictDice heldChecks { id canResolve canReroll project { id } roll { pool } }
    characters { nodes {
      id canAct afflictions(last: 20) { id canPrevent }
      potential { chaos purpose { current max canAward } ether { current max canSpend canAward } }
    } }
"""
TRIES_A_STEP = 3


def claims(campaign):
    """Each permission that the campaign states, with its value and the mutation that it speaks of."""
    for clock in campaign["clocks"]["nodes"]:
        on = {"clockId": clock["id"]}
        yield "Clock.canTick", clock["canTick"], "clockTick", on
        yield "Clock.canRestore", clock["canRestore"], "clockRestore", on
        yield "Clock.canRollProject", clock["canRollProject"], "projectRoll", on | {"roll": {"pool": 1}}
        yield "Clock.canPause", clock["canPause"], "clockPause", on
        yield "Clock.canEdit", clock["canEdit"], "clockUpdate", on | {"color": "red"}
    for check in campaign["heldChecks"]:
        on, roll = {"checkId": check["id"]}, {"result": "GOOD"} if check["roll"]["pool"] is None else None
        # Under strict dice a player resolves, but does not cancel.
        if not campaign["strictDice"]:
            yield "Check.canResolve", check["canResolve"], "checkCancel", on
        yield "Check.canReroll", check["canReroll"], "checkReroll", on | {"roll": roll}
    for character in campaign["characters"]["nodes"]:
        on = {"characterId": character["id"]}
        yield "Character.canAct", character["canAct"], "characterUpdate", on | {"name": "Renamed"}
        for harm in character["afflictions"]:
            yield "Affliction.canPrevent", harm["canPrevent"], "afflictionPrevent", {"afflictionId": harm["id"]}
        if potential := character["potential"]:
            yield "Rank.canSpend", potential["ether"]["canSpend"], "etherSpend", on | {"spell": "Light"}
            for trait in ("purpose", "ether"):
                yield "Rank.canAward", potential[trait]["canAward"], "potentialAward", on | {"trait": trait.upper()}


def assert_within_bounds(campaign):
    for potential in filter(None, (character["potential"] for character in campaign["characters"]["nodes"])):
        assert 0 <= potential["chaos"] <= 5
        assert all(0 <= potential[trait]["current"] <= potential[trait]["max"] for trait in ("purpose", "ether"))


@pytest.mark.parametrize("seed", SEEDS)
def test_ranks_stay_within_bounds_and_permissions_agree_with_refusals(server, seed):
    game, rng, tried = Game(server, seed), Random(seed), Counter()
    for move in game.moves():
        assert game.send(move._replace(by="spectator")).get("errors"), move
        game.play(move)
        stated = []
        for by in ("gm", rng.choice(["player", "player", "spectator"])):
            campaign = game.table.read(getattr(game.table, by), SHEETS)
            assert_within_bounds(campaign)
            stated += [((field, value, by), Move(by, *deed)) for field, value, *deed in claims(campaign)]
        rng.shuffle(stated)
        for claim, deed in sorted(dict(stated).items(), key=lambda item: tried[item[0]])[:TRIES_A_STEP]:
            tried[claim] += 1
            answer = getattr(game.table, deed.by).attempt(deed.mutation, "events { id }", **deed.input)
            allowed = isinstance(answer, dict)
            assert allowed == claim[1], (claim, deed, answer)
            if allowed and answer["events"]:
                game.send(undo(game.board, None))

    assert {(field, value) for field, value, _ in tried} == {
        (field, value) for field in PERMISSIONS for value in (0, 1)
    }
