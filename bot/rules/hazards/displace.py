"""The one function that changes where a creature is, whatever the cause."""

from enum import Enum, auto

from bot.rules.hazards.creaks import CreakWatch
from bot.rules.hazards.events import CameLoose
from bot.rules.model.creature import Breath, Creature
from bot.rules.model.grid import Square
from bot.rules.model.position import STANDING, Afoot, Carried, InWater, Position
from bot.rules.world import footing, ropes, teams
from bot.rules.world.scene import Scene


class Cause(Enum):
    EFFORT = auto()  # Walking, swimming, climbing, jumping or hauling: a taut rope stops it.
    FORCE = auto()  # A fall or a current: a rope or harness that cannot reach comes loose.
    PLACING = auto()  # As for force, but its loads come too and no ice is crossed.


def displace(
    scene: Scene,
    creature: Creature,
    to: Square,
    position: Position,
    cause: Cause = Cause.EFFORT,
    watch: CreakWatch | None = None,
) -> bool:
    """Riders come along, loads are towed, tethers are tested and the ice creaks. False if a tether held."""
    encounter = scene.encounter
    water = position.water if isinstance(position, Carried) else position
    astern = water.astern if isinstance(water, InWater) else 0
    has_moved = (to, astern) != (creature.at, creature.astern) or cause is Cause.PLACING
    strain = 0 if has_moved else footing.overload(scene, creature)
    towing = has_moved and isinstance(position, Afoot) and cause is not Cause.FORCE
    places = teams.places_after(encounter, creature, to, towing=towing)
    while has_moved and (taut := ropes.stretched(encounter, places, astern, afresh=cause is Cause.PLACING)):
        if cause is Cause.EFFORT:
            return False
        come_loose(scene, taut[0])
        places = teams.places_after(encounter, creature, to, towing=towing)  # It may have lost its loads.

    creature.position = _as_it_lies(creature, position)
    movers = [scene.creature(creature_id) for creature_id in places]
    for mover in movers:
        if mover.carrier and mover is not creature:
            mover.position = Carried(mover.carrier, teams.bearer_of(encounter, mover).water)
        _arrive(scene, mover, places[mover.id], cause)
    if has_moved or footing.overload(scene, creature) > strain:
        for mover in movers:
            (watch or CreakWatch(scene)).listen(mover)
    return True


def shift(scene: Scene, creature: Creature, position: Position, watch: CreakWatch | None = None) -> None:
    """Change a creature's position within its own square."""
    displace(scene, creature, creature.at, position, Cause.FORCE, watch)


def get_off(scene: Scene, rider: Creature) -> None:
    """Within its mount's space."""
    at = footing.footholds(scene.known, rider)[0]
    displace(scene, rider, at, rider.water or STANDING, Cause.FORCE)


def come_loose(scene: Scene, tether: ropes.Tether) -> None:
    one, other, is_harness = tether
    scene.tell(CameLoose(one.who, other.who, is_harness))
    if is_harness:
        leave_harness(scene, one)
    elif rope := ropes.rope_between(scene.encounter, one, other):
        scene.encounter.ropes.remove(rope)


def leave_harness(scene: Scene, creature: Creature) -> None:
    for ahead, behind in teams.leave_team(scene.encounter, creature):
        scene.tell(CameLoose(ahead.who, behind.who, harness=True))


def slip_tethers(scene: Scene, creature: Creature) -> None:
    ropes.let_go(scene.encounter, creature)
    leave_harness(scene, creature)


def unhitch(scene: Scene, creature: Creature) -> None:
    if harness := next((one for one in ropes.tethers(scene.encounter, creature) if one.is_harness), None):
        come_loose(scene, harness)


def _as_it_lies(creature: Creature, position: Position) -> Position:
    """The helpless lie prone and objects never do."""
    if isinstance(position, Afoot):
        return Afoot(prone=not creature.is_object and (position.prone or not creature.can_act))
    return position


def _arrive(scene: Scene, mover: Creature, at: Square, cause: Cause) -> None:
    if cause is Cause.PLACING:
        mover.turn.crossed, mover.came_from = [], None
    elif at != mover.at and mover.is_afoot and scene.encounter.rulings.test_crossed_ice:
        mover.turn.crossed.append(at)
    if mover.in_water or (at != mover.at and cause is not Cause.PLACING):
        mover.cold.warm = False
    if not mover.under_water:
        mover.breath = Breath()
    mover.at = at
