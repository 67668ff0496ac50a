"""What a creature that was stopped on its way has in front of it, and where it could get to safety."""

from bot.rules.model.cells import Cell
from bot.rules.model.grid import Direction, Square, feet_between
from bot.rules.model.position import Climb
from bot.rules.model.terrain import HAS_FOOTING, Terrain
from bot.rules.movement import climbing, pathfinding, travel
from bot.rules.movement.events import Obstacle
from bot.rules.verbs.declaration import Actor
from bot.rules.world import footing, ropes

_CLEAR_WITHIN_SQUARES = 4


def climb_ahead(actor: Actor) -> Climb | None:
    """The face that it is on, or else the one that its stopped order would take next."""
    creature, order = actor.creature, actor.creature.order
    step = actor.mover.step(creature.at, order.route[0]) if order and order.halted and order.route else None
    return creature.climb or (step.climb if step else None)


def obstacle_ahead(actor: Actor) -> Obstacle | None:
    """What would stop it again at once, if it were told to continue."""
    sight, creature, order = actor.sight, actor.creature, actor.creature.order
    if not (order and order.halted) or creature.astern:
        return None
    route = order.route or pathfinding.plan(sight, creature, order)
    if not route:
        return Obstacle.BLOCKED
    step, climb = actor.mover.step(creature.at, route[0]), climb_ahead(actor)
    if travel.is_blocked(sight, actor.mover, step, route[0], order.pace) if step else order.pace.is_hurried:
        return Obstacle.BLOCKED
    if ropes.goes_taut(actor.encounter, creature, route[0]):
        return Obstacle.ROPE_TAUT
    return Obstacle.TOO_HARD if climb and not climbing.chance_of_check(sight, creature, climb) else None


def is_on_doubtful_ice(actor: Actor, at: Square | None = None) -> bool:
    """Ice that has creaked under it, is gauged too thin, or is fragile and not gauged."""
    sight, creature = actor.sight, actor.creature
    is_fragile = any(map(_is_fragile_and_unknown, footing.cells_under(sight.chart, creature, at)))
    return footing.loads_ice(creature) and bool(
        is_fragile
        or footing.heard_creaking(sight.chart, creature, at)
        or footing.overload(sight, creature, at)
    )


def _is_fragile_and_unknown(cell: Cell) -> bool:
    return cell.terrain == Terrain.ICE and bool(cell.fragile) and not cell.gauged


def clear_ground(actor: Actor) -> Square | None:
    """The nearest place on foot with nothing known against it: toward the way it came, or the landing."""
    creature, encounter = actor.creature, actor.encounter
    home, ring, seen = creature.came_from or encounter.site.landing, [creature.at], {creature.at}
    for _ in range(_CLEAR_WITHIN_SQUARES):
        steps = [(here, here.toward(direction)) for here in ring for direction in Direction]
        ring = sorted(
            {
                there
                for here, there in steps
                if there not in seen
                and (step := actor.mover.step(here, there))
                and step.is_walk
                and not ropes.goes_taut(encounter, creature, there)
            }
        )
        seen.update(ring)
        if clear := [at for at in ring if not is_on_doubtful_ice(actor, at)]:
            return min(clear, key=lambda at: feet_between(at, home))
    return None


def nearest_footing(actor: Actor) -> Square | None:
    """For one in open water or down a wide crevasse, with no face in reach."""
    chart, creature = actor.sight.chart, actor.creature
    among = chart.search(creature.at, lambda cells: HAS_FOOTING[cells["terrain"]])
    return footing.nearest(
        chart, creature, among, lambda cells: not footing.is_open_water(cells, creature.size)
    )
