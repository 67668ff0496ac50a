"""Whom or where each verb can be aimed at."""

from collections.abc import Callable
from functools import cached_property

from bot.rules import climbing, crevasses, icework, ropes
from bot.rules.company import MOST_HELPERS
from bot.rules.model.actions import Target, Verb
from bot.rules.model.creature import Climb, Creature, Face, Health, Place
from bot.rules.model.grid import SQUARE_FEET, Direction, Square, line
from bot.rules.steps import PITON_DC, Mover, pitons_needed
from bot.rules.world import footing
from bot.rules.world.visibility import Sight

AID_FEET = 10


class Reach:
    """One creature's targets, in a scene that does not change while it is asked."""

    def __init__(self, sight: Sight, creature: Creature) -> None:
        self.sight, self.creature = sight, creature

    def targets_for(self, verb: Verb) -> list[Target]:
        """Best first. A verb that takes no target has just None."""
        sight, creature = self.sight, self.creature
        if verb in _FOR_CREATURES:
            reach, suits = _FOR_CREATURES[verb]
            return [one.id for feet, one in self._others if feet <= reach and suits(sight, creature, one)]
        match verb:
            case Verb.CLIMB:
                return [climb.to for climb in self._climbs]
            case Verb.PITON:
                return [
                    one.to for one in self._climbs if one.dc > PITON_DC and pitons_needed(sight.chart, one)
                ]
            case Verb.JUMP:
                return [jump.to for jump in crevasses.jumps_in_reach(sight, creature)]
            case Verb.BREAK | Verb.CHOP:
                return [*self._ice]
        return [None]

    @cached_property
    def _climbs(self) -> list[Climb]:
        return climbing.climbs_in_reach(self.sight, self.creature)

    @cached_property
    def _ice(self) -> list[Square]:
        return _ice_in_reach(self.sight, self.creature)

    @cached_property
    def _others(self) -> list[tuple[int, Creature]]:
        """Each with its distance: first whoever may need help, then the nearest."""
        creature, space = self.creature, self.creature.space
        others = [
            (space.feet_to(other.space) + abs(creature.astern - other.astern), other)
            for other in self.sight.encounter.creatures
            if other is not creature and other.hidden == creature.hidden
        ]
        return sorted(others, key=lambda pair: (not (pair[1].in_water or pair[1].climb), pair[0]))


def _ice_in_reach(sight: Sight, creature: Creature) -> list[Square]:
    """From below, the ice overhead. From above, the ice alongside: first where someone is trapped."""
    if creature.in_water or creature.climb:
        places = [creature.at] if creature.place is Place.TRAPPED else []
    else:
        places = [creature.at.toward(direction, creature.size.span) for direction in Direction]
        trapped = [one for one in sight.encounter.creatures if one.place is Place.TRAPPED and not one.hidden]
        places[:0] = [one.at for one in trapped if _adjacent(one, creature)]
    return [at for at in places if icework.ice_over(sight.chart, creature, at)]


def _no_ice_between(creature: Creature, other: Creature) -> bool:
    return (creature.place is Place.TRAPPED) == (other.place is Place.TRAPPED) and not other.sunk


def _within_touch(sight: Sight, creature: Creature, other: Creature) -> bool:
    """Alongside, with no ice, cliff, wall or crevasse's depth between them."""
    if not (_adjacent(creature, other) and _no_ice_between(creature, other)) or creature.climb or other.climb:
        return False
    smaller, larger = sorted((creature, other), key=lambda one: one.size)
    step = Mover(sight, smaller).step(smaller.at, _toward(smaller, larger))
    return step is not None and not (step.climb and step.climb.face is not Face.EDGE)


def _toward(smaller: Creature, larger: Creature) -> Square:
    return next(iter(line(smaller.at, larger.space.fit(smaller.at, smaller.size.span))), smaller.at)


def _can_aid(_: Sight, creature: Creature, other: Creature) -> bool:
    helpers = [aid.helper for aid in other.aids]
    needs_it = creature.id not in helpers and len(helpers) < MOST_HELPERS
    return other.can_act and needs_it and _no_ice_between(creature, other)


def _can_tie(sight: Sight, creature: Creature, other: Creature) -> bool:
    """To someone alongside, or on to a rope that it already holds."""
    if rope := ropes.rope_between(sight.encounter, creature, other):
        return not rope.tied and (rope.end == creature.id or _within_touch(sight, creature, other))
    return _within_touch(sight, creature, other)


def _can_throw_to(sight: Sight, creature: Creature, other: Creature) -> bool:
    catches = other.can_act and other.place is not Place.TRAPPED and not other.carrier
    return catches and not ropes.rope_between(sight.encounter, creature, other)


def _can_haul(sight: Sight, creature: Creature, other: Creature) -> bool:
    return bool(ropes.rope_between(sight.encounter, creature, other)) and not (other.carrier or other.sunk)


def _can_bear(sight: Sight, carrier: Creature, burden: Creature) -> bool:
    """Nobody is simply lifted out of the water: that takes a climb or a rope."""
    if burden.carrier or burden.size > carrier.size or burden.in_water != carrier.in_water:
        return False
    return carrier not in footing.carried_by(sight.encounter, burden) and _within_touch(
        sight, carrier, burden
    )


def _can_ride(sight: Sight, creature: Creature, other: Creature) -> bool:
    is_steed = other.size > creature.size and not other.in_water
    return is_steed and _can_bear(sight, other, creature)


def _can_hitch(_: Sight, creature: Creature, other: Creature) -> bool:
    return other.is_object and not (other.puller or other.carrier or other.in_water or other.climb)


def _can_cut(sight: Sight, creature: Creature, other: Creature) -> bool:
    puller = sight.encounter.find(other.puller)
    return bool(puller and (_adjacent(creature, other) or _adjacent(creature, puller)))


def _can_stabilise(sight: Sight, creature: Creature, other: Creature) -> bool:
    return other.health is Health.DYING and not other.under_water and _within_touch(sight, creature, other)


def _adjacent(creature: Creature, other: Creature) -> bool:
    return creature.feet_to(other) <= SQUARE_FEET


_FOR_CREATURES: dict[Verb, tuple[int, Callable[[Sight, Creature, Creature], bool]]] = {
    Verb.AID: (AID_FEET, _can_aid),
    Verb.TIE: (ropes.ROPE_FEET, _can_tie),
    Verb.THROW: (ropes.ROPE_FEET, _can_throw_to),
    Verb.HAUL: (4 * ropes.ROPE_FEET, _can_haul),  # A fall or a current can pay out more rope.
    Verb.CARRY: (SQUARE_FEET, _can_bear),
    Verb.RIDE: (SQUARE_FEET, _can_ride),
    Verb.DROP: (0, lambda _, creature, other: other.carrier == creature.id),
    Verb.HITCH: (2 * SQUARE_FEET, _can_hitch),
    Verb.CUT: (ropes.ROPE_FEET, _can_cut),
    Verb.STABILISE: (SQUARE_FEET, _can_stabilise),
}
