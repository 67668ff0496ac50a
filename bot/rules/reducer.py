"""The rules as one pure function."""

from typing import assert_never, cast

from bot.rules import endings, rounds
from bot.rules.events import Event
from bot.rules.gm import arrivals, blasts, drift, editing, painting, waiting
from bot.rules.gm.odds import sending
from bot.rules.hazards import effects, spotting
from bot.rules.hazards.settling import settle_all
from bot.rules.model import actions as do
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import Why, require
from bot.rules.model.events import Ended, TurnBegan
from bot.rules.movement import fight_moves, standing_orders
from bot.rules.verbs import acting, scouting
from bot.rules.world import turns
from bot.rules.world.atlas import Atlas
from bot.rules.world.scene import Scene


def apply(encounter: Encounter, atlas: Atlas, action: do.Action) -> tuple[Encounter, list[Event]]:
    """The encounter after an action, and what happened. The given one is never changed."""
    require(not encounter.ended, Why.ENDED)
    scene = Scene(encounter, atlas)
    _resolve(scene, action)
    settle_all(scene)
    rounds.disband_unled_files(scene)
    endings.judge(scene)
    _announce_turn(scene, encounter)
    scene.ground.save()
    return scene.encounter, cast("list[Event]", scene.events)


def _announce_turn(scene: Scene, before: Encounter) -> None:
    """Whatever passed the turn on, the next creature is called."""
    was, now = turns.whose_turn(before), turns.whose_turn(scene.encounter)
    is_same_turn = was and now and was.id == now.id and before.round == scene.encounter.round
    if now and not (is_same_turn or scene.encounter.ended):
        scene.tell(TurnBegan(now.who))


def _resolve(scene: Scene, action: do.Action) -> None:
    match action:
        case do.Move():
            scene.luck = action.luck
            standing_orders.move(scene, action)
        case do.Scout():
            scouting.set_out(scene, action)
        case do.Act():
            acting.act(scene, action)
        case do.Join():
            arrivals.join(scene, action)
        case do.Add():
            arrivals.add(scene, action)
        case do.FiveFootStep():
            fight_moves.step(scene, action)
        case do.Teleport():
            fight_moves.teleport(scene, action)
        case do.Push():
            fight_moves.push(scene, action)
        case do.Chase():
            standing_orders.chase(scene, action)
        case do.Follow():
            sending.follow(scene, action)
        case do.Affect():
            effects.affect(scene, action)
        case do.Blast():
            blasts.blast(scene, action)
        case do.Edits():
            editing.edit_each(scene, action)
        case do.Remove():
            arrivals.remove(scene, action)
        case do.Paint():
            painting.paint(scene, action)
        case do.Shatter() | do.Thicken():
            painting.thicken(scene, action)
        case do.RaiseWall():
            painting.raise_wall(scene, action)
        case do.EndRound():
            rounds.end_rounds(scene, action.rounds)
        case do.Wait():
            waiting.wait(scene, action)
            endings.heed_clocks(scene, scene.events)
        case do.Drift():
            drift.drift(scene, action)
            endings.heed_clocks(scene, scene.events)
        case do.Spot():
            spotting.spot(scene)
        case do.SetRulings():
            editing.set_rulings(scene, action)
        case do.Finish():
            scene.encounter.ended = True
            scene.tell(Ended())
        case _:
            assert_never(action)
