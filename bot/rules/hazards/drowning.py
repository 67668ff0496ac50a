"""Holding breath and drowning."""

from bot.rules.hazards.events import BreathCheck, OutOfAir
from bot.rules.hazards.health import hurt, watching
from bot.rules.model.creature import Creature, Health
from bot.rules.model.dice import Check
from bot.rules.world.checks import check
from bot.rules.world.scene import Scene

ROUNDS_PER_CON = 2
FIRST_DC = 10
# The rounds of drowning.
UNCONSCIOUS, DYING, DEAD = 1, 2, 3


def needs_air(creature: Creature) -> bool:
    return creature.under_water and creature.in_play and creature.breathes


def breath_left(creature: Creature) -> int:
    """An unconscious creature cannot hold its breath."""
    held = creature.sheet.breath or ROUNDS_PER_CON * (creature.sheet.con or 0)
    return max(0, held - creature.breath.used) if creature.can_act else 0


def next_dc(creature: Creature) -> int:
    return FIRST_DC + creature.breath.checks


def is_out_of_air(creature: Creature) -> bool:
    return needs_air(creature) and not breath_left(creature)


def use_breath(scene: Scene, creature: Creature) -> None:
    if creature.breathes and breath_left(creature):
        creature.breath.used += 1
        if not breath_left(creature):
            scene.tell(OutOfAir(creature.who))


def exert(scene: Scene, creature: Creature, *, was_under: bool) -> None:
    """A standard or full-round action costs a round of held breath, and a disabled creature 1 hp."""
    creature.turn.standard_used = True
    if was_under and creature.under_water:
        use_breath(scene, creature)
    if creature.health is Health.DISABLED:
        hurt(scene, creature, 1)


def hold_breath(scene: Scene, creature: Creature) -> None:
    """One round under water."""
    if not needs_air(creature) or creature.turn.plunged:
        return
    if creature.breath.drowning:
        _drown(scene, creature, creature.breath.drowning + 1)
    elif breath_left(creature):
        use_breath(scene, creature)
    else:
        roll = check(scene, creature, Check.BREATH, next_dc(creature))
        creature.breath.checks += 1
        scene.tell(BreathCheck(creature.who, roll=roll))
        if not roll.success:
            _drown(scene, creature, UNCONSCIOUS if creature.can_act else DYING)


def _drown(scene: Scene, creature: Creature, stage: int) -> None:
    """First unconscious at 0 hp, then dying at −1 (or one lower), then dead."""
    with watching(scene, creature):
        creature.breath.drowning = min(stage, DYING)
        creature.stable = creature.awake = False
        creature.hp = min(creature.hp, 0)
        if stage == DYING:
            creature.hp -= 1
        creature.killed = stage == DEAD
