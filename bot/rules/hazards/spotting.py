"""Noticing hidden creatures, on a berg or a lake."""

from bot.rules.hazards import hiding
from bot.rules.hazards.events import Looked, Sneaked, SpottingSet
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.world import footing, teams
from bot.rules.world.checks import check
from bot.rules.world.scene import Scene

CLOSE_FEET = 30


def spot(scene: Scene) -> None:
    """At the GM's word, everyone in range checks afresh, and the hidden look back."""
    _spotting_distance(scene)
    for lurker in _lurkers(scene):
        for watcher in _watchers(scene):
            if lurker.can_act and lurker.feet_to(watcher) <= _range_of(scene, lurker):
                _notices(scene, lurker, watcher, 0)
        lurker.sought_from = {}
    look_around(scene)


def look_around(scene: Scene, mover: Creature | None = None) -> bool:
    """Make the checks that are due, or only those that a step made due. True if anyone appears."""
    if not (lurkers := _lurkers(scene)):
        return False
    watchers = _watchers(scene)
    if mover:
        moved = {one.id for one in teams.moving_with(scene.encounter, mover)}
        lurkers = [one for one in lurkers if one.id in moved or not mover.hidden]
        watchers = [one for one in watchers if one.id in moved or mover.hidden]
    ranges = [(watcher, _range_of(scene, watcher)) for watcher in watchers]
    for lurker in lurkers:
        _look_for(scene, lurker, ranges)
    return not all(lurker.hidden for lurker in lurkers)


def close_by(scene: Scene) -> set[int]:
    """The ids of the hidden creatures that are within 30 feet of the party."""
    watchers = _watchers(scene)
    return {one.id for one in _lurkers(scene) if any(one.feet_to(other) <= CLOSE_FEET for other in watchers)}


def _look_for(scene: Scene, lurker: Creature, ranges: list[tuple[Creature, int]]) -> None:
    """Each checks on coming into range and whenever the distance has halved. Alongside takes no check."""
    due = []
    for watcher, farthest in ranges if lurker.hidden else ():
        feet, last = watcher.feet_to(lurker), lurker.sought_from.get(watcher.id)
        if feet <= SQUARE_FEET and not _is_ice_between(scene, watcher, lurker):
            hiding.reveal(scene, lurker)
            return
        if feet <= CLOSE_FEET:
            scene.close_calls.setdefault(lurker.id, (watcher.who, feet))
        if feet > farthest or (lurker.lives_under_ice and lurker.is_trapped and not watcher.is_trapped):
            lurker.sought_from.pop(watcher.id, None)
        elif last is None or (feet < last and 2 * feet <= last):
            lurker.sought_from[watcher.id] = feet
            due.append(watcher)
    if due:
        stealth = check(scene, lurker, Check.STEALTH, None)
        scene.tell(Sneaked(lurker.who, roll=stealth))
        if any(_notices(scene, watcher, lurker, stealth.total) for watcher in due):
            hiding.reveal(scene, lurker)


def _is_ice_between(scene: Scene, one: Creature, other: Creature) -> bool:
    """The ice of a lake, or a cliff, a wall or the side of a crevasse."""
    floors = [footing.floor_under(scene.known.chart, creature) for creature in (one, other)]
    return (
        one.is_trapped != other.is_trapped or abs(floors[0] - floors[1]) > scene.encounter.site.steepest_step
    )


def _range_of(scene: Scene, watcher: Creature) -> int:
    has_vantage = scene.encounter.site.is_high_ground(footing.floor_under(scene.known.chart, watcher))
    return _spotting_distance(scene) * (2 if has_vantage else 1)


def _spotting_distance(scene: Scene) -> int:
    if scene.encounter.spotting is None:
        roll = scene.roll(Check.SPOTTING, 4, 10)
        scene.encounter.spotting = roll.total * 10
        scene.tell(SpottingSet(scene.encounter.spotting, roll=roll, secret=True))
    return scene.encounter.spotting


def _lurkers(scene: Scene) -> list[Creature]:
    return [creature for creature in scene.encounter.creatures if creature.hidden]


def _watchers(scene: Scene) -> list[Creature]:
    return [one for one in scene.encounter.creatures if one.in_party and one.can_act]


def _notices(scene: Scene, watcher: Creature, quarry: Creature, stealth: int) -> bool:
    """Perception against Stealth, which is 0 in the open, +1 per 10 feet."""
    roll = check(scene, watcher, Check.PERCEPTION, stealth + watcher.feet_to(quarry) // 10, purpose="hidden")
    return scene.tell(Looked(watcher.who, quarry.who, roll=roll)).succeeded
