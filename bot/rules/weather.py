"""Minutes, hours and days in the cold air."""

from collections import Counter
from math import ceil

from bot.rules import breath, cold, health, ice
from bot.rules.checks import check, modifier_for
from bot.rules.model.actions import Wait
from bot.rules.model.creature import Creature, Health, Turn
from bot.rules.model.dice import Check
from bot.rules.model.errors import Why, require
from bot.rules.model.events import Happening
from bot.rules.model.sheet import Trait
from bot.rules.scene import Scene

COLD_BELOW = 40
SEVERE_BELOW = 0
EXTREME_BELOW = -20
HOUR = 60
NIGHTS_REST = 8 * HOUR
LONGEST_WAIT = 30 * 24 * HOUR
SURVIVAL_DC = 15
SURVIVAL_BONUS = 4  # Against severe weather, while staying put.

_DROPS = {Happening.DISABLED, Happening.PASSED_OUT, Happening.DYING, Happening.DIED, Happening.EXPOSED}
_SAVES = {Happening.RESISTED_COLD, Happening.FAILED_COLD}


def minutes_between_saves(creature: Creature, temperature: int) -> int | None:
    if temperature >= COLD_BELOW or not cold.feels_cold(creature, temperature):
        return None
    if temperature < EXTREME_BELOW:
        return 1
    return 10 if temperature < SEVERE_BELOW and not creature.has(Trait.OUTFIT) else HOUR


def require_safety(scene: Scene) -> None:
    """Time can only be skipped while nobody's fate is a matter of rounds."""
    for creature in scene.encounter.creatures:
        if creature.in_play:
            require(
                not creature.in_water or _can_stay_in_water(creature), Why.WAITING_IN_WATER, who=creature.name
            )
            require(creature.climb is None, Why.WAITING_ON_A_FACE, who=creature.name)
            require(creature.health is not Health.DYING, Why.WAITING_TO_DIE, who=creature.name)
        require(not ice.overload(scene, creature), Why.WAITING_ON_THIN_ICE, who=creature.name)


def _can_stay_in_water(creature: Creature) -> bool:
    """The GM's swimmers look after themselves. A player's must have nothing to fear from cold or drowning."""
    if creature.hidden or (creature.owner is None and creature.sheet.swim_speed):
        return True
    needs_air = creature.under_water and breath.breathes(creature)
    return bool(creature.sheet.swim_speed) and not (needs_air or cold.feels_cold(creature))


def wait(scene: Scene, action: Wait) -> None:
    """Stop when someone drops, or a protection runs out."""
    encounter = scene.encounter
    require_safety(scene)
    if action.temperature is not None:
        encounter.temperature = action.temperature
    ashore = [creature for creature in encounter.creatures if creature.in_play and not creature.in_water]
    for creature in ashore:
        if action.shelter or (action.shelter is None and creature.warm):
            cold.warm_up(creature)
        else:
            creature.warm = False
    before = {creature.id: creature.hp - creature.nonlethal for creature in ashore}
    waited = _pass_time(scene, ashore, action.minutes)
    _sum_up(scene, ashore, before)
    scene.tell(Happening.WAITED, amount=waited, note=f"{encounter.temperature} °F")
    begin_afresh(scene)


def begin_afresh(scene: Scene) -> None:
    scene.encounter.round += 1
    for creature in scene.encounter.creatures:
        creature.turn, creature.aids = Turn(), []


def _pass_time(scene: Scene, creatures: list[Creature], minutes: int) -> int:
    """Skip from each minute at which something falls due to the next."""
    waited = 0
    while waited < minutes:
        told = len(scene.events)
        _prepare(scene, creatures)
        step = min([minutes - waited, *(_minutes_until_due(scene, one) for one in creatures if one.in_play)])
        scene.encounter.seconds += 60 * step
        waited += step
        for creature in creatures:
            _weather(scene, creature, step)
        if any(event.kind in _DROPS and not event.secret for event in scene.events[told:]):
            break
    return waited


def _minutes_until_due(scene: Scene, creature: Creature) -> int:
    """Its next save, its next hour of rest, or the end of a protection."""
    now = scene.encounter.seconds
    due = [HOUR - creature.rest % HOUR, ceil((scene.encounter.survival_until - now) / 60)]
    if interval := _interval(scene, creature):
        due.append(max(1, interval - creature.exposure))
    if creature.has(Trait.ENDURE_ELEMENTS):
        due.append((creature.endures_until - now) // 60 + 1)
    return min(minutes for minutes in due if minutes > 0)


def _interval(scene: Scene, creature: Creature) -> int | None:
    """None for a creature that the air cannot harm."""
    if creature.warm or cold.resistance(scene.encounter, creature) >= cold.LARGEST_DIE:
        return None
    return minutes_between_saves(creature, scene.encounter.temperature)


def _prepare(scene: Scene, creatures: list[Creature]) -> None:
    """Once a day the party's best at Survival rolls: success covers one more for each point to spare."""
    encounter = scene.encounter
    if encounter.seconds < encounter.survival_until:
        return
    party = [one for one in creatures if one.is_living and not one.hidden and _interval(scene, one)]
    able = [creature for creature in party if creature.can_act]
    if not able:
        return
    guide = max(able, key=lambda creature: modifier_for(creature, Check.SURVIVAL))
    roll = check(scene, guide, Check.SURVIVAL, SURVIVAL_DC, purpose="weather")
    party.sort(key=lambda one: (one is not guide, one.owner is None, one.sheet.fortitude))
    covered = party[: max(0, roll.total - SURVIVAL_DC + 1)]
    encounter.survival_until = encounter.seconds + cold.DAY_SECONDS
    for creature in covered:
        creature.prepared_until = encounter.survival_until
    scene.tell(Happening.PREPARED, guide, roll, amount=len(covered))


def _weather(scene: Scene, creature: Creature, minutes: int) -> None:
    if not creature.in_play:
        return
    interval = _interval(scene, creature)
    if interval:
        creature.exposure += minutes
        if creature.exposure >= interval:
            creature.exposure = 0
            _suffer(scene, creature)
    hours = (creature.rest + minutes) // HOUR - creature.rest // HOUR
    creature.rest += minutes
    if hours and creature.health is Health.STABLE:
        health.try_to_wake(scene, creature, tended=creature.warm)
    if hours and not interval:
        _recover(creature)
    cold.expire_protection(scene, creature)


def _suffer(scene: Scene, creature: Creature) -> None:
    bonus = SURVIVAL_BONUS * (scene.encounter.seconds <= creature.prepared_until)
    if scene.encounter.temperature < EXTREME_BELOW:
        cold.suffer_extreme_cold(scene, creature, bonus)
    else:
        cold.save_against_cold(scene, creature, 6, bonus)


def _recover(creature: Creature) -> None:
    """An hour out of the cold heals nonlethal damage; a night's rest heals wounds and fatigue."""
    health.recover_nonlethal(creature, creature.sheet.level)
    if creature.is_living and creature.warm and creature.rest % NIGHTS_REST < HOUR:
        health.heal(creature, creature.sheet.level)
        creature.tired = False


def _sum_up(scene: Scene, creatures: list[Creature], before: dict[int, int]) -> None:
    events = scene.events
    saves = Counter(event.who for event in events if event.kind in _SAVES)
    failures = Counter(event.who for event in events if event.kind is Happening.FAILED_COLD)
    for creature in creatures:
        change = creature.hp - creature.nonlethal - before[creature.id]
        if change > 0:
            scene.tell(Happening.RECOVERED, creature, amount=change)
        elif change or saves[creature.name]:
            note = f"{failures[creature.name]} of {saves[creature.name]}"
            scene.tell(Happening.WEATHERED, creature, amount=-change, note=note)
