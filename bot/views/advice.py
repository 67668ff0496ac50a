"""A line on how to get out of trouble."""

from bot.rules import climbing, ropes, water
from bot.rules.model.creature import Creature, Face, Place
from bot.rules.model.grid import bearing, feet_between
from bot.rules.steps import ROPE_DC, climb_dc
from bot.rules.world import footing
from bot.rules.world.visibility import Sight
from bot.views.message import bold, joined

_CURRENT = (
    f"The current takes them {water.CURRENT_FEET_A_ROUND} ft a round, so breaking or chopping may be quicker."
)


def advice_for(sight: Sight, creature: Creature) -> str:
    if not creature.can_act:
        return _for_rescuers(sight, creature)
    if footing.is_anchored(creature, footing.towed_by(sight.encounter, creature)):
        return "The harness must be cut before they can move."
    must_wait = creature.turn.swam is False and "The next Swim check is next round."
    if creature.place is Place.TRAPPED:
        return joined(
            " ", _way_to_the_opening(sight, creature), must_wait, _is_swept(sight, creature) and _CURRENT
        )
    return joined(" ", must_wait, _way_up(sight, creature))


def _is_swept(sight: Sight, creature: Creature) -> bool:
    return water.is_river(sight.encounter) and not ropes.anchor_of(sight.encounter, creature)


def _for_rescuers(sight: Sight, creature: Creature) -> str:
    if anchor := ropes.anchor_of(sight.encounter, creature):
        return f"Unconscious: {bold(anchor.name)} can haul them out."
    if creature.place is Place.TRAPPED:
        return "Unconscious: break or chop the ice above them, then tie on and haul."
    if creature.in_water:
        return "Unconscious: get beside them, tie on, and haul from firm footing."
    return "Unconscious: throw a rescuer a rope, to climb down and carry them up."


def _way_to_the_opening(sight: Sight, creature: Creature) -> str:
    opening = footing.nearest_opening(sight.chart, creature)
    if opening is None:
        return "There is no opening in reach: break or chop through."
    way = f"The opening is {feet_between(creature.at, opening)} ft {bearing(creature.at, opening)}"
    if dc := water.opening_dc(sight, creature):
        return f"{way}; finding it in the dark is Perception DC {dc}."
    return f"{way}, and they know the way."


def _way_up(sight: Sight, creature: Creature) -> str:
    climb = None if creature.astern else next(iter(climbing.climbs_in_reach(sight, creature)), None)
    if climb is None:
        return f"{'Swim' if creature.in_water else 'Move'} to an edge to climb out."
    dc = climb_dc(sight, creature, climb)
    text = f"The climb is DC {dc}" + ("." if dc == ROPE_DC else f", or DC {ROPE_DC} on a friend's rope.")
    cells = footing.cells_under(sight.chart, creature, climb.to)
    is_fragile = climb.face is Face.EDGE and any(cell.fragile for cell in cells)
    return joined(" ", text, is_fragile and "The edge is fragile: crawl clear, and rescuers keep off it.")
