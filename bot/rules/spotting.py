"""Stealth and detection on an iceberg."""

from bot.rules import hiding
from bot.rules.checks import check
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.errors import Why, require
from bot.rules.model.events import Happening
from bot.rules.model.sites import Berg
from bot.rules.scene import Scene
from bot.rules.world import footing

HIGH_GROUND = 0.9  # Of the berg's height.


def spot(scene: Scene) -> None:
    """Roll who notices whom. Those that the party notices appear."""
    require(isinstance(scene.encounter.site, Berg), Why.NOT_A_BERG)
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
    site = scene.encounter.site
    height = footing.floor_of(footing.cells_under(scene.chart, watcher))
    has_vantage = isinstance(site, Berg) and height >= HIGH_GROUND * site.height
    return _spotting_distance(scene) * (2 if has_vantage else 1)


def _spotting_distance(scene: Scene) -> int:
    if scene.encounter.spotting is None:
        roll = scene.roll(Check.SPOTTING, 4, 10)
        scene.encounter.spotting = roll.total * 10
        scene.tell(Happening.SPOTTING_SET, roll=roll, amount=scene.encounter.spotting, secret=True)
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
    scene.tell(Happening.SNEAKED, lurker, stealth)
    lurker.sought_by = sorted({*lurker.sought_by, *(watcher.id for watcher in watchers)})
    if spotter := next((one for one in watchers if _notices(scene, one, lurker, stealth.total)), None):
        hiding.reveal(scene, lurker, seen_by=spotter)


def _in_range(scene: Scene, watcher: Creature, quarry: Creature) -> bool:
    return watcher.feet_to(quarry) <= range_of(scene, watcher)


def _notices(scene: Scene, watcher: Creature, quarry: Creature, stealth: int) -> bool:
    """Perception against Stealth, which is 0 in the open, +1 per 10 feet."""
    dc = stealth + watcher.feet_to(quarry) // 10
    roll = check(scene, watcher, Check.PERCEPTION, dc, purpose="hidden")
    scene.tell(Happening.LOOKED, watcher, roll, other=quarry, note="notices" if roll.success else "misses")
    return bool(roll.success)
