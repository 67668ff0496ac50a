"""A scene's plot in play: loosing its foes, and recognising that it is won or lost."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bot.rules.hazards.events import EffectEnded
from bot.rules.model.creature import Creature, Health, Order, Side, Task
from bot.rules.model.events import BaseEvent, Concluded, Ended
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.model.plot import Ending, Plot
from bot.rules.model.position import Depth
from bot.rules.model.terrain import IS_LAND
from bot.rules.world import footing, teams
from bot.rules.world.scene import Scene
from bot.rules.world.visibility import Sight


def judge(scene: Scene) -> None:
    """After any action. A lost scene stays open, since someone may still need pulling out."""
    plot = scene.encounter.plot
    if plot and not scene.encounter.ended:
        _conclude(scene, _endings_met(scene, plot))


def judge_pursuit(scene: Scene) -> None:
    """Once the foes have moved and before the ice is tested, so whoever falls in has a round to get out."""
    creatures, plot = scene.encounter.creatures, scene.encounter.plot
    if plot and _adventurers(scene):
        foes = [one for one in creatures if one.side is Side.FOE and one.can_act]
        party = [one for one in creatures if one.in_party and one.in_play and not is_safe(scene, plot, one)]
        if any(_can_reach(scene, foe, one) for foe in foes for one in party):
            _conclude(scene, [Ending.CAUGHT])


def heed_clocks(scene: Scene, events: Sequence[BaseEvent]) -> None:
    """After time has passed. A clock that the GM switches off sets nothing in motion."""
    if not (plot := scene.encounter.plot):
        return
    run_out = {
        event.name.casefold() for event in events if isinstance(event, EffectEnded) and event.on is None
    }
    if plot.hunt and plot.hunt.casefold() in run_out:
        for creature in scene.encounter.creatures:
            is_free = creature.can_act and not (creature.order or creature.carrier or creature.puller)
            if creature.side is Side.FOE and is_free:
                creature.order = Order(creature.at, Task.CHASE)
    judge(scene)
    if plot.deadline and plot.deadline.casefold() in run_out:
        _conclude(scene, [Ending.LATE])


def _endings_met(scene: Scene, plot: Plot) -> Iterator[Ending]:
    ward, adventurers = scene.encounter.find(plot.ward), _adventurers(scene)
    if ward is None or not adventurers:
        return
    survivors = [one for one in adventurers if one.in_play]
    if ward.health is Health.DEAD or ward.depth is Depth.SUNK:
        yield Ending.DEAD
    elif ward.in_water:
        yield Ending.SOAKED
    elif survivors and all(is_safe(scene, plot, one) for one in (ward, *survivors)):
        yield Ending.WON
    if not any(one.can_act for one in adventurers):
        yield Ending.FALLEN


def _conclude(scene: Scene, met: Iterable[Ending]) -> None:
    plot = scene.encounter.plot
    if plot and not plot.ending and (ending := next((one for one in met if one in plot.endings), None)):
        scene.encounter.plot = replace(plot, ending=ending)
        scene.tell(Concluded(ending is Ending.WON, plot.endings[ending]))
        if ending is Ending.WON:
            scene.encounter.ended = True
            scene.tell(Ended())


def _adventurers(scene: Scene) -> list[Creature]:
    return [one for one in scene.encounter.creatures if one.owner and one.in_party and not one.is_object]


def is_safe(sight: Sight, plot: Plot, creature: Creature) -> bool:
    """Any part of its space on land will do."""
    bearer = teams.bearer_of(sight.encounter, creature)
    is_ashore = any(IS_LAND[cell.terrain] for cell in footing.cells_under(sight.chart, bearer))
    return bearer.is_afoot and is_ashore and not plot.safety.feet_to(bearer.space)


def _can_reach(scene: Scene, foe: Creature, quarry: Creature) -> bool:
    """Not through the ice, and not from the water to the top of it."""
    is_aloft = quarry.aloft or teams.bearer_of(scene.encounter, quarry).aloft
    return foe.feet_to(quarry) <= SQUARE_FEET and foe.in_water == quarry.in_water and not is_aloft
