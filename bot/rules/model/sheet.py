"""What the hazards need to know about a character, with the range that each number may take."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model.sizes import Size

LONGEST_NAME = 32

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Bonus = Annotated[int, Meta(ge=-50, le=100)]
Score = Annotated[int, Meta(ge=1, le=100)]
Speed = Annotated[int, Meta(ge=0, le=500)]


class Trait(StrEnum):
    DARKVISION = "darkvision"
    BLINDSENSE = "blindsense"
    LIGHT = "light"
    COLD_IMMUNITY = "cold immunity"
    COLD_ADAPTED = "cold-adapted"
    ENDURE_ELEMENTS = "endure elements"
    CONSTANT_ENDURE_ELEMENTS = "constant endure elements"
    OUTFIT = "cold-weather outfit"
    ENDURANCE = "endurance"
    NO_BREATH = "no breath"
    UNDEAD = "undead"
    CONSTRUCT = "construct"
    FLYING = "flying"
    INCORPOREAL = "incorporeal"
    ICE_WALKING = "ice-walking"
    ICE_GLIDE = "ice glide"
    WATER_WALK = "water walk"
    FEATHER_FALL = "feather fall"
    NO_HANDS = "no hands"
    OBJECT = "object"


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Saves and skills are totals. A score of None is the stat block's dash."""

    name: Name
    size: Size = Size.MEDIUM
    speed: Speed = 30
    swim_speed: Speed = 0
    climb_speed: Speed = 0
    fly_speed: Speed = 0
    hp: Annotated[int, Meta(ge=1, le=9999)] = 10
    level: Score = 1
    strength: Score | None = 10
    con: Score | None = 10
    fortitude: Bonus = 0
    reflex: Bonus = 0
    initiative: Bonus = 0
    swim: Bonus = 0
    climb: Bonus = 0
    perception: Bonus = 0
    survival: Bonus = 0
    acrobatics: Bonus = 0
    stealth: Bonus = 0
    heal: Bonus = 0
    cold_resistance: Annotated[int, Meta(ge=0, le=100)] = 0
    # Rounds of held breath, where that is not twice the Con score.
    breath: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    traits: frozenset[Trait] = frozenset()

    @property
    def only_swims(self) -> bool:
        return self.swim_speed > 0 and not self.speed


def ability_modifier(score: int | None) -> int:
    return 0 if score is None else (score - 10) // 2
