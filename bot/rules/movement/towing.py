"""Whether a team's loads can go where its leader does."""

from itertools import pairwise

from bot.rules.model.creature import Creature
from bot.rules.model.grid import Square, line
from bot.rules.movement.step_costs import Mover
from bot.rules.world import teams
from bot.rules.world.visibility import Sight


def is_load_stuck(sight: Sight, leader: Creature, to: Square) -> bool:
    """A flier passes over anything, and a wide leader spans a crevasse. What it tows may do neither."""
    loads = [
        load
        for load in teams.towed_by(sight.encounter, leader)
        if leader.aloft or load.size.span < leader.size.span
    ]
    places = teams.places_after(sight.encounter, leader, to, towing=True) if loads else {}
    for load in loads:
        mover = Mover(sight, load)
        for here, there in pairwise([load.at, *line(load.at, places.get(load.id, load.at))]):
            step = mover.step(here, there)
            if step.climb if step else leader.aloft:
                return True
    return False
