"""The rules as one pure function."""

from typing import assert_never, cast

from bot.rules import rounds
from bot.rules.events import Event
from bot.rules.gm import arrivals, drift, editing, painting, waiting
from bot.rules.hazards import spotting
from bot.rules.hazards.settling import settle_all
from bot.rules.model import actions as do
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import Why, require
from bot.rules.model.events import Ended
from bot.rules.movement import standing_orders
from bot.rules.verbs import acting
from bot.rules.world.atlas import Atlas
from bot.rules.world.scene import Scene


def apply(encounter: Encounter, atlas: Atlas, action: do.Action) -> tuple[Encounter, list[Event]]:
    """The encounter after an action, and what happened. The given one is never changed."""
    require(not encounter.ended, Why.ENDED)
    scene = Scene(encounter, atlas)
    _resolve(scene, action)
    settle_all(scene)
    scene.ground.save()
    return scene.encounter, cast("list[Event]", scene.events)


def _resolve(scene: Scene, action: do.Action) -> None:
    match action:
        case do.Move():
            scene.luck = action.luck
            standing_orders.move(scene, action)
        case do.Act():
            acting.act(scene, action)
        case do.Join():
            arrivals.join(scene, action)
        case do.Add():
            arrivals.add(scene, action)
        case do.Edits():
            for edit in action.edits:
                editing.edit(scene, edit)
        case do.Remove():
            arrivals.remove(scene, scene.creature(action.creature))
        case do.Paint():
            painting.paint(scene, action)
        case do.Shatter():
            painting.shatter(scene, action)
        case do.RaiseWall():
            painting.raise_wall(scene, action)
        case do.EndRound():
            rounds.end_rounds(scene, action.rounds)
        case do.Wait():
            waiting.wait(scene, action)
        case do.Drift():
            drift.drift(scene, action)
        case do.Spot():
            spotting.spot(scene)
        case do.SetRulings():
            editing.set_rulings(scene, action)
        case do.Finish():
            scene.encounter.ended = True
            scene.tell(Ended())
        case _:
            assert_never(action)
