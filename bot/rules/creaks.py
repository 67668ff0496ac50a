"""The warning: ice that creaks under too great a load, and who hears it."""

from collections.abc import Iterator

from bot.rules.book import thin_ice
from bot.rules.checks import check, modifier_for
from bot.rules.ice import overload
from bot.rules.model.cells import Terrain
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.events import Happening
from bot.rules.scene import Scene
from bot.rules.world import footing


def take_weight(scene: Scene, creature: Creature) -> None:
    """For a creature that was placed on the ice, or whose load just grew."""
    if overload(scene, creature) and _listen(scene, creature):
        _mark(scene, creature)


class CreakWatch:
    """Listening through one move, with one check for each load that makes the ice creak."""

    def __init__(self, scene: Scene, loads: list[Creature]) -> None:
        self._scene, self._loads = scene, loads
        self._forewarned = {load.id for load in loads if footing.heard_creaking(scene.chart, load)}
        self._heard: dict[int, bool] = {}
        self.alarms: set[int] = set()  # Not for a load still on the creaking ice that it set out from.

    def listen(self) -> None:
        for load in self._loads:
            if not overload(self._scene, load):
                self._forewarned.discard(load.id)
            elif self._hears(load):
                _mark(self._scene, load)
                self.alarms |= {load.id} - self._forewarned

    def _hears(self, load: Creature) -> bool:
        if load.id not in self._heard:
            self._heard[load.id] = _listen(self._scene, load)
        return self._heard[load.id]


def _listen(scene: Scene, creature: Creature) -> bool:
    """Check who hears the ice creak under a creature, until somebody does."""
    purpose = "hidden" if creature.hidden else "creak"
    for listener, dc in _listeners(scene, creature):
        if not listener.can_act or listener.under_water:
            continue
        roll = scene.behind_screen(check(scene, listener, Check.PERCEPTION, dc, purpose=purpose))
        if roll.success:
            scene.tell(Happening.CREAKED, listener, roll, other=creature, at=creature.at)
            return True
        scene.tell(Happening.LISTENED, listener, roll, other=creature, at=creature.at, secret=roll.secret)
    return False


def _listeners(scene: Scene, creature: Creature) -> Iterator[tuple[Creature, int]]:
    """The creature itself, then whoever could hear, nearest first, at +1 DC per 10 feet."""
    yield creature, thin_ice.CREAK_DC
    space = creature.space
    others = [other for other in scene.encounter.creatures if other is not creature and not other.hidden]
    for feet, index in sorted((other.space.feet_to(space), index) for index, other in enumerate(others)):
        dc = thin_ice.CREAK_DC + feet // 10
        if modifier_for(others[index], Check.PERCEPTION) + 20 >= dc:
            yield others[index], dc


def _mark(scene: Scene, creature: Creature) -> None:
    if creature.hidden:
        return
    load = creature.load_size or creature.size
    with scene.ground.edit(creature.space) as cells:
        unmarked = (cells["creaked"] == 0) | (cells["creaked"] > load)
        cells["creaked"][unmarked & (cells["terrain"] == Terrain.ICE)] = load
