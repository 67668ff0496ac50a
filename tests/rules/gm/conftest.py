from math import prod

import pytest

from bot.rules.hazards import ice_breaks
from bot.rules.model.actions import Follow
from bot.rules.world import footing


@pytest.fixture
def follow(monkeypatch):
    """Send them, and end each round with ice that always holds. The chance is that of the rolls made."""

    def send(game, found):
        rolls = []
        monkeypatch.setattr(
            ice_breaks,
            "_holds",
            lambda scene, _, at, over: not rolls.append(1 - footing.break_chance(scene, over)),
        )
        paths = [[game.encounter.find(plan.creature).at, *plan.route] for plan in found.plans]
        game.do(Follow(found.plans))
        for number in range(found.rounds):
            assert game.tick().of("round_ended")
            for plan, path in zip(found.plans, paths, strict=True):
                assert game.encounter.find(plan.creature).at == path[plan.stops[: number + 1][-1]]
        assert not any(one.order for one in game.encounter.creatures)
        return prod(rolls)

    return send
