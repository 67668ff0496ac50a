"""The rules as one pure function."""

from collections.abc import Callable
from typing import Any

from bot.rules import acts, adrift, arrivals, edits, orders, painting, rounds, spotting, weather
from bot.rules.model import actions as do
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import Why, require
from bot.rules.model.events import Event, Happening
from bot.rules.scene import Scene
from bot.rules.settling import settle_all
from bot.rules.world.atlas import Atlas


def apply(encounter: Encounter, atlas: Atlas, action: do.Action) -> tuple[Encounter, list[Event]]:
    """The encounter after an action, and what happened. The given one is never changed."""
    require(not encounter.ended, Why.ENDED)
    scene = Scene(encounter, atlas)
    if isinstance(action, do.Move | do.Act):
        scene.luck = action.luck
    _RESOLVERS[type(action)](scene, action)
    settle_all(scene)
    scene.ground.save()
    return scene.encounter, scene.events


def _edit_each(scene: Scene, action: do.Edits) -> None:
    for edit in action.edits:
        edits.edit(scene, edit)


def _finish(scene: Scene, _: do.Finish) -> None:
    scene.encounter.ended = True
    scene.tell(Happening.ENDED)


_RESOLVERS: dict[type, Callable[[Scene, Any], None]] = {
    do.Move: orders.move,
    do.Act: acts.act,
    do.Add: arrivals.add,
    do.Edits: _edit_each,
    do.Remove: lambda scene, action: arrivals.remove(scene, scene.creature(action.creature)),
    do.Paint: painting.paint,
    do.Shatter: painting.shatter,
    do.RaiseWall: painting.raise_wall,
    do.EndRound: lambda scene, action: rounds.end_rounds(scene, action.rounds),
    do.Wait: weather.wait,
    do.Drift: adrift.drift,
    do.Spot: lambda scene, _: spotting.spot(scene),
    do.SetRulings: edits.set_rulings,
    do.Finish: _finish,
}
