"""The round timer: setting it, and when it reminds, ends a round or pauses."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.rules.events import Event
from bot.rules.hazards import drowning
from bot.rules.model.actions import Action, Drift, EndRound, Wait
from bot.rules.model.creature import Creature, Health
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RefusedError, Why, require
from bot.rules.model.events import Pause, Reminded, TimerPaused, TimerSet, TimerStopped
from bot.rules.world import turns
from bot.rules.world.atlas import Atlas
from bot.store.records import Entry, Game, Timer, Trouble
from bot.table.workers import resolve

if TYPE_CHECKING:
    from bot.table.table import Outcome, Table

SHORTEST = 10
LONGEST = 14 * 24 * 60 * 60
SHORTEST_WITH_REMINDER = 5 * 60
MOST_IDLE_ROUNDS = 10
SHORTEST_SLOW = 10 * 60
SHORTEST_SLOW_BY_HAND = 30 * 60


async def set_timer(table: Table, game: Game, user: int, every: int | None, *, ends_early: bool) -> Outcome:
    require(not game.encounter.ended, Why.ENDED)
    event: Event
    if every is None:
        if game.record.timer is None:
            raise RefusedError("The timer is already off. Rounds end with /gm tick.")
        timer, event = None, TimerStopped(round=game.encounter.round)
    elif SHORTEST <= every <= LONGEST:
        timer = restarted(Timer(every, 0, ends_early), table.now())
        event = TimerSet(every, round=game.encounter.round)
    else:
        raise RefusedError("A round can last from 10 seconds to 14 days, such as 60s, 10 min or 1 day.")
    return await table.commit(game.amended(timer=timer), Entry([event], user))


async def ring(table: Table, game: Game) -> Outcome | None:
    """Remind, end one round, or pause. Nothing if the deadline has moved since the alarm was set."""
    timer, now = game.timer, table.now()
    if timer is None or timer.wake_at is None or now < timer.wake_at:
        return None
    if now < timer.deadline:
        events: list[Event] = (
            [Reminded(round=game.encounter.round)] if turns.is_anyone_awaited(game.encounter) else []
        )
        return await table.commit(game.amended(timer=replace(timer, remind_at=None)), Entry(events))
    atlas = game.atlas.for_play()
    encounter, timer, events = await end_timed_round(game.encounter, atlas, timer, now)
    if timer.paused is Pause.PERIL:
        return await table.commit(game.amended(timer=timer), Entry(events))
    return await table.advance(game.amended(timer=timer), encounter, atlas, Entry(events))


async def note_trouble(table: Table, game: Game, trouble: Trouble | None) -> None:
    """Record why Discord refuses the table's posts. The timer pauses, since nobody would see it."""
    timer = game.record.timer
    if timer and trouble:
        timer = replace(timer, paused=Pause.FAULT)
    if (trouble, timer) != (game.record.trouble, game.record.timer):
        await table.commit(game.amended(trouble=trouble, timer=timer), Entry([]))


async def shorten_overlong_rounds(table: Table) -> None:
    """If the clock was set back since a deadline was stored, it could be more than a round away."""
    for channel_id, stored in (await table.games.running_timers()).items():
        if stored.deadline > table.now() + stored.every + 1 and await table.find(channel_id):
            async with table.hold(channel_id) as game:
                if game.record.timer == stored:
                    await table.commit(game.amended(timer=restarted(stored, table.now())), Entry([]))


def is_slow(game: Game) -> bool:
    """Whether players have probably left the channel between rounds."""
    if game.timer and not game.timer.paused:
        return game.timer.every >= SHORTEST_SLOW
    return game.record.last_round_seconds >= SHORTEST_SLOW_BY_HAND


def restarted(timer: Timer, now: float) -> Timer:
    """A full round from now, however late it is. The reminder comes with a quarter of it left."""
    remind_at = now + timer.every * 0.75 if timer.every >= SHORTEST_WITH_REMINDER else None
    return replace(timer, deadline=now + timer.every, remind_at=remind_at)


def after_action(game: Game, encounter: Encounter, now: float) -> Timer | None:
    timer = game.record.timer
    if timer is None:
        return None
    if encounter.round != game.encounter.round:
        return restarted(replace(timer, someone_acted=False, idle_rounds=0), now)
    return replace(timer, someone_acted=True)


def ends_round_early(timer: Timer, before: Encounter, after: Encounter, action: Action) -> bool:
    """Whether the last creature has just finished or left. The GM's are waited for only under initiative."""
    if timer.paused or not timer.ends_early or after.ended or isinstance(action, EndRound | Wait | Drift):
        return False
    has_players = any(one.owner and one.can_act and not one.hidden for one in after.creatures)
    return has_players and turns.is_anyone_awaited(before) and not turns.is_anyone_awaited(after)


async def end_timed_round(
    before: Encounter, atlas: Atlas, timer: Timer, now: float
) -> tuple[Encounter, Timer, list[Event]]:
    """If it would imperil an absent player's character, the timer pauses and the round goes on."""
    after, events = await resolve(before, atlas, EndRound())
    if victim := _imperilled(before, after):
        warning = TimerPaused(Pause.PERIL, None if victim.hidden else victim.who, round=before.round)
        return before, replace(timer, paused=Pause.PERIL), [warning]
    idle_rounds = 0 if timer.someone_acted else timer.idle_rounds + 1
    timer = restarted(replace(timer, someone_acted=False, idle_rounds=idle_rounds), now)
    if idle_rounds >= MOST_IDLE_ROUNDS:
        return after, replace(timer, paused=Pause.IDLE), [*events, TimerPaused(Pause.IDLE, round=after.round)]
    return after, timer, events


def _imperilled(before: Encounter, after: Encounter) -> Creature | None:
    """An absent player's character that this round would start drowning, leave dying or kill."""
    present = {creature.owner for creature in before.creatures if creature.turn.acted}
    for was, now in zip(before.creatures, after.creatures, strict=True):
        sinking = now.health is not was.health and now.health in (Health.DYING, Health.DEAD)
        if was.owner is not None and was.owner not in present and (sinking or drowning.is_out_of_air(was)):
            return was
    return None
