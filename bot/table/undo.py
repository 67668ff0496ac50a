"""Undo and redo. The dice are part of the encounter, so they go back with it."""

from dataclasses import replace

from bot.rules.events import Event
from bot.rules.model.errors import RefusedError
from bot.rules.model.events import Redone, Rerolled, Undone
from bot.store.games import UNDO_STEPS
from bot.store.records import Entry, Game
from bot.table import round_timer
from bot.table.table import Outcome, Table


async def undo(table: Table, game: Game, user: int, steps: int, *, reroll: bool) -> Outcome:
    available = min(game.record.step, UNDO_STEPS - (game.record.last_step - game.record.step))
    if steps > available:
        raise RefusedError(f"Only {available} can be undone." if available else "There is nothing to undo.")
    game = await _at_step(table, game, game.record.step - steps)
    events: list[Event] = [Undone(steps, round=game.encounter.round)]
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
    return await table.commit(game, Entry([Redone(steps, round=game.encounter.round)], user))


async def _at_step(table: Table, game: Game, step: int) -> Game:
    encounter = await table.games.encounter_at(game, step)
    if encounter is None:
        raise RefusedError(f"The history does not go back that far: it keeps the last {UNDO_STEPS} steps.")
    timer = game.record.timer
    timer = round_timer.restarted(timer, table.now()) if timer and not encounter.ended else None
    return replace(game.amended(step=step, epoch=game.record.epoch + 1, timer=timer), encounter=encounter)
