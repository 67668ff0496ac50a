"""The fixed facts of a place: a frozen lake or river, or an iceberg."""

from enum import StrEnum
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model.cells import INCH
from bot.rules.model.grid import Area, Direction, Square

WIDEST_LAKE = 5_280
WIDEST_BERG = 52_800
TALLEST_BERG = 2_000
THICKEST_ICE = 600 * INCH
DOWNSTREAM = Direction.S
RELIEF_SIDE = 48

Side = Annotated[int, Meta(ge=1, le=11_000)]
Thickness = Annotated[int, Meta(ge=0, le=THICKEST_ICE)]


class BergKind(StrEnum):
    GROWLER = "growler"
    STANDARD = "standard"
    SUPER = "super"


class _Site(Struct, frozen=True, kw_only=True, tag_field="site"):
    columns: Side
    rows: Side
    landing: Square  # Where newcomers arrive.

    @property
    def bounds(self) -> Area:
        return Area(0, 0, self.columns, self.rows)


class Lake(_Site, frozen=True, kw_only=True, tag="lake"):
    """Thin ice. A river runs north to south between banks; a sheet has one thickness and no shore."""

    river: bool = False
    sheet: bool = False
    thinnest: Thickness = 0  # Secret, like `thickest`: 0 in the players' view.
    thickest: Thickness = 0


class Piece(Struct, frozen=True):
    """The part of a super berg on which play goes on after it breaks up."""

    centre: Square
    across: Annotated[int, Meta(ge=100, le=2_000)]


class Berg(_Site, frozen=True, kw_only=True, tag="berg"):
    """An iceberg as it was rolled, in feet, in the middle of its sea."""

    kind: BergKind
    across: Annotated[int, Meta(ge=1, le=WIDEST_BERG)]
    height: Annotated[int, Meta(ge=1, le=TALLEST_BERG)]
    depth: Annotated[int, Meta(ge=1, le=9 * TALLEST_BERG)]
    summit: Square
    # The whole map in RELIEF_SIDE × RELIEF_SIDE bytes, row by row: 0 is sea, 1 to 255 rises to the height.
    relief: Annotated[bytes, Meta(min_length=RELIEF_SIDE**2, max_length=RELIEF_SIDE**2)]

    @property
    def steepest_step(self) -> int:
        """The most feet that can be walked up or down from one square to the next.

        It is 10, and more only on a berg that is taller than half its width.
        """
        return max(10, ceil(30 * self.height / self.across) - 5)


Site = Lake | Berg
