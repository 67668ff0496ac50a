"""Which creatures the maps show, and what they say about each."""

from enum import StrEnum

from bot.parsing.names import tidy
from bot.rules.model.creature import Creature, Health, Side
from bot.rules.model.position import Depth
from bot.rules.world.visibility import Sight, creatures_seen


class State(StrEnum):
    DEAD = "Dead"
    TRAPPED = "Trapped"
    LURKING = "Under the ice"
    SUBMERGED = "Submerged"
    DOWN = "Down"
    SWIMMING = "In water"
    CLIMBING = "Climbing"
    PRONE = "Prone"
    UPRIGHT = "Upright"


def creatures_on_show(sight: Sight) -> list[Creature]:
    return [
        creature
        for creature in creatures_seen(sight.encounter, with_hidden=sight.truth)
        if creature.depth is not Depth.SUNK
    ]


def state_of(creature: Creature) -> State:
    if creature.health is Health.DEAD:
        return State.DEAD
    if creature.is_trapped:
        return State.LURKING if creature.lives_under_ice else State.TRAPPED
    if creature.under_water:
        return State.SUBMERGED
    if not (creature.can_act or creature.is_object):
        return State.DOWN
    if creature.in_water:
        return State.SWIMMING
    return State.CLIMBING if creature.climb else State.PRONE if creature.prone else State.UPRIGHT


def urgency(creature: Creature) -> tuple[bool, bool, bool]:
    """A sort key that puts first whoever a map most needs to show."""
    return not _is_in_trouble(creature), creature.owner is None, not creature.under_water


def _is_in_trouble(creature: Creature) -> bool:
    """A foe, a whale in the sea or a corpse is in no trouble that the table can help with."""
    if creature.is_object or creature.side is Side.FOE or creature.health is Health.DEAD or creature.astern:
        return False
    struggling = creature.in_water and not creature.sheet.swim_speed
    return struggling or state_of(creature) is State.TRAPPED or bool(creature.climb) or not creature.can_act


def describe_creature(creature: Creature) -> str:
    states = {
        creature.size.label: True,
        "foe": creature.side is Side.FOE and not creature.is_object,
        "hidden": creature.hidden,
        "carried": creature.carrier is not None,
        "prone": creature.prone,
        "climbing": creature.climb is not None,
        "under the ice" if state_of(creature) is State.LURKING else str(creature.depth): creature.in_water,
        f"{creature.astern:,} ft past the edge of the map": creature.astern > 0,
        creature.health.value: creature.health is not Health.WELL,
    }
    state = ", ".join(word for word, holds in states.items() if holds)
    return f"{tidy(creature.name)} at {creature.space.name} ({state})"
