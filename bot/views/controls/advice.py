"""A line on how to get out of trouble, and when to give it."""

from bot.rules.events import Event
from bot.rules.gm.events import CastOff, Edited, Joined
from bot.rules.hazards import events as on
from bot.rules.hazards import water
from bot.rules.model.creature import Creature, Health
from bot.rules.model.errors import Why
from bot.rules.model.events import Imported
from bot.rules.model.grid import bearing, feet_between
from bot.rules.model.position import Face
from bot.rules.movement import climbing
from bot.rules.movement.events import GrabbedAtEdge
from bot.rules.movement.standing_orders import why_immobile
from bot.rules.world import footing, ropes, teams
from bot.rules.world.ropes import ROPE_DC
from bot.rules.world.visibility import Sight
from bot.views.message import bold, joined


def calls_for_advice(creature: Creature, events: list[Event]) -> bool:
    """Whether its plight has just begun, or turned into another."""
    return any(_begins_a_plight(event, creature) for event in events)


def _begins_a_plight(event: Event, creature: Creature) -> bool:
    match event:
        case Imported():
            return True
        case on.Splashed():
            return creature.is_afoot  # It is its load that has gone in.
        case on.Belayed():
            return event.other.id == creature.id
        case on.Surfaced() if not event.was_trapped:
            return False
        case on.HealthChanged():
            is_knocked_out = event.health is Health.DYING and not creature.breath.drowning
            return event.who.id == creature.id and (is_knocked_out or event.health is Health.UNCONSCIOUS)
        case on.Plunged() | on.SweptUnder() | on.Surfaced() | on.Fell() | on.FloatedDown() | GrabbedAtEdge():
            return event.who.id == creature.id
        case Joined() | Edited() | CastOff():
            return event.who.id == creature.id
    return False


def outlook(sight: Sight, creature: Creature) -> str:
    """The facts that change from round to round."""
    if not creature.can_act:
        return ""
    opening = footing.nearest_opening(sight.chart, creature) if creature.is_trapped else None
    return joined(
        " ",
        opening
        and f"The opening is {feet_between(creature.at, opening)} ft {bearing(creature.at, opening)}.",
        creature.in_water and creature.turn.swam is False and "The next Swim check is next round.",
    )


def advice_for(sight: Sight, creature: Creature) -> str:
    if not creature.can_act:
        return _for_rescuers(sight, creature)
    if teams.is_anchored(sight.encounter, creature):
        return "The harness must be cut before they can move."
    if why_immobile(sight, creature) is Why.NO_SPEED:
        return "They have no speed to get out with: someone must get a rope to them and haul."
    if creature.is_trapped:
        current = water.current_on(sight, creature)
        swept = (
            current
            and f"The current takes them {current.feet} ft a round, so breaking or chopping may be quicker."
        )
        return joined(" ", _way_to_the_opening(sight, creature), swept)
    return _way_up(sight, creature)


def _for_rescuers(sight: Sight, creature: Creature) -> str:
    if holders := ropes.holders(sight, creature, creature.climb):
        return f"Unconscious: {bold(holders[0].name)} can haul them out."
    if creature.is_trapped:
        return "Unconscious: break or chop the ice above them, then tie on and haul."
    if creature.in_water:
        return "Unconscious: get beside them, tie on, and haul from firm footing."
    return "Unconscious: fix a rope at the lip and climb down. Carry them up, or tie on, climb up and haul."


def _way_to_the_opening(sight: Sight, creature: Creature) -> str:
    if footing.nearest_opening(sight.chart, creature) is None:
        return "There is no opening in reach: break or chop through."
    if dc := water.opening_dc(sight, creature):
        return f"Finding it in the dark is Perception DC {dc}."
    return "Swim for it: they know the way."


def _way_up(sight: Sight, creature: Creature) -> str:
    climb = None if creature.astern else next(iter(climbing.climbs_in_reach(sight, creature)), None)
    if climb is None:
        way = "Swim" if creature.in_water else "Move"
        return f"{way} to an edge to climb out, or catch a rope and be hauled."
    if climb.face is Face.SHORE:
        return "The shore is alongside: they can wade out, with no check."
    dc = climbing.climb_dc(sight, creature, climb)
    text = f"The climb is DC {dc}" + (
        ", or a friend can haul."
        if dc == ROPE_DC
        else f", or DC {ROPE_DC} on a rope that is held or fixed above."
    )
    cells = footing.cells_under(sight.chart, creature, climb.to)
    is_fragile = climb.face is Face.EDGE and any(cell.fragile for cell in cells)
    return joined(" ", text, is_fragile and "The edge is fragile: crawl clear, and rescuers keep off it.")
