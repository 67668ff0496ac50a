"""Stealth and detection on an iceberg."""

from bot.rules.hazards import hiding
from bot.rules.hazards.events import Looked, Sneaked, SpottingSet
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.sites import Berg
from bot.rules.world import footing
from bot.rules.world.checks import check
from bot.rules.world.scene import Scene


def spot(scene: Scene) -> None:
    """Roll who notices whom. Those that the party notices appear."""
    scene.encounter.site.as_berg()
    _spotting_distance(scene)
    for lurker in _lurkers(scene):
        for watcher in _watchers(scene):
            if lurker.can_act and _in_range(scene, lurker, watcher):
                _notices(scene, lurker, watcher, 0)
        _look_for(scene, lurker, _watchers(scene))


def notice_newcomers(scene: Scene) -> None:
    """Each watcher gets one check unbidden, when a hidden creature first comes within range."""
    for lurker in _lurkers(scene) if isinstance(scene.encounter.site, Berg) else ():
        _look_for(scene, lurker, [one for one in _watchers(scene) if one.id not in lurker.sought_by])


def range_of(scene: Scene, watcher: Creature) -> int:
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
    seen = [one for one in scene.encounter.creatures if not one.hidden and one.can_act]
    return [one for one in seen if one.owner is not None] or seen


def _look_for(scene: Scene, lurker: Creature, watchers: list[Creature]) -> None:
    """One Stealth check, against each watcher in range until one notices."""
    watchers = [one for one in watchers if lurker.hidden and _in_range(scene, one, lurker)]
    if not watchers:
        return
    stealth = check(scene, lurker, Check.STEALTH, None)
    scene.tell(Sneaked(lurker.who, roll=stealth))
    lurker.sought_by = sorted({*lurker.sought_by, *(watcher.id for watcher in watchers)})
    if any(_notices(scene, one, lurker, stealth.total) for one in watchers):
        hiding.reveal(scene, lurker)


def _in_range(scene: Scene, watcher: Creature, quarry: Creature) -> bool:
    return watcher.feet_to(quarry) <= range_of(scene, watcher)


def _notices(scene: Scene, watcher: Creature, quarry: Creature, stealth: int) -> bool:
    """Perception against Stealth, which is 0 in the open, +1 per 10 feet."""
    dc = stealth + watcher.feet_to(quarry) // 10
    roll = check(scene, watcher, Check.PERCEPTION, dc, purpose="hidden")
    scene.tell(Looked(watcher.who, quarry.who, roll=roll))
    return bool(roll.success)
