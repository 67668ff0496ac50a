"""Undo and redo. The dice are part of the encounter, so they go back with it."""

from dataclasses import replace

from bot.rules.events import Event
from bot.rules.gm import events as gm
from bot.rules.hazards.events import OfEffect
from bot.rules.model.errors import RefusedError
from bot.rules.model.events import Deed, Ended, Redone, Rerolled, RoundEnded, RoundHeld, StoodIn, Undone, Who
from bot.rules.movement.events import MovementEvent, Ordered
from bot.rules.verbs.fighting import Acted
from bot.rules.verbs.own_turn import Finished
from bot.rules.world.visibility import public_events
from bot.store.games import UNDO_STEPS
from bot.store.records import Entry, Game
from bot.table import round_timer
from bot.table.table import Outcome, Table

# A step is named by one of these anywhere in it, or else by its first event.
_WHOLE_STEPS = (
    (Ended, Deed.END),
    (Rerolled, Deed.REROLL),
    (gm.Waited | gm.Drifted, Deed.TIME),
    (RoundEnded | RoundHeld, Deed.ROUND),
)
_FIRST_EVENTS = (
    (gm.Joined, Deed.ARRIVAL),
    (gm.Removed, Deed.REMOVAL),
    (gm.Reshaped | gm.Blasted, Deed.MAP),
    (gm.Edited | gm.Hurt | gm.Healed | gm.HandedOver, Deed.EDIT),
    (OfEffect, Deed.EFFECT),
    (gm.Ruled, Deed.RULING),
    (gm.Narrated, Deed.NARRATION),
    (MovementEvent, Deed.MOVE),
    (Finished, Deed.DONE),
)
_NEVER_IN_A_TICK = (Finished, Ordered, Acted, gm.Removed, gm.Edited, gm.Hurt)


async def undo(table: Table, game: Game, user: int, steps: int, *, reroll: bool) -> Outcome:
    available = min(game.record.step, UNDO_STEPS - (game.record.last_step - game.record.step))
    if steps > available:
        raise RefusedError(f"Only {available} can be undone." if available else "There is nothing to undo.")
    game = await _at_step(table, game, game.record.step - steps)
    deed, doer = await _deed_at(table, game, game.record.step + 1)
    events: list[Event] = [Undone(steps, deed, doer, round=game.encounter.round)]
    if not reroll:
        return await table.commit(game, Entry(events, user))
    encounter = game.encounter.copy()
    encounter.dice.rerolls += game.record.epoch  # Never the same twice, even if this step is undone.
    return await table.advance(
        game, encounter, game.atlas, Entry([*events, Rerolled(round=encounter.round)], user)
    )


async def redo(table: Table, game: Game, user: int, steps: int) -> Outcome:
    available = game.record.last_step - game.record.step
    if steps > available:
        raise RefusedError(f"Only {available} can be redone." if available else "There is nothing to redo.")
    game = await _at_step(table, game, game.record.step + steps)
    deed, doer = await _deed_at(table, game, game.record.step)
    return await table.commit(game, Entry([Redone(steps, deed, doer, round=game.encounter.round)], user))


async def _deed_at(table: Table, game: Game, step: int) -> tuple[Deed | None, Who | None]:
    """What a step was and whose, from the first thing that the players were told of it."""
    told = public_events(await table.games.events_of_step(game, step))
    told = [event for event in told if not isinstance(event, StoodIn | Undone)]
    if not told:
        return None, None
    for kind, deed in _WHOLE_STEPS:
        if any(isinstance(event, kind) for event in told):
            return deed, _who_brought_on(told) if deed in (Deed.END, Deed.ROUND) else None
    deed = next((deed for kind, deed in _FIRST_EVENTS if isinstance(told[0], kind)), Deed.ACTION)
    return deed, next(iter(told[0].creatures), None)


def _who_brought_on(told: list[Event]) -> Who | None:
    """A last Done that ends a timed round, or a move that wins a scene, is one step with that end."""
    is_tick = any(isinstance(event, RoundEnded | RoundHeld) for event in told)
    is_tick &= not any(isinstance(event, _NEVER_IN_A_TICK) for event in told)
    return None if is_tick else next(iter(told[0].creatures), None)


async def _at_step(table: Table, game: Game, step: int) -> Game:
    encounter = await table.games.encounter_at(game, step)
    if encounter is None:
        raise RefusedError(f"The history does not go back that far: it keeps the last {UNDO_STEPS} steps.")
    timer = game.record.timer and round_timer.restarted(game.record.timer, table.now())
    return replace(game.amended(step=step, epoch=game.record.epoch + 1, timer=timer), encounter=encounter)
