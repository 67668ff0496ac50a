"""Who is roped to whom."""

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter, Rope
from bot.rules.model.grid import Square

ROPE_FEET = 50
HAUL_DC = 15


def rope_between(encounter: Encounter, one: Creature, other: Creature) -> Rope | None:
    return next((rope for rope in encounter.ropes if {rope.holder, rope.end} == {one.id, other.id}), None)


def partners(encounter: Encounter, creature: Creature) -> list[Creature]:
    ropes = [rope for rope in encounter.ropes if creature.id in (rope.holder, rope.end)]
    others = [encounter.find(rope.end if rope.holder == creature.id else rope.holder) for rope in ropes]
    return [other for other in others if other]


def anchors(encounter: Encounter, creature: Creature) -> list[Creature]:
    """Those who hold its rope from firm footing."""
    return [
        other
        for other in partners(encounter, creature)
        if other.can_act and not (other.in_water or other.climb or other.carrier == creature.id)
    ]


def anchor_of(encounter: Encounter, creature: Creature) -> Creature | None:
    return next(iter(anchors(encounter, creature)), None)


def goes_taut(encounter: Encounter, creature: Creature, to: Square) -> bool:
    return any(
        creature.space_at(to).feet_to(other.space) > max(ROPE_FEET, creature.feet_to(other))
        for other in partners(encounter, creature)
    )


def let_go(encounter: Encounter, creature: Creature, *, even_if_tied: bool = True) -> None:
    encounter.ropes = [
        rope
        for rope in encounter.ropes
        if creature.id not in (rope.holder, rope.end) or (rope.tied and not even_if_tied)
    ]
