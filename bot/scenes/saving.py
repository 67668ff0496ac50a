"""A GM's encounter as prep: what is kept of it, and how it is started again."""

from msgspec.structs import replace

from bot.rules.gm import arrivals
from bot.rules.model.actions import Remove
from bot.rules.model.creature import Creature, Effect, Task, Turn
from bot.rules.model.dice import Dice
from bot.rules.model.events import Started
from bot.rules.world.scene import Scene
from bot.store.records import Game
from bot.store.scenes import Prep
from bot.table.new_games import Opening
from bot.terrain import atlas_for

_RUNS_OF_DICE = 10**7


def prep_of(game: Game) -> Prep:
    """As it stands, but back at round 1, without the players' creatures or what they learnt of the ice."""
    scene = Scene(game.encounter, game.atlas)
    encounter, plot = scene.encounter, scene.encounter.plot
    played = (one.id for one in encounter.creatures if one.owner and not (plot and plot.ward == one.id))
    arrivals.remove(scene, Remove(tuple(played)))
    for creature in encounter.creatures:
        _rewind(creature, encounter.seconds)
    for area in scene.ground.edited_areas():
        with scene.ground.edit(area) as cells:
            cells["gauged"], cells["creaked"], cells["fragile"] = 0, 0, cells["fragile"] > 0
    scene.ground.save()
    fresh = replace(
        encounter,
        dice=Dice(encounter.dice.seed),
        round=1,
        seconds=0,
        clocks=_rewound(encounter.clocks, encounter.seconds),
        plot=None if plot is None or plot.ending else plot,
        survival_until=0,
        spotting=None,
        held_open=False,
        ended=False,
        told={},
    )
    return Prep(fresh, game.atlas.chunks)


def open_prep(prep: Prep, seed: int) -> Opening:
    """The map keeps the seed that it was made from, so the new one chooses only the dice."""
    encounter = prep.encounter
    encounter.dice.rerolls = seed % _RUNS_OF_DICE
    return Opening(encounter, atlas_for(encounter.site, encounter.dice.seed, prep.chunks), [Started(round=1)])


def _rewind(creature: Creature, seconds: int) -> None:
    creature.owner, creature.turn, creature.aids = None, Turn(), []
    creature.unsure_of, creature.sought_from = [], {}
    creature.effects = _rewound(creature.effects, seconds)
    creature.cold.endures_until = max(0, creature.cold.endures_until - seconds)
    creature.cold.prepared_until = 0
    if creature.order and creature.order.task is not Task.CHASE:
        creature.order = None


def _rewound(effects: list[Effect], seconds: int) -> list[Effect]:
    return [replace(one, until=one.until and max(0, one.until - seconds)) for one in effects]
