"""Noticing a hidden crevasse, or stepping into it."""

from bot.rules.book.iceberg import HIDDEN_CREVASSE_DC
from bot.rules.hazards.events import MissedCrevasse, SawCrevasse
from bot.rules.hazards.falls import fall_into, uncover
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.grid import Square
from bot.rules.world import footing, teams, turns
from bot.rules.world.checks import check
from bot.rules.world.scene import Scene


def approach(scene: Scene, creature: Creature, there: Square, *, hurrying: bool) -> bool:
    """About to step. True if a hidden crevasse stopped it, at the lip or at the bottom."""
    crevasse = _hidden_at(scene, creature, there)
    if crevasse and (hurrying or not notices(scene, creature, there)):
        turns.spend_rest_of_round(creature)
        fall_into(scene, creature, there, crevasse)
    return crevasse is not None


def notices(scene: Scene, creature: Creature, there: Square) -> bool:
    """Whether there is a hidden crevasse where it is about to go, and it or a rider sees it."""
    crevasse = _hidden_at(scene, creature, there)
    if crevasse is None:
        return False
    watchers = [one for one in (creature, *teams.carried_by(scene.encounter, creature)) if one.can_act]
    sightings = [_looks(scene, one, there) for one in watchers]
    if any(sightings) and not creature.hidden:
        uncover(scene, crevasse)
    return any(sightings)


def _looks(scene: Scene, watcher: Creature, there: Square) -> bool:
    roll = scene.behind_screen(check(scene, watcher, Check.PERCEPTION, HIDDEN_CREVASSE_DC, purpose="crust"))
    if roll.success:
        scene.tell(SawCrevasse(watcher.who, there, roll=roll))
    else:
        scene.tell(MissedCrevasse(watcher.who, there, roll=roll, secret=roll.secret))
    return bool(roll.success)


def _hidden_at(scene: Scene, creature: Creature, there: Square) -> Cell | None:
    crevasse = footing.crevasse_under(footing.cells_under(scene.chart, creature, there))
    return crevasse if crevasse and crevasse.crust and not creature.aloft else None
