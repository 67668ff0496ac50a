"""Cold, severe cold and extreme cold. Near-freezing water is extreme cold."""

from msgspec.structs import replace

from bot.rules.hazards import effects, health
from bot.rules.hazards.events import Chilled, ColdSave, Exposed
from bot.rules.model.creature import Creature, Side
from bot.rules.model.dice import Check
from bot.rules.model.encounter import ROUND_SECONDS, Encounter
from bot.rules.model.sheet import Trait
from bot.rules.world.checks import ENDURANCE_BONUS, check
from bot.rules.world.scene import Scene

COLD_BELOW = 40
SEVERE_BELOW = 0
EXTREME_BELOW = -20
FREEZING = 32
FIRST_SAVE_DC = 15
OUTFIT_BONUS = 5
SURVIVAL_BONUS = 4  # Against severe weather, for those whom a Survival check readied.
LARGEST_DIE = 6
ROUNDS_A_MINUTE = 10
HOUR = 60
ENDURE_ELEMENTS_FLOOR = -50
DAY_SECONDS = 24 * 60 * 60


def feels_cold(creature: Creature, temperature: int = FREEZING) -> bool:
    has_spell = creature.has(Trait.ENDURE_ELEMENTS, Trait.CONSTANT_ENDURE_ELEMENTS)
    is_immune = creature.has(Trait.COLD_IMMUNITY, Trait.COLD_ADAPTED, Trait.INCORPOREAL)
    return creature.in_play and not (is_immune or (has_spell and temperature >= ENDURE_ELEMENTS_FLOOR))


def resistance(encounter: Encounter, creature: Creature) -> int:
    return creature.sheet.cold_resistance if encounter.rulings.cold_resistance else 0


def minutes_between_saves(encounter: Encounter, creature: Creature) -> int | None:
    """None for a creature that the air cannot harm."""
    air = encounter.temperature
    is_shielded = creature.cold.warm or resistance(encounter, creature) >= LARGEST_DIE
    if air >= COLD_BELOW or is_shielded or not feels_cold(creature, air):
        return None
    if air < EXTREME_BELOW:
        return 1
    return 10 if air < SEVERE_BELOW and not creature.has(Trait.OUTFIT) else HOUR


def rounds_until_bite(encounter: Encounter, creature: Creature) -> int | None:
    """None unless it is in extreme cold, whether of the water or the air."""
    is_freezing = (
        feels_cold(creature) if creature.in_water else minutes_between_saves(encounter, creature) == 1
    )
    return ROUNDS_A_MINUTE - creature.cold.rounds % ROUNDS_A_MINUTE if is_freezing else None


def pass_round(scene: Scene, creature: Creature) -> None:
    """Water and air share one count of rounds, so nobody suffers both at once."""
    rounds_left = rounds_until_bite(scene.encounter, creature)
    if rounds_left and not creature.turn.plunged:
        creature.cold.rounds += 1
        if rounds_left == 1:
            suffer(scene, creature)


def pass_minute(scene: Scene, creature: Creature) -> None:
    """Milder cold goes by the minute, so a long march counts like a wait."""
    encounter = scene.encounter
    if (encounter.seconds + ROUND_SECONDS) % 60 or creature.in_water or creature.side is not Side.ALLY:
        return
    if (interval := minutes_between_saves(encounter, creature)) and interval > 1:
        expose(scene, creature, 1, interval)


def expose(scene: Scene, creature: Creature, minutes: int, interval: int) -> None:
    creature.cold.exposure += minutes
    if creature.cold.exposure >= interval:
        creature.cold.exposure = 0
        suffer(scene, creature)


def suffer(scene: Scene, creature: Creature) -> None:
    """One interval's harm. Extreme cold does 1d6 first, and then 1d4 in place of 1d6 on a failed save."""
    is_extreme = creature.in_water or scene.encounter.temperature < EXTREME_BELOW
    if is_extreme:
        health.hurt(scene, creature, lethal=_roll_damage(scene, creature, 6, nonlethal=False))
    if creature.is_living and creature.in_play and not _saves(scene, creature):
        damage = _roll_damage(scene, creature, 4 if is_extreme else 6, nonlethal=True)
        creature.frostbitten |= damage > 0
        health.hurt(scene, creature, nonlethal=damage)


def _saves(scene: Scene, creature: Creature) -> bool:
    is_prepared = not creature.in_water and 0 < scene.encounter.seconds <= creature.cold.prepared_until
    bonus = OUTFIT_BONUS * creature.has(Trait.OUTFIT) + ENDURANCE_BONUS * creature.has(Trait.ENDURANCE)
    bonus += SURVIVAL_BONUS * is_prepared
    roll = check(scene, creature, Check.FORTITUDE, FIRST_SAVE_DC + creature.cold.saves, bonus)
    creature.cold.saves += 1
    return scene.tell(ColdSave(creature.who, roll=roll)).succeeded


def warm_up(creature: Creature) -> None:
    cold = creature.cold
    cold.rest = cold.rest if cold.warm else 0
    cold.warm = True
    cold.saves = cold.rounds = cold.exposure = 0


def begin_enduring(encounter: Encounter, creature: Creature) -> None:
    if creature.has(Trait.ENDURE_ELEMENTS):
        creature.cold.endures_until = encounter.seconds + DAY_SECONDS


def expire_protection(scene: Scene, creature: Creature) -> None:
    if creature.has(Trait.ENDURE_ELEMENTS) and scene.encounter.seconds > creature.cold.endures_until:
        own = creature.own_sheet
        effects.set_sheet(scene, creature, replace(own, traits=own.traits - {Trait.ENDURE_ELEMENTS}))
        scene.tell(Exposed(creature.who))


def _roll_damage(scene: Scene, creature: Creature, sides: int, *, nonlethal: bool) -> int:
    die = scene.roll(Check.COLD, 1, sides, creature)
    roll = replace(die, modifier=-min(resistance(scene.encounter, creature), die.rolled))
    scene.tell(Chilled(creature.who, roll.total, nonlethal, roll=roll))
    return roll.total
