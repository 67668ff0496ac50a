"""A route in words: its cost, each leg, and the chance of a fall."""

from collections.abc import Sequence

from bot.maps import draw_map
from bot.rules.model.actions import Move
from bot.rules.model.creature import Creature
from bot.rules.model.grid import bearing, feet_between
from bot.rules.model.position import Climb, Face
from bot.rules.movement import pathfinding
from bot.rules.movement.itinerary import Feat, Itinerary, Leg, Plunge, Stretch, itinerary_of
from bot.rules.movement.standing_orders import order_for
from bot.rules.world.visibility import Sight
from bot.views.message import SLATE, Message, bold, card, fit, joined, percent, plural


def preview_message(sight: Sight, creature: Creature, move: Move) -> Message:
    """From what the players know."""
    order = order_for(sight, creature, move.goal, move.pace)
    order.route = order.route or pathfinding.plan(sight, creature, order)
    itinerary, places = itinerary_of(sight, creature, order, move.luck), [creature.at, *order.route]
    stops, has_checks = itinerary.stops, any(isinstance(leg, Feat) for leg in itinerary.legs)
    climbed = sum(_feet_to_climb(leg.climb) for leg in itinerary.legs if isinstance(leg, Feat) and leg.climb)
    cost = joined(
        " and ",
        (itinerary.feet > 0 or not has_checks) and f"{itinerary.feet} ft of movement",
        climbed > 0 and f"{climbed:g} ft of climbing",
    )
    text = joined(
        " ",
        f"{bold(creature.name)} to {stops[-1].name}: costs",
        joined(", ", cost, plural(itinerary.move_actions, "move action")),
        f"({plural(len(stops), 'round')}{', if every check succeeds' * has_checks}).",
        stops[-1] != order.goal and f"That is the first part of the way to {order.goal.name}.",
        f"This round ends on {stops[0].name}.",
    )
    message = card(
        "Preview: nothing has moved", fit([text, *route_lines(itinerary)], 3_000, "the map"), SLATE
    )
    return message.show(draw_map(sight, creature.at, places, stops[:-1][:1]))


def route_lines(itinerary: Itinerary) -> list[str]:
    falls = itinerary.chance_of_fall
    risk = [f"⚠️ The chance of a fall on the way is {percent(falls)}."] if falls else []
    return risk + leg_lines(itinerary.legs)


def leg_lines(legs: Sequence[Leg]) -> list[str]:
    return [f"{number}. {_leg(leg)}" for number, leg in enumerate(legs, 1)]


def _leg(leg: Leg) -> str:
    match leg:
        case Stretch(start, to, is_swum):
            verb = "Swim" if is_swum else "Go"
            return f"{verb} {feet_between(start, to)} ft {bearing(start, to)} to {to.name}"
        case Plunge(to):
            return f"Into the water at {to.name}"
        case Feat(to, dc, chance, climb):
            if climb and climb.face is Face.SHORE:
                return f"Wade ashore at {to.name}"
            return f"{_feat(climb)} to {to.name}: DC {dc}, {percent(chance)} to make it"


def _feet_to_climb(climb: Climb) -> float:
    return climb.height if climb.down else climb.top - climb.height


def _feat(climb: Climb | None) -> str:
    if climb is None:
        return "Jump the crevasse"
    return (
        f"Climb {'down' if climb.down else 'up'} the {climb.top:g}-ft {climb.face}"
        if climb.top
        else "Climb out"
    )
