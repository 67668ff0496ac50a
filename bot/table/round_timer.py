"""The round timer's own rules: when it rings, when it reminds, and when it must not go on."""

from msgspec.structs import replace

from bot.rules import breath
from bot.rules.events import Event
from bot.rules.model.actions import Act, Action, EndRound, Verb
from bot.rules.model.creature import Creature, Health
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Happening, Pause
from bot.rules.world import turns
from bot.rules.world.atlas import Atlas
from bot.store.records import Game, Timer
from bot.table.workers import resolve

SHORTEST = 10
LONGEST = 14 * 24 * 60 * 60
SHORTEST_WITH_REMINDER = 5 * 60
MOST_IDLE_ROUNDS = 10


def wound(timer: Timer, now: float) -> Timer:
    """A full round from now, however late it is. The reminder comes with a quarter of it left."""
    remind_at = now + timer.every * 0.75 if timer.every >= SHORTEST_WITH_REMINDER else None
    return replace(timer, deadline=now + timer.every, remind_at=remind_at)


def after_action(game: Game, encounter: Encounter, now: float) -> Timer | None:
    timer = game.record.timer
    if timer is None or encounter.ended:
        return None
    if encounter.round != game.encounter.round:
        return wound(replace(timer, someone_acted=False, idle_rounds=0), now)
    return replace(timer, someone_acted=True)


def ends_round_early(timer: Timer, encounter: Encounter, action: Action) -> bool:
    """When the last player says that they are done. The GM's creatures are the GM's to wait for."""
    if timer.paused or not (timer.ends_early and isinstance(action, Act) and action.verb is Verb.DONE):
        return False
    actor = encounter.find(action.creature)
    return bool(actor and actor.owner and not actor.hidden) and not turns.still_to_act(encounter)


async def end_timed_round(
    before: Encounter, atlas: Atlas, timer: Timer, now: float
) -> tuple[Encounter, Timer, list[Event]]:
    """If it would imperil an absent player's character, the timer pauses and the round goes on."""
    after, events = await resolve(before, atlas, EndRound())
    if victim := _imperilled(before, after):
        warning = _paused(before, Pause.PERIL, "" if victim.hidden else victim.name)
        return before, replace(timer, paused=Pause.PERIL), [warning]
    idle_rounds = 0 if timer.someone_acted else timer.idle_rounds + 1
    timer = wound(replace(timer, someone_acted=False, idle_rounds=idle_rounds), now)
    if idle_rounds >= MOST_IDLE_ROUNDS:
        return after, replace(timer, paused=Pause.IDLE), [*events, _paused(after, Pause.IDLE)]
    return after, timer, events


def _paused(encounter: Encounter, why: Pause, who: str = "") -> Event:
    return Event(Happening.TIMER_PAUSED, encounter.round, who=who, note=why)


def _imperilled(before: Encounter, after: Encounter) -> Creature | None:
    """An absent player's character that this round would start drowning, leave dying or kill."""
    present = {creature.owner for creature in before.creatures if creature.turn.acted}
    for was, now in zip(before.creatures, after.creatures, strict=True):
        sinking = now.health is not was.health and now.health in (Health.DYING, Health.DEAD)
        if was.owner is not None and was.owner not in present and (sinking or breath.is_out_of_air(was)):
            return was
    return None
