"""Setting the round timer, and what happens when it rings."""

from msgspec.structs import replace

from bot.rules.events import Event
from bot.rules.model.errors import RefusedError, Why, require
from bot.rules.model.events import Happening, Pause
from bot.rules.world import turns
from bot.store.records import Entry, Game, Timer, Trouble
from bot.table import round_timer
from bot.table.table import Outcome, Table, amended


async def set_timer(table: Table, game: Game, user: int, every: int | None, *, ends_early: bool) -> Outcome:
    require(not game.encounter.ended, Why.ENDED)
    if every is None:
        if game.record.timer is None:
            raise RefusedError("The timer is already off. Rounds end with /gm tick.")
        timer, event = None, Event(Happening.TIMER_STOPPED, game.encounter.round)
    elif round_timer.SHORTEST <= every <= round_timer.LONGEST:
        timer = round_timer.wound(Timer(every, 0, ends_early), table.now())
        event = Event(Happening.TIMER_SET, game.encounter.round, amount=every)
    else:
        raise RefusedError("A round can last from 10 seconds to 14 days, such as 60s, 10 min or 1 day.")
    return await table.commit(amended(game, timer=timer), Entry([event], user))


async def ring(table: Table, game: Game) -> Outcome | None:
    """Remind, end one round, or pause. Nothing if the deadline has moved since the alarm was set."""
    timer, now = game.record.timer, table.now()
    if timer is None or timer.wake_at is None or now < timer.wake_at:
        return None
    if now < timer.deadline:
        events = (
            [Event(Happening.REMINDED, game.encounter.round)] if turns.still_to_act(game.encounter) else []
        )
        return await table.commit(amended(game, timer=replace(timer, remind_at=None)), Entry(events))
    encounter, timer, events = await round_timer.end_timed_round(game.encounter, game.atlas, timer, now)
    if timer.paused is Pause.PERIL:
        return await table.commit(amended(game, timer=timer), Entry(events))
    return await table.advance(amended(game, timer=timer), encounter, Entry(events))


async def note_trouble(table: Table, game: Game, trouble: Trouble | None) -> None:
    """Rounds must not go on where nobody can see them."""
    timer = game.record.timer
    if timer and trouble:
        timer = replace(timer, paused=Pause.FAULT)
    if (trouble, timer) != (game.record.trouble, game.record.timer):
        await table.commit(amended(game, trouble=trouble, timer=timer), Entry([]))
