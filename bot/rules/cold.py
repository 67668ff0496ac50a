"""Cold, severe cold and extreme cold. Near-freezing water is extreme cold."""

from msgspec.structs import replace

from bot.rules import health
from bot.rules.checks import ENDURANCE_BONUS, check
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Check
from bot.rules.model.encounter import Encounter
from bot.rules.model.events import Happening
from bot.rules.model.sheet import Trait
from bot.rules.scene import Scene

FIRST_SAVE_DC = 15
OUTFIT_BONUS = 5
LARGEST_DIE = 6
ROUNDS_A_MINUTE = 10
ENDURE_ELEMENTS_FLOOR = -50
DAY_SECONDS = 24 * 60 * 60


def feels_cold(creature: Creature, temperature: int = 32) -> bool:
    has_spell = creature.has(Trait.ENDURE_ELEMENTS, Trait.CONSTANT_ENDURE_ELEMENTS)
    endures = has_spell and temperature >= ENDURE_ELEMENTS_FLOOR
    return creature.in_play and not (endures or creature.has(Trait.COLD_IMMUNITY, Trait.INCORPOREAL))


def resistance(encounter: Encounter, creature: Creature) -> int:
    return creature.sheet.cold_resistance if encounter.rulings.cold_resistance else 0


def rounds_until_bite(creature: Creature) -> int:
    return ROUNDS_A_MINUTE - creature.wet_rounds % ROUNDS_A_MINUTE


def soak(scene: Scene, creature: Creature) -> None:
    """One round in the water. The rounds add up across dips."""
    if creature.in_water and not creature.turn.plunged and feels_cold(creature):
        creature.wet_rounds += 1
        if creature.wet_rounds % ROUNDS_A_MINUTE == 0:
            suffer_extreme_cold(scene, creature)


def suffer_extreme_cold(scene: Scene, creature: Creature, save_bonus: int = 0) -> None:
    health.hurt(scene, creature, lethal=_roll_damage(scene, creature, 6, Happening.CHILLED))
    save_against_cold(scene, creature, 4, save_bonus)


def save_against_cold(scene: Scene, creature: Creature, damage_die: int, bonus: int = 0) -> None:
    if not (creature.is_living and creature.in_play):
        return
    bonus += OUTFIT_BONUS * creature.has(Trait.OUTFIT) + ENDURANCE_BONUS * creature.has(Trait.ENDURANCE)
    roll = check(scene, creature, Check.FORTITUDE, FIRST_SAVE_DC + creature.cold_saves, bonus)
    creature.cold_saves += 1
    scene.tell(Happening.RESISTED_COLD if roll.success else Happening.FAILED_COLD, creature, roll)
    if not roll.success:
        damage = _roll_damage(scene, creature, damage_die, Happening.FROSTBITTEN)
        creature.frostbitten |= damage > 0
        health.hurt(scene, creature, nonlethal=damage)


def warm_up(creature: Creature) -> None:
    creature.rest = creature.rest if creature.warm else 0
    creature.warm = True
    creature.cold_saves = creature.wet_rounds = creature.exposure = 0


def begin_enduring(encounter: Encounter, creature: Creature) -> None:
    if creature.has(Trait.ENDURE_ELEMENTS):
        creature.endures_until = encounter.seconds + DAY_SECONDS


def expire_protection(scene: Scene, creature: Creature) -> None:
    if creature.has(Trait.ENDURE_ELEMENTS) and scene.encounter.seconds > creature.endures_until:
        creature.sheet = replace(creature.sheet, traits=creature.sheet.traits - {Trait.ENDURE_ELEMENTS})
        scene.tell(Happening.EXPOSED, creature)


def _roll_damage(scene: Scene, creature: Creature, sides: int, kind: Happening) -> int:
    die = scene.roll(Check.COLD, 1, sides, creature)
    roll = replace(die, modifier=-min(resistance(scene.encounter, creature), die.rolled))
    scene.tell(kind, creature, roll, amount=roll.total)
    return roll.total
