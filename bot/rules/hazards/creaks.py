"""The warning: ice that creaks under too great a load, and who hears it."""

from collections.abc import Iterator, Sequence

from bot.rules.book import thin_ice
from bot.rules.hazards.events import Creaked, MissedCreak
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.terrain import Terrain
from bot.rules.world import footing
from bot.rules.world.checks import check, modifier_for
from bot.rules.world.scene import Scene


class CreakWatch:
    """Listening through one move, with one check for each load that makes the ice creak."""

    def __init__(self, scene: Scene, setting_out: Sequence[Creature] = ()) -> None:
        self._scene = scene
        # A load still on the creaking ice that it set out from has had its warning.
        self._forewarned = {load.id for load in setting_out if footing.heard_creaking(scene.chart, load)}
        self._heard: dict[int, bool] = {}
        self.is_alarmed = False

    def listen(self, load: Creature) -> None:
        if not footing.overload(self._scene, load):
            self._forewarned.discard(load.id)
            return
        if load.id not in self._heard:
            self._heard[load.id] = _anyone_hears(self._scene, load)
        if self._heard[load.id]:
            _mark(self._scene, load)
            self.is_alarmed |= load.id not in self._forewarned


def _anyone_hears(scene: Scene, creature: Creature) -> bool:
    purpose = "hidden" if creature.hidden else "creak"
    for listener, dc in _listeners(scene, creature):
        if not listener.can_act or listener.under_water:
            continue
        roll = scene.behind_screen(check(scene, listener, Check.PERCEPTION, dc, purpose=purpose))
        if roll.success:
            scene.tell(Creaked(listener.who, creature.who, creature.at, roll=roll))
            return True
        scene.tell(MissedCreak(listener.who, creature.who, creature.at, roll=roll, secret=roll.secret))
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
    """The creak also wipes out a gauging that it proves wrong, since the GM may have thinned the ice."""
    if creature.hidden:
        return
    load = creature.load
    known = footing.cells_under(scene.known.chart, creature)
    is_surprise = not footing.sizes_over(known, footing.load_of(scene.encounter, creature))
    with scene.ground.edit(creature.space) as cells:
        unmarked = (cells["creaked"] == 0) | (cells["creaked"] > load)
        cells["creaked"][unmarked & (cells["terrain"] == Terrain.ICE)] = load
        if is_surprise and all(cell.gauged for cell in known if cell.terrain == Terrain.ICE):
            cells["gauged"] = 0
