"""Dice that depend on nothing but a seed and a count, and the record of a roll."""

from enum import StrEnum
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

LARGEST_SEED = 2**53 - 1  # The largest whole number that Discord can carry.
BAD_FAILURE_MARGIN = 5


class Check(StrEnum):
    ICE = "ice"
    PERCEPTION = "perception"
    SURVIVAL = "survival"
    SWIM = "swim"
    CLIMB = "climb"
    STRENGTH = "strength"
    ACROBATICS = "acrobatics"
    STEALTH = "stealth"
    HEAL = "heal"
    FORTITUDE = "fortitude"
    REFLEX = "reflex"
    BREATH = "breath"
    STABILISE = "stabilise"
    WAKE = "wake"
    INITIATIVE = "initiative"
    COLD = "cold"
    FALL = "fall"
    CHOP = "chop"
    STUMBLE = "stumble"
    SPOTTING = "spotting"
    BREAKUP = "breakup"
    ACROSS = "across"
    HEIGHT = "height"
    DEPTH = "depth"


class Source(StrEnum):
    ROLLED = "rolled"
    TAKEN = "take 10"
    TYPED = "typed"


class Roll(Struct, frozen=True, omit_defaults=True):
    check: Check
    dice: Annotated[str, Meta(pattern=r"^\d{1,2}d\d{1,2}\Z")]
    rolled: int
    modifier: int = 0
    dc: int | None = None
    success: bool | None = None
    situational: int = 0  # The part of the modifier that a person added.
    source: Source = Source.ROLLED
    secret: bool = False

    @property
    def total(self) -> int:
        return self.rolled + self.modifier

    @property
    def failed_badly(self) -> bool:
        return self.dc is not None and self.total <= self.dc - BAD_FAILURE_MARGIN


class Dice(Struct):
    """Each roller and kind of check counts its own dice, so a secret roll never shifts a public one."""

    seed: Annotated[int, Meta(ge=-LARGEST_SEED - 1, le=LARGEST_SEED + 1)]
    rerolls: Annotated[int, Meta(ge=0, le=10**9)] = 0
    thrown: dict[str, Annotated[int, Meta(ge=0, le=10**12)]] = {}

    def roll(self, check: Check, count: int, sides: int, roller: str = "") -> Roll:
        stream = f"{roller}:{check}"
        first = self.thrown.get(stream, 0)
        self.thrown[stream] = first + count
        rolled = sum(self._die(stream, number, sides) for number in range(first, first + count))
        return Roll(check, f"{count}d{sides}", rolled)

    def _die(self, stream: str, number: int, sides: int) -> int:
        digest = sha256(f"{self.seed}:{self.rerolls}:{stream}:{number}".encode()).digest()
        return int.from_bytes(digest) % sides + 1
