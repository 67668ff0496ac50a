"""The chances of the ice rolls at a round's end."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from bot.rules.hazards.ice_breaks import Strain, one_to_a_space, tested_loads
from bot.rules.model.creature import Creature
from bot.rules.world import footing
from bot.rules.world.visibility import Sight


class Risk(NamedTuple):
    creature: Creature
    over: int
    chance: float


def risks(sight: Sight) -> list[Risk]:
    """If the round ended with everyone where they are now."""
    return [
        Risk(creature, over, footing.break_chance(sight, over)) for creature, _, over in tested_loads(sight)
    ]


def chance_all_hold(sight: Sight, strains: Iterable[Strain]) -> float:
    return prod(1 - footing.break_chance(sight, strain.over) for strain in one_to_a_space(strains))
