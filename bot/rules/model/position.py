"""How a creature is placed in its square: afoot, on a face, in the water or carried. Never two at once."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model.grid import Square
from bot.rules.model.sheet import Bonus

Count = Annotated[int, Meta(ge=0, le=10**12)]
Feet = Annotated[float, Meta(ge=0, le=100_000)]


class Depth(StrEnum):
    SURFACE = "swimming"
    UNDER = "submerged"
    TRAPPED = "trapped"  # There is ice overhead.
    SUNK = "sunk"  # An object or a body, out of anyone's reach.


class Face(StrEnum):
    SHORE = "shore"
    EDGE = "edge"
    CLIFF = "cliff"
    WALL = "ice wall"
    CREVASSE = "crevasse"


class _Position(Struct, frozen=True, omit_defaults=True, tag_field="kind", tag=str.lower): ...


class Afoot(_Position, frozen=True):
    prone: bool = False


class InWater(_Position, frozen=True):
    depth: Depth = Depth.SURFACE
    astern: Count = 0  # Feet that a berg has left it behind, past the edge of the map.


class Climb(_Position, frozen=True):
    """A face between the climber's square and `to`. `height` is the climber's, above the `foot`."""

    face: Face
    to: Square
    foot: Square
    dc: Bonus
    top: Feet
    down: bool = False
    height: Feet = 0

    @property
    def is_out_of_water(self) -> bool:
        """Whether it is one heave onto an edge or a shore, with no height to gain."""
        return self.face in (Face.EDGE, Face.SHORE)


class Carried(_Position, frozen=True):
    carrier: int
    water: InWater | None = None  # The carrier's, if it is swimming.


Position = Afoot | InWater | Climb | Carried

STANDING, PRONE = Afoot(), Afoot(prone=True)
