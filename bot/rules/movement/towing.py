"""Whether a team's loads can go where its leader does."""

from itertools import pairwise

from bot.rules.model.creature import Creature
from bot.rules.model.grid import Square, line
from bot.rules.movement.step_costs import Mover
from bot.rules.world import teams
from bot.rules.world.visibility import Sight


def may_snag(leader: Creature, load: Creature) -> bool:
    """A flier passes over anything, and a wide leader spans a crevasse. What it tows may do neither."""
    return leader.aloft or load.size.span < leader.size.span


def snags(sight: Sight, leader: Creature, load: Creature, start: Square, end: Square) -> bool:
    mover = Mover(sight, load)
    steps = (mover.step(here, there) for here, there in pairwise([start, *line(start, end)]))
    return may_snag(leader, load) and any(step.climb if step else leader.aloft for step in steps)


def is_load_stuck(sight: Sight, leader: Creature, to: Square) -> bool:
    loads = [load for load in teams.towed_by(sight.encounter, leader) if may_snag(leader, load)]
    places = teams.places_after(sight.encounter, leader, to, towing=True) if loads else {}
    return any(snags(sight, leader, load, load.at, places.get(load.id, load.at)) for load in loads)
