"""What a move would cost."""

from math import ceil

from bot.maps import draw_map
from bot.rules.model.actions import Move
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.grid import Square
from bot.rules.model.position import Climb
from bot.rules.movement.climbing import climb_dc
from bot.rules.movement.itinerary import itinerary_of
from bot.rules.movement.standing_orders import order_for
from bot.rules.movement.step_costs import Step
from bot.rules.world.checks import chance
from bot.rules.world.visibility import Sight
from bot.views.message import SLATE, Message, bold, card, fit, joined, percent, plural


def preview_message(sight: Sight, creature: Creature, move: Move) -> Message:
    """The route and its cost, from what the players know."""
    order = order_for(sight, creature, move.goal, move.pace)
    (feet, actions, hazards), places = itinerary_of(sight, creature, order), [creature.at, *order.route]
    text = joined(
        " ",
        f"{bold(creature.name)} to {places[-1].name}: costs {feet} ft of movement,",
        f"{plural(actions, 'move action')} ({plural(ceil(actions / 2), 'round')}).",
        places[-1] != order.goal and f"That is the first leg toward {order.goal.name}.",
    )
    warnings = hazard_lines(sight, creature, hazards)
    message = card("Preview: nothing has moved", fit([text, *warnings], 2_000, "the map"), SLATE)
    return message.show(draw_map(sight, creature.at, places))


def hazard_lines(sight: Sight, creature: Creature, hazards: dict[Square, Step]) -> list[str]:
    return [_hazard(sight, creature, at, step.climb) for at, step in hazards.items()]


def _hazard(sight: Sight, creature: Creature, at: Square, climb: Climb | None) -> str:
    if climb is None:
        return f"Into the water at {at.name}"
    way, dc = "down" if climb.down else "up", climb_dc(sight, creature, climb)
    odds = percent(chance(sight.encounter, creature, Check.CLIMB, dc))
    return f"Climb {way} {climb.top:g} ft at {at.name} ({climb.face}, DC {dc}): {odds} a check"
