"""Who carries or tows whom, and where they all go when one of them moves."""

from collections.abc import Sequence
from itertools import dropwhile

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import SQUARE_FEET, Area, Square, line
from bot.rules.model.position import Carried

HARNESS_FEET = 10
MOST_IN_HARNESS = 8
LONGEST_TRACKS = 64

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
    """The rest of its team, in file, and then the loads. Each comes after the one that it follows."""
    next_in_line = [other for other in encounter.creatures if other.puller == creature.id]
    return next_in_line + [further for one in next_in_line for further in towed_by(encounter, one)]


def leader_of(encounter: Encounter, creature: Creature) -> Creature:
    puller = encounter.find(creature.puller)
    return leader_of(encounter, puller) if puller else creature


def mover_of(encounter: Encounter, creature: Creature) -> Creature:
    """Whoever really moves it: a rider's mount, or a team's leader."""
    return leader_of(encounter, bearer_of(encounter, creature))


def team_of(encounter: Encounter, creature: Creature) -> list[Creature]:
    leader = leader_of(encounter, creature)
    return [leader, *towed_by(encounter, leader)]


def pullers_of(encounter: Encounter, leader: Creature) -> list[Creature]:
    return [leader, *(one for one in towed_by(encounter, leader) if not one.is_object)]


def moving_with(encounter: Encounter, leader: Creature) -> list[Creature]:
    """Itself, its team, and all their riders."""
    team = [leader, *towed_by(encounter, leader)]
    return team + [rider for one in team for rider in carried_by(encounter, one)]


def leave_team(encounter: Encounter, creature: Creature) -> list[tuple[Creature, Creature]]:
    """The rest close up behind it. Returns the pairs whose harness cannot span the gap, and so parts."""
    team, ahead, parted = team_of(encounter, creature), encounter.find(creature.puller), []
    for follower in [one for one in team if one.puller == creature.id]:
        follower.puller = creature.puller
        if ahead and ahead.feet_to(follower) > HARNESS_FEET:
            follower.puller = None
            parted.append((ahead, follower))
    creature.puller = None
    for rest in [team_of(encounter, one) for one in team if not one.puller]:
        if len({one.is_object for one in rest}) < 2:  # Nothing is left to pull, or nobody to pull it.
            for one in rest:
                one.puller = None
    return parted


def is_anchored(encounter: Encounter, creature: Creature) -> bool:
    """Whether anyone in its harness is in the water, on a face, or down."""
    team = [creature, *towed_by(encounter, creature)]
    return len(team) > 1 and not all(one.is_afoot and (one.can_act or one.is_object) for one in team)


def towed_to(
    bounds: Area, load: Area, puller: Area, puller_was_at: Square, tracks: Sequence[Square] = ()
) -> Square:
    """A load follows once its puller is no longer beside it. With no tracks to keep to, it cuts corners."""
    if load.feet_to(puller) <= SQUARE_FEET or load.corner == puller_was_at:
        return load.corner
    way = _between(tracks, load.corner, puller.corner) or line(load.corner, puller_was_at, 2)
    beside = (at for at in way if Area.at(at, load.columns).feet_to(puller) <= SQUARE_FEET)
    return bounds.fit(next(beside, way[-1]), load.columns)


def _between(tracks: Sequence[Square], start: Square, end: Square) -> Sequence[Square]:
    """The tracks from the last time that they left one square until they last reached the other."""
    way = list(dropwhile(end.__ne__, reversed(tracks)))
    return way[: way.index(start)][::-1] if start in way else ()


def places_after(encounter: Encounter, creature: Creature, to: Square, *, towing: bool) -> Places:
    """Where the creature, its team and all their riders would be. A team keeps formation over a leap."""
    bounds, places, movers = encounter.site.bounds, {creature.id: to}, {creature.id: creature}
    dx, dy = to.x - creature.at.x, to.y - creature.at.y
    tracks = [*creature.order.tracks, to] if creature.order else []
    for load in towed_by(encounter, creature) if towing else ():
        if not (load.is_afoot and (puller := movers.get(load.puller or 0))):
            continue
        if max(abs(dx), abs(dy)) > 1:
            places[load.id] = bounds.fit(Square(load.at.x + dx, load.at.y + dy), load.size.span)
        else:
            ahead = puller.space_at(places[puller.id])
            places[load.id] = towed_to(bounds, load.space, ahead, puller.at, tracks)
        movers[load.id] = load
    return places | {
        one.id: places[bearer.id] for bearer in movers.values() for one in carried_by(encounter, bearer)
    }
