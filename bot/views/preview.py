"""A route in words: its cost, each leg, and the chance of a fall."""

from math import ceil

from bot.maps import draw_map
from bot.rules.model.actions import Move
from bot.rules.model.creature import Creature
from bot.rules.model.grid import bearing, feet_between
from bot.rules.model.position import Climb, Face
from bot.rules.movement.itinerary import Feat, Itinerary, Leg, Plunge, Stretch, itinerary_of
from bot.rules.movement.standing_orders import order_for
from bot.rules.world import turns
from bot.rules.world.visibility import Sight
from bot.views.message import SLATE, Message, bold, card, fit, joined, percent, plural


def preview_message(sight: Sight, creature: Creature, move: Move) -> Message:
    """From what the players know."""
    order = order_for(sight, creature, move.goal, move.pace)
    itinerary, places = itinerary_of(sight, creature, order, move.luck), [creature.at, *order.route]
    later = max(0, itinerary.move_actions - turns.actions_left(creature))
    rounds = 1 + ceil(later / max(turns.actions_a_round(creature), 1))
    text = joined(
        " ",
        f"{bold(creature.name)} to {places[-1].name}: costs {itinerary.feet} ft of movement,",
        f"{plural(itinerary.move_actions, 'move action')} ({plural(rounds, 'round')}).",
        places[-1] != order.goal and f"That is the first part of the way to {order.goal.name}.",
    )
    message = card(
        "Preview: nothing has moved", fit([text, *route_lines(itinerary)], 3_000, "the map"), SLATE
    )
    return message.show(draw_map(sight, creature.at, places))


def route_lines(itinerary: Itinerary) -> list[str]:
    falls = itinerary.chance_of_fall
    risk = [f"⚠️ The chance of a fall on the way is {percent(falls)}."] if falls else []
    return risk + [f"{number}. {_leg(leg)}" for number, leg in enumerate(itinerary.legs, 1)]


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


def _feat(climb: Climb | None) -> str:
    if climb is None:
        return "Jump the crevasse"
    return (
        f"Climb {'down' if climb.down else 'up'} the {climb.top:g}-ft {climb.face}"
        if climb.top
        else "Climb out"
    )
