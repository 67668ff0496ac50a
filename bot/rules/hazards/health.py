"""Hit points, nonlethal damage and dying."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.rules.hazards.events import Bled, HealthChanged, TriedToWake
from bot.rules.model.creature import Creature, Health
from bot.rules.model.dice import Check
from bot.rules.world.checks import check
from bot.rules.world.scene import Scene

STABILISE_DC = 10
WAKE_DC = 10
_LOWEST_HP = -10_000


@contextmanager
def watching(scene: Scene, creature: Creature) -> Iterator[None]:
    """Announce any change in a creature's condition."""
    before = creature.health
    yield
    after = creature.health
    if after is not before and after not in (Health.WELL, Health.STABLE):
        creature.turn.dropped |= after is Health.DYING
        scene.tell(HealthChanged(creature.who, after, creature.hp, creature.is_object))


def hurt(scene: Scene, creature: Creature, lethal: int = 0, nonlethal: int = 0) -> None:
    """Nonlethal damage past the creature's maximum hit points is lethal."""
    with watching(scene, creature):
        if creature.is_living:
            taken = min(nonlethal, max(0, creature.sheet.hp - creature.nonlethal))
            creature.nonlethal += taken
            lethal += nonlethal - taken
        if lethal:
            creature.hp = max(creature.hp - lethal, _LOWEST_HP)
            creature.stable = creature.awake = False


def heal(creature: Creature, points: int) -> None:
    """Any healing stabilises, and removes as much nonlethal damage."""
    creature.hp = min(creature.hp + points, creature.sheet.hp)
    creature.stable = creature.hp < 0
    recover_nonlethal(creature, points)


def recover_nonlethal(creature: Creature, points: int) -> None:
    creature.nonlethal = max(0, creature.nonlethal - points)
    creature.frostbitten &= creature.nonlethal > 0


def bleed(scene: Scene, creature: Creature) -> None:
    """From the round after it drops. While it drowns, drowning sets its hit points instead."""
    if creature.health is not Health.DYING or creature.turn.dropped or creature.breath.drowning:
        return
    roll = check(scene, creature, Check.STABILISE, STABILISE_DC)
    creature.stable = bool(roll.success)
    scene.tell(Bled(creature.who, creature.hp - (not roll.success), roll=roll))
    if not roll.success:
        hurt(scene, creature, 1)


def try_to_wake(scene: Scene, creature: Creature, *, tended: bool) -> None:
    """The hourly check of a stable creature."""
    roll = check(scene, creature, Check.WAKE, WAKE_DC)
    creature.awake = bool(roll.success)
    scene.tell(TriedToWake(creature.who, roll=roll))
    if not (roll.success or tended):
        with watching(scene, creature):
            creature.hp -= 1
