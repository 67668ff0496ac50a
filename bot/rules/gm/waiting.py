"""Minutes, hours and days in the cold air."""

from collections import Counter
from math import ceil

from bot.rules.gm.events import FoesSatOut, Prepared, Recovered, Waited, Weathered
from bot.rules.hazards import cold, drowning, effects, health, ice_breaks
from bot.rules.hazards.cold import HOUR
from bot.rules.hazards.events import ColdSave, EffectEnded, Exposed, HealthChanged
from bot.rules.model.actions import Wait
from bot.rules.model.creature import Creature, Health, Side, Turn
from bot.rules.model.dice import Check
from bot.rules.model.encounter import ROUND_SECONDS
from bot.rules.model.errors import Why, require
from bot.rules.model.events import BaseEvent
from bot.rules.model.sheet import Trait
from bot.rules.world import footing
from bot.rules.world.checks import check, modifier_for
from bot.rules.world.scene import MOST_EVENTS, Scene

NIGHTS_REST = 8 * HOUR
LONGEST_WAIT = 30 * 24 * HOUR
SURVIVAL_DC = 15
_MOST_CREATURE_STEPS = 30_000  # A month for forty creatures, at a step an hour.


def require_safety(scene: Scene) -> None:
    """Time can only be skipped while nobody's fate is a matter of rounds."""
    for creature in _allies(scene):
        if creature.in_play:
            require(
                not creature.in_water or _can_stay_in_water(creature), Why.WAITING_IN_WATER, who=creature.name
            )
            require(creature.climb is None, Why.WAITING_ON_A_FACE, who=creature.name)
            require(creature.health is not Health.DYING, Why.WAITING_TO_DIE, who=creature.name)
        require(not footing.overload(scene, creature), Why.WAITING_ON_THIN_ICE, who=creature.name)


def _allies(scene: Scene) -> list[Creature]:
    return [creature for creature in scene.encounter.creatures if creature.side is Side.ALLY]


def _can_stay_in_water(creature: Creature) -> bool:
    """The GM's swimmers look after themselves. A player's must have nothing to fear from cold or drowning."""
    if creature.hidden or (creature.owner is None and creature.sheet.swim_speed):
        return True
    return bool(creature.sheet.swim_speed) and not (drowning.needs_air(creature) or cold.feels_cold(creature))


def wait(scene: Scene, action: Wait) -> None:
    """Stop when someone drops, an effect or a clock runs out, or one command has done all that it may."""
    encounter = scene.encounter
    require_safety(scene)
    if action.temperature is not None:
        encounter.temperature = action.temperature
    ashore = [creature for creature in _allies(scene) if creature.in_play and not creature.in_water]
    for creature in ashore:
        if action.shelter or (action.shelter is None and creature.cold.warm):
            cold.warm_up(creature)
        else:
            creature.cold.warm = False
    before = {creature.id: creature.hp - creature.nonlethal for creature in ashore}
    waited = scene.tell(Waited(0, encounter.temperature))  # First, so that a long post never cuts it off.
    waited.minutes = _pass_time(scene, ashore, action.minutes)
    waited.cut_short = waited.minutes < action.minutes
    _sum_up(scene, ashore, before)
    if foes := sum(one.side is Side.FOE and one.in_play for one in encounter.creatures):
        scene.tell(FoesSatOut(foes, secret=True))
    begin_afresh(scene, 60 * waited.minutes)


def begin_afresh(scene: Scene, seconds_skipped: int) -> None:
    ice_breaks.firm_up(scene, seconds_skipped // ROUND_SECONDS - 1)  # The first of them was this round.
    scene.encounter.round += 1
    scene.encounter.held_open = False
    for creature in scene.encounter.creatures:
        creature.turn, creature.aids = Turn(), []


def _pass_time(scene: Scene, creatures: list[Creature], minutes: int) -> int:
    """Skip from each minute at which something falls due to the next."""
    waited = 0
    for _ in range(_MOST_CREATURE_STEPS // max(len(creatures), 1)):
        told = len(scene.events)
        _prepare(scene, creatures)
        step = min([minutes - waited, *(_minutes_until_due(scene, one) for one in creatures if one.in_play)])
        if ending := effects.next_ending(scene.encounter):
            step = min(step, max(1, ceil((ending - scene.encounter.seconds) / 60)))
        scene.encounter.seconds += 60 * step
        waited += step
        for creature in creatures:
            _weather(scene, creature, step)
        effects.expire(scene)
        if waited == minutes or len(scene.events) > MOST_EVENTS or any(map(_ends_wait, scene.events[told:])):
            break
    return waited


def _ends_wait(event: BaseEvent) -> bool:
    is_drop = isinstance(event, HealthChanged) and event.health is not Health.STAGGERED
    return (is_drop or isinstance(event, Exposed | EffectEnded)) and not event.secret


def _minutes_until_due(scene: Scene, creature: Creature) -> int:
    """Its next save, its next hour of rest, or the end of a protection."""
    now = scene.encounter.seconds
    due = [HOUR - creature.cold.rest % HOUR, ceil((scene.encounter.survival_until - now) / 60)]
    if interval := cold.minutes_between_saves(scene.encounter, creature):
        due.append(max(1, interval - creature.cold.exposure))
    if creature.has(Trait.ENDURE_ELEMENTS):
        due.append((creature.cold.endures_until - now) // 60 + 1)
    return min(minutes for minutes in due if minutes > 0)


def _prepare(scene: Scene, creatures: list[Creature]) -> None:
    """Once a day the party's best at Survival rolls: success covers one more for each point to spare."""
    encounter = scene.encounter
    if encounter.seconds < encounter.survival_until:
        return
    party = [
        one
        for one in creatures
        if one.is_living and not one.hidden and cold.minutes_between_saves(scene.encounter, one)
    ]
    able = [creature for creature in party if creature.can_act]
    if not able:
        return
    guide = max(able, key=lambda creature: modifier_for(creature, Check.SURVIVAL))
    roll = check(scene, guide, Check.SURVIVAL, SURVIVAL_DC, purpose="weather")
    party.sort(key=lambda one: (one is not guide, one.owner is None, one.sheet.fortitude))
    covered = party[: max(0, roll.total - SURVIVAL_DC + 1)]
    encounter.survival_until = encounter.seconds + cold.DAY_SECONDS
    for creature in covered:
        creature.cold.prepared_until = encounter.survival_until
    scene.tell(Prepared(guide.who, len(covered), roll=roll))


def _weather(scene: Scene, creature: Creature, minutes: int) -> None:
    if not creature.in_play:
        return
    interval = cold.minutes_between_saves(scene.encounter, creature)
    if interval:
        cold.expose(scene, creature, minutes, interval)
    hours = (creature.cold.rest + minutes) // HOUR - creature.cold.rest // HOUR
    creature.cold.rest += minutes
    if hours and creature.health is Health.STABLE:
        health.try_to_wake(scene, creature, tended=creature.cold.warm)
    if hours and not interval:
        _recover(creature)
    cold.expire_protection(scene, creature)


def _recover(creature: Creature) -> None:
    """An hour out of the cold heals nonlethal damage; a night's rest heals wounds and fatigue."""
    health.recover_nonlethal(creature, creature.sheet.level)
    if creature.is_living and creature.cold.warm and creature.cold.rest % NIGHTS_REST < HOUR:
        health.heal(creature, creature.sheet.level)
        creature.tired = False


def _sum_up(scene: Scene, creatures: list[Creature], before: dict[int, int]) -> None:
    saves = [event for event in scene.events if isinstance(event, ColdSave)]
    made, failed = (
        Counter(save.who for save in saves),
        Counter(save.who for save in saves if not save.succeeded),
    )
    for creature in creatures:
        change, who = creature.hp - creature.nonlethal - before[creature.id], creature.who
        if change > 0:
            scene.tell(Recovered(who, change))
        elif change or made[who]:
            scene.tell(Weathered(who, -change, failed[who], made[who]))
