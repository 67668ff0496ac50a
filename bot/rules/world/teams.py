"""Who carries or tows whom, and where they all go when one of them moves."""

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import SQUARE_FEET, Area, Square, line
from bot.rules.model.position import Carried

HARNESS_FEET = 10

type Places = dict[int, Square]  # By creature id.


def carried_by(encounter: Encounter, creature: Creature) -> list[Creature]:
    """Everyone that it carries, and everyone that they carry."""
    riders = [
        one for one in encounter.creatures if type(one.position) is Carried and one.carrier == creature.id
    ]
    return riders + [further for rider in riders for further in carried_by(encounter, rider)]


def bearer_of(encounter: Encounter, creature: Creature) -> Creature:
    """Whoever is at the bottom of the pile, which may be the creature itself."""
    carrier = encounter.find(creature.carrier)
    return bearer_of(encounter, carrier) if carrier else creature


def towed_by(encounter: Encounter, creature: Creature) -> list[Creature]:
    return [other for other in encounter.creatures if other.puller == creature.id]


def is_anchored(encounter: Encounter, creature: Creature) -> bool:
    """In the water in harness, or hitched to something that is."""
    return any(not (creature.is_afoot and load.is_afoot) for load in towed_by(encounter, creature))


def towed_to(bounds: Area, load: Area, puller: Area, puller_was_at: Square) -> Square:
    """A load follows a square at a time, once its puller is no longer beside it."""
    if load.feet_to(puller) <= SQUARE_FEET or load.corner == puller_was_at:
        return load.corner
    return bounds.fit(line(load.corner, puller_was_at)[0], load.columns)


def places_after(encounter: Encounter, creature: Creature, to: Square, *, towing: bool) -> Places:
    """Where the creature, its loads and all their riders would be. Loads keep formation over a leap."""
    bounds, places = encounter.site.bounds, {creature.id: to}
    dx, dy = to.x - creature.at.x, to.y - creature.at.y
    loads = [load for load in towed_by(encounter, creature) if load.is_afoot] if towing else []
    for load in loads:
        if max(abs(dx), abs(dy)) > 1:
            places[load.id] = bounds.fit(Square(load.at.x + dx, load.at.y + dy), load.size.span)
        else:
            places[load.id] = towed_to(bounds, load.space, creature.space_at(to), creature.at)
    riders = {
        one.id: places[bearer.id] for bearer in (creature, *loads) for one in carried_by(encounter, bearer)
    }
    return places | riders
