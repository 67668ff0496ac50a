"""Who is roped to whom, who can hold a rope, and how far ropes and harness reach."""

from typing import NamedTuple

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Rope
from bot.rules.model.grid import Area, Square
from bot.rules.model.position import Climb
from bot.rules.model.terrain import HAS_FOOTING
from bot.rules.world import footing, teams
from bot.rules.world.visibility import Sight

ROPE_FEET = 50
ROPE_DC = 5
HAUL_DC = 15
WEAKEST_HOLDER = 6
FIXED_ROPE_FEET = 10  # How near its piton a fixed rope can be used.
_FEET_BELOW_THE_TOP = 10  # A holder who stands back from the brink may be a little lower than it.


class Tether(NamedTuple):
    """A rope or a harness between two creatures."""

    one: Creature
    other: Creature
    is_harness: bool = False


class Band(NamedTuple):
    """Those who move, by id, and the ropes that join them, or their riders or loads, into one string."""

    movers: list[int]
    ties: list[Rope]


def rope_between(encounter: Encounter, one: Creature, other: Creature) -> Rope | None:
    return next((rope for rope in encounter.ropes if {rope.holder, rope.end} == {one.id, other.id}), None)


def partners(encounter: Encounter, creature: Creature) -> list[Creature]:
    ropes = [rope for rope in encounter.ropes if creature.id in (rope.holder, rope.end)]
    others = [encounter.find(rope.end if rope.holder == creature.id else rope.holder) for rope in ropes]
    return [other for other in others if other]


def is_secured(sight: Sight, creature: Creature, climb: Climb | None = None) -> bool:
    """By someone who can take its weight, or by a fixed rope: one that hangs there, or one to a friend."""
    if holders(sight, creature, climb):
        return True
    if not sight.encounter.fixed_ropes:
        return False
    roped = [one for one in partners(sight.encounter, creature) if one.is_afoot]
    pitons = [piton for friend in roped for piton in pitons_near(sight, friend.space)]
    if climb:
        pitons += pitons_near(sight, creature.space_at(creature.at if climb.to == climb.foot else climb.to))
    return any(_is_above(sight, footing.floor_of(sight.chart.cell(at)), creature, climb) for at in pitons)


def pitons_near(sight: Sight, space: Area) -> list[Square]:
    """Those that hold a fixed rope, and still have something to hold in."""
    near = [at for at in sight.encounter.fixed_ropes if space.feet_to(Area.at(at)) <= FIXED_ROPE_FEET]
    return [at for at in near if HAS_FOOTING[sight.chart.cell(at).terrain]]


def holders(sight: Sight, creature: Creature, climb: Climb | None = None) -> list[Creature]:
    """Those who can take its weight: from firm footing, from above any climb, and big enough together."""
    able = [one for one in partners(sight.encounter, creature) if can_brace(sight, one, creature, climb)]
    if not able:
        return []
    weight = footing.load_of(sight.encounter, creature, prone=False)
    together = [one for one in able if one.size >= weight - 2]
    return together if len(together) > 1 else [one for one in able if one.size >= weight - 1]


def can_brace(sight: Sight, holder: Creature, held: Creature, climb: Climb | None) -> bool:
    bearer = teams.bearer_of(sight.encounter, holder)
    is_fit = holder.can_act and (holder.sheet.strength or 0) >= WEAKEST_HOLDER
    if not (is_fit and bearer.is_afoot) or bearer is teams.bearer_of(sight.encounter, held):
        return False
    return _is_above(sight, footing.floor_under(sight.chart, bearer), held, climb)


def _is_above(sight: Sight, height: int, held: Creature, climb: Climb | None) -> bool:
    if climb is None or climb.is_out_of_water:
        return True
    above = height - footing.floor_under(sight.chart, held, climb.foot)
    return above > climb.top / 2 and above >= climb.top - _FEET_BELOW_THE_TOP


def tethers(encounter: Encounter, creature: Creature) -> list[Tether]:
    harnessed = [one for one in encounter.creatures if one.puller == creature.id or one.id == creature.puller]
    roped = [Tether(creature, other) for other in partners(encounter, creature)]
    return roped + [Tether(creature, other, is_harness=True) for other in harnessed]


def stretched(
    encounter: Encounter, places: teams.Places, astern: int = 0, *, afresh: bool = False
) -> list[Tether]:
    """The tethers that would not reach if these creatures went to these places.

    An old game may hold one that is too long already. Unless it is judged `afresh`, that may be shortened.
    """
    too_short = []
    for mover in filter(None, map(encounter.find, places)):
        for tether in tethers(encounter, mover):
            other, reach = tether.other, teams.HARNESS_FEET if tether.is_harness else ROPE_FEET
            if other.id in places and (tether.is_harness or other.id < mover.id):
                continue  # A load that is being towed keeps up, and a rope is counted from one end.
            feet = mover.space_at(places[mover.id]).feet_to(other.space_at(places.get(other.id, other.at)))
            feet += 0 if other.id in places else abs(astern - other.astern)
            if feet > reach and (afresh or feet >= mover.feet_to(other) + tether.is_harness):
                too_short.append(tether)
    return too_short


def is_team_roped(encounter: Encounter, leader: Creature) -> bool:
    """By a rope on itself, on a load or on a rider."""
    return any(partners(encounter, one) for one in teams.moving_with(encounter, leader))


def bands_among(encounter: Encounter, movers: list[Creature]) -> list[Band]:
    bands, ids = list[Band](), [one.id for one in movers]
    for rope in encounter.ropes:
        tied = filter(None, map(encounter.find, (rope.holder, rope.end)))
        ends = {teams.mover_of(encounter, one).id for one in tied}
        if len(ends.intersection(ids)) == 2:
            joined = [band for band in bands if not ends.isdisjoint(band.movers)]
            members = ends.union(*(band.movers for band in joined))
            ties = [rope, *(tie for band in joined for tie in band.ties)]
            bands = [band for band in bands if band not in joined]
            bands.append(Band([one for one in ids if one in members], ties))
    return bands


def goes_taut(encounter: Encounter, creature: Creature, to: Square) -> bool:
    return bool(
        encounter.ropes and stretched(encounter, teams.places_after(encounter, creature, to, towing=True))
    )


def let_go(encounter: Encounter, creature: Creature, *, even_if_tied: bool = True) -> None:
    encounter.ropes = [
        rope
        for rope in encounter.ropes
        if creature.id not in (rope.holder, rope.end) or (rope.tied and not even_if_tied)
    ]
