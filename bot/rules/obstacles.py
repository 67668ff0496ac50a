"""What in a creature's state or surroundings rules a verb out."""

from collections.abc import Callable

from bot.rules import goals, icework, ropes
from bot.rules.model.actions import Target, Verb
from bot.rules.model.creature import Creature, Place, Task
from bot.rules.model.errors import Why
from bot.rules.model.grid import Area, Square
from bot.rules.model.sheet import Trait
from bot.rules.world import footing
from bot.rules.world.visibility import Sight

_WHILE_CARRIED = {Verb.DISMOUNT, Verb.DONE, Verb.AID, Verb.THROW, Verb.TIE, Verb.UNTIE, Verb.GAUGE, Verb.CUT}
_MOVEMENT = {Verb.SWIM, Verb.CLIMB, Verb.CONTINUE, Verb.AGAIN, Verb.BACK, Verb.JUMP}
_ON_FOOT = {Verb.PRONE, Verb.STAND, Verb.GAUGE, Verb.JUMP, Verb.HAUL, Verb.THROW, Verb.HITCH, Verb.RIDE}
_BY_HAND = {Verb.THROW, Verb.TIE, Verb.PITON, Verb.CHOP, Verb.STABILISE, Verb.RIDE}


def to_moving(sight: Sight, creature: Creature) -> Why | None:
    if why := _incapacity(creature):
        return why
    if creature.carrier:
        return Why.CARRIED
    if footing.is_anchored(creature, footing.towed_by(sight.encounter, creature)):
        return Why.ANCHORED
    sheet = creature.sheet
    other_speed = sheet.swim_speed if creature.in_water else creature.aloft and sheet.fly_speed
    return None if sheet.speed or other_speed else Why.NO_SPEED


def in_general(sight: Sight, creature: Creature, verb: Verb) -> Why | None:
    if why := to_moving(sight, creature) if verb in _MOVEMENT else _incapacity(creature):
        return why
    if creature.carrier and verb not in _WHILE_CARRIED:
        return Why.CARRIED
    if verb in _BY_HAND and creature.has(Trait.NO_HANDS):
        return Why.NO_HANDS
    return Why.NEEDS_FOOTING if verb in _ON_FOOT and (creature.in_water or creature.climb) else None


def in_particular(sight: Sight, creature: Creature, verb: Verb, target: Target) -> Why | None:
    if verb is Verb.GAUGE:
        return _to_gauging(sight, creature, target if isinstance(target, Square) else None)
    return next((why for verbs, why, applies in _BARS if verb in verbs and applies(sight, creature)), None)


def _incapacity(creature: Creature) -> Why | None:
    if creature.is_object:
        return Why.IS_OBJECT
    return None if creature.can_act else Why.HELPLESS


def _to_gauging(sight: Sight, creature: Creature, at: Square | None) -> Why | None:
    spot = Area.at(at or creature.at)
    if not sight.chart.bounds.covers(spot) or creature.space.feet_to(spot) > icework.GAUGE_REACH_FEET:
        return Why.GAUGE_TOO_FAR
    return None if icework.ungauged(sight.chart, creature, at) else Why.NOTHING_TO_GAUGE


def _is_sealed_in(sight: Sight, creature: Creature) -> bool:
    return creature.place is Place.TRAPPED and not footing.nearest_opening(sight.chart, creature)


def _is_on_a_face(sight: Sight, creature: Creature) -> bool:
    carrier = sight.encounter.find(creature.carrier)
    return _is_on_a_face(sight, carrier) if carrier else creature.climb is not None


# The verbs, the reason and when it applies, in the order to say it.
_BARS: list[tuple[set[Verb], Why, Callable[[Sight, Creature], object]]] = [
    ({Verb.SWIM}, Why.NOT_UNDER, lambda _, one: not (one.under_water or one.astern)),
    ({Verb.SWIM}, Why.NO_OPENING, _is_sealed_in),
    ({Verb.SWIM}, Why.SWAM_ALREADY, lambda _, one: one.turn.swam is False),
    ({Verb.CLIMB}, Why.UNDER_ICE, lambda _, one: one.place is Place.TRAPPED),
    ({Verb.CLIMB, Verb.JUMP}, Why.ANCHORED, lambda sight, one: footing.towed_by(sight.encounter, one)),
    ({Verb.PRONE, Verb.JUMP}, Why.ALREADY_PRONE, lambda _, one: one.prone),
    ({Verb.STAND}, Why.NOT_PRONE, lambda _, one: not one.prone),
    ({Verb.DONE}, Why.ALREADY_DONE, lambda _, one: one.turn.done),
    ({Verb.CONTINUE}, Why.NO_ORDER, lambda _, one: not (one.order and one.order.halted)),
    ({Verb.STOP}, Why.NO_ORDER, lambda _, one: not one.has_order),
    ({Verb.PITON}, Why.ALREADY_AT_IT, lambda _, one: one.order and one.order.task is Task.PITONS),
    ({Verb.AGAIN, Verb.BACK, Verb.PITON}, Why.NEEDS_FOOTING, lambda _, one: one.in_water),
    ({Verb.AGAIN}, Why.NOT_MOVED, lambda _, one: not one.last_move),
    ({Verb.BACK}, Why.NOT_MOVED, lambda _, one: one.came_from in (None, one.at)),
    ({Verb.AGAIN}, Why.OVER_THE_EDGE, lambda sight, one: not goals.onward(sight, one)),
    ({Verb.BACK}, Why.OVER_THE_EDGE, lambda sight, one: not goals.backward(sight, one)),
    ({Verb.UNTIE}, Why.NO_ROPE, lambda sight, one: not ropes.partners(sight.encounter, one)),
    ({Verb.DISMOUNT}, Why.NOT_CARRYING, lambda _, one: not one.carrier),
    ({Verb.DISMOUNT, Verb.DROP}, Why.NEEDS_FOOTING, _is_on_a_face),
]
