"""The d20: modifiers, aid, taking 10, typed dice, and the chance of success."""

from itertools import pairwise

from msgspec.structs import replace

from bot.rules.model.creature import Creature, Luck
from bot.rules.model.dice import Check, Roll, Source
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import Why, require
from bot.rules.model.events import Aided
from bot.rules.model.sheet import Trait, ability_modifier
from bot.rules.world.scene import Scene

AID_DC = 10
AID_BONUS = 2
ENDURANCE_BONUS = 4
FATIGUE_PENALTY = -1
NO_LUCK = Luck()

_SAVES = {Check.FORTITUDE, Check.REFLEX}
_AIDABLE = {Check.SURVIVAL, Check.STRENGTH, Check.CLIMB, Check.SWIM, Check.HEAL}
_WEAKENED_BY_FATIGUE = {
    Check.SWIM,
    Check.CLIMB,
    Check.ACROBATICS,
    Check.STRENGTH,
    Check.STEALTH,
    Check.REFLEX,
    Check.INITIATIVE,
}


def modifier_for(creature: Creature, kind: Check) -> int:
    sheet = creature.sheet
    match kind:
        case Check.ICE:
            return 0
        case Check.STRENGTH:
            base = ability_modifier(sheet.strength)
        case Check.BREATH:
            base = ability_modifier(sheet.con) + ENDURANCE_BONUS * creature.has(Trait.ENDURANCE)
        case Check.STABILISE | Check.WAKE:
            base = ability_modifier(sheet.con) + creature.hp
        case _:
            base = getattr(sheet, kind)
    is_weakened = kind in _WEAKENED_BY_FATIGUE and creature.fatigued
    return base + creature.bonus + (FATIGUE_PENALTY if is_weakened else 0)


def check(
    scene: Scene,
    creature: Creature,
    kind: Check,
    dc: int | None,
    bonus: int = 0,
    luck: Luck = NO_LUCK,
    purpose: str = "",
) -> Roll:
    """Roll a check or a save. Only saves have a natural 1, and only they and stabilising a natural 20."""
    modifier = modifier_for(creature, kind) + bonus + luck.modifier
    if luck.die:
        rolled, source = luck.die, Source.TYPED
    elif luck.take_ten or _takes_ten_anyway(creature, kind, modifier, dc):
        rolled, source = 10, Source.TAKEN
    else:
        rolled, source = scene.roll(kind, 1, 20, creature, purpose).rolled, Source.ROLLED
    success = None if dc is None else rolled + modifier >= dc
    if (rolled == 20 and kind in (*_SAVES, Check.STABILISE)) or (rolled == 1 and kind in _SAVES):
        success = rolled == 20
    return Roll(kind, "1d20", rolled, modifier, dc, success, luck.modifier, source)


def attempt(scene: Scene, creature: Creature, kind: Check, dc: int, bonus: int = 0) -> Roll:
    """A check that the creature chose to make, so aid and the player's luck count."""
    luck, scene.luck = scene.luck, replace(scene.luck, die=None)
    return check(scene, creature, kind, dc, bonus + _collect_aid(scene, creature, kind), luck)


def chance(
    encounter: Encounter,
    creature: Creature,
    kind: Check,
    dc: int,
    luck: Luck = NO_LUCK,
    *,
    aided: bool = True,
) -> float:
    """The exact chance that `attempt` succeeds, with any aid that is waiting."""

    def alone(roller: Creature, against: int, luck: Luck) -> float:
        modifier = modifier_for(roller, kind) + luck.modifier
        if luck.die or luck.take_ten or _takes_ten_anyway(roller, kind, modifier, against):
            return float((luck.die or 10) + modifier >= against)
        return min(max(21 + modifier - against, 0), 20) / 20

    helpers = _helpers(encounter, creature, kind) if aided else []
    # By how many of them succeed. Folded in one at a time, so that a certainty comes to exactly 1.
    chances = [alone(creature, dc - AID_BONUS * count, luck) for count in range(len(helpers) + 1)]
    for helper, their_luck in reversed(helpers):
        helps = alone(helper, AID_DC, their_luck)
        chances = [helps * aided_more + (1 - helps) * same for same, aided_more in pairwise(chances)]
    return chances[0]


def may_take_ten(creature: Creature, *, hurrying: bool) -> bool:
    """Nobody takes 10 in danger, which the water is to all but a natural swimmer."""
    return not (hurrying or (creature.in_water and not creature.sheet.swim_speed))


def require_luck(creature: Creature, luck: Luck, *, hurrying: bool) -> None:
    require(not (luck.take_ten and luck.die), Why.TWO_KINDS_OF_LUCK)
    require(
        not luck.take_ten or may_take_ten(creature, hurrying=hurrying), Why.NO_TAKE_TEN, who=creature.name
    )


def _takes_ten_anyway(creature: Creature, kind: Check, modifier: int, dc: int | None) -> bool:
    """A swim or climb speed may always take 10, and does whenever that is enough."""
    speed = {Check.SWIM: creature.sheet.swim_speed, Check.CLIMB: creature.sheet.climb_speed}.get(kind)
    return bool(speed) and dc is not None and 10 + modifier >= dc


def _helpers(encounter: Encounter, creature: Creature, kind: Check) -> list[tuple[Creature, Luck]]:
    offers = [(encounter.find(aid.helper), aid.luck) for aid in creature.aids if kind in _AIDABLE]
    return [(helper, luck) for helper, luck in offers if helper and helper.can_act]


def _collect_aid(scene: Scene, creature: Creature, kind: Check) -> int:
    bonus = 0
    for helper, luck in _helpers(scene.encounter, creature, kind):
        roll = check(scene, helper, kind, AID_DC, luck=luck)
        bonus += AID_BONUS * bool(roll.success)
        shown = scene.behind_screen(roll) if kind is Check.SURVIVAL else roll
        scene.tell(Aided(helper.who, creature.who, roll=shown))
        creature.aids = []
    return bonus
