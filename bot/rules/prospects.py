"""The chance that an act succeeds, as far as the one who tries it can know."""

from msgspec.structs import replace

from bot.rules import climbing, crevasses, icework, paces, ropes, turns, water
from bot.rules.book import thin_ice
from bot.rules.checks import NO_LUCK, chance
from bot.rules.company import HOLD_ON_DC
from bot.rules.health import FIRST_AID_DC
from bot.rules.model.actions import Target, Verb
from bot.rules.model.creature import Creature, Luck
from bot.rules.model.dice import Check
from bot.rules.model.grid import SQUARE_FEET, Square
from bot.rules.steps import climb_dc
from bot.rules.world.visibility import Sight


def chance_of(
    sight: Sight, creature: Creature, verb: Verb, target: Target, luck: Luck = NO_LUCK
) -> float | None:
    """None where there is no check, or its DC is not known."""

    def odds(kind: Check, dc: int | None) -> float | None:
        return None if dc is None else chance(sight.encounter, creature, kind, dc, luck)

    match verb, target:
        case Verb.SWIM, _:
            return _chance_to_swim(sight, creature, luck)
        case Verb.GAUGE, _:  # Anyone may squint at the ice, so it is never shown or refused as hopeless.
            return odds(Check.SURVIVAL, thin_ice.GAUGE_DC) or None
        case Verb.STABILISE, _:
            return odds(Check.HEAL, FIRST_AID_DC)
        case Verb.BREAK, Square() as at:
            return odds(Check.STRENGTH, icework.known_break_dc(sight.chart, creature, at))
        case Verb.CLIMB, Square() as to:
            return odds(Check.CLIMB, climb_dc(sight, creature, climbing.climb_to(sight, creature, to)))
        case Verb.JUMP, Square() as to:
            return odds(
                Check.ACROBATICS, crevasses.jump_to(sight, creature, to).dc - crevasses.speed_bonus(creature)
            )
        case Verb.HAUL, int() as victim:
            return (odds(Check.STRENGTH, ropes.HAUL_DC) or 0) * _chance_to_hold_on(sight, creature, victim)
    return None


def _chance_to_swim(sight: Sight, creature: Creature, luck: Luck) -> float:
    """Of making headway this round: finding the way, then the Swim check. A typed die is the first roll."""
    encounter, finds = sight.encounter, 1.0
    if dc := water.opening_dc(sight, creature):
        finds = chance(encounter, creature, Check.PERCEPTION, dc, luck)
        luck = replace(luck, die=None)
        if turns.actions_left(creature) == 2 and paces.feet_swimming(creature) >= SQUARE_FEET:
            finds += (1 - finds) * chance(encounter, creature, Check.PERCEPTION, dc, luck)
    if creature.turn.swam is None and not creature.sheet.swim_speed:
        return finds * chance(encounter, creature, Check.SWIM, water.swim_dc(encounter), luck)
    return 0.0 if creature.turn.swam is False else finds


def _chance_to_hold_on(sight: Sight, rescuer: Creature, victim_id: int) -> float:
    victim = sight.encounter.find(victim_id)
    rope = victim and ropes.rope_between(sight.encounter, rescuer, victim)
    if not victim or not rope or rope.tied:
        return 1.0
    return chance(sight.encounter, victim, Check.STRENGTH, HOLD_ON_DC, aided=False)
