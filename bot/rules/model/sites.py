"""Each kind of site, with its fixed facts and all that it does differently: a lake or river, or a berg."""

from enum import StrEnum
from math import ceil
from typing import Annotated, NamedTuple, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules.model.cells import INCH
from bot.rules.model.errors import RuleError, Why
from bot.rules.model.grid import Area, Direction, Square

WIDEST_LAKE = 5_280
WIDEST_BERG = 52_800
TALLEST_BERG = 2_000
THICKEST_ICE = 600 * INCH
LARGEST_ART = 2 * 2**20
RELIEF_SIDE = 48
RIVER_FEET_A_ROUND = 10
DRIFT_FEET_A_ROUND = 5
HIGH_GROUND = 0.9  # Of a berg's height.

Side = Annotated[int, Meta(ge=1, le=11_000)]
Thickness = Annotated[int, Meta(ge=0, le=THICKEST_ICE)]


class BergKind(StrEnum):
    GROWLER = "growler"
    STANDARD = "standard"
    SUPER = "super"


class Landmark(StrEnum):
    HOLE = "hole"
    SHORE = "shore"
    FAR_SHORE = "far shore"
    SUMMIT = "summit"
    LANDING = "landing"


class Current(NamedTuple):
    """What the water does each round to whatever is in it."""

    direction: Direction
    feet: int
    leaves_map: bool = False


class _Site(Struct, frozen=True, kw_only=True, tag_field="site"):
    columns: Side
    rows: Side
    landing: Square  # Where newcomers arrive.

    @property
    def bounds(self) -> Area:
        return Area(0, 0, self.columns, self.rows)

    @property
    def fixed_landmarks(self) -> dict[Landmark, Square]:
        return {Landmark.LANDING: self.landing}


class Lake(_Site, frozen=True, kw_only=True, tag="lake"):
    """Thin ice. A river runs between banks, and a sheet has no shore."""

    river: bool = False
    sheet: bool = False
    thinnest: Thickness = 0  # Secret, like `thickest`: 0 in the players' view.
    thickest: Thickness = 0
    flow: Direction = Direction.S  # Of a river.
    crossing: Direction = Direction.E  # From the landing to the far shore.
    drawn: bool = False  # By the GM. All of its ground is stored, since no seed can make it again.
    art: Annotated[bytes, Meta(max_length=LARGEST_ART)] = b""  # The GM's picture of the whole map, as a JPEG.

    @property
    def steepest_step(self) -> int:
        return 10

    @property
    def landmarks(self) -> list[Landmark]:
        """Those to offer."""
        return [] if self.sheet else [Landmark.FAR_SHORE, Landmark.SHORE]

    @property
    def trail(self) -> tuple[Square, ...]:
        return ()

    @property
    def is_rough(self) -> bool:
        return self.river

    @property
    def seating_gap(self) -> int:
        """Squares to leave between newcomers, so that one's hole does not weaken the next one's ice."""
        return 2 if self.sheet else 0

    def current(self, heading: Direction) -> Current | None:
        return Current(self.flow, RIVER_FEET_A_ROUND) if self.river else None

    def is_high_ground(self, elevation: int) -> bool:
        return False

    def without_secrets(self) -> Self:
        return replace(self, thinnest=0, thickest=0)

    def as_berg(self) -> Berg:
        raise RuleError(Why.NOT_A_BERG)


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
    # The corners of the sure way from the landing to the summit. Long searches look along it first.
    trail: Annotated[tuple[Square, ...], Meta(max_length=4)] = ()

    @property
    def crossing(self) -> None:
        """A berg has no far shore."""

    @property
    def is_rough(self) -> bool:
        return True

    @property
    def seating_gap(self) -> int:
        return 0

    @property
    def steepest_step(self) -> int:
        """The most feet that one step can rise: 10, and more on a berg taller than half its width."""
        return max(10, ceil(30 * self.height / self.across) - 5)

    @property
    def landmarks(self) -> list[Landmark]:
        return [Landmark.SUMMIT, Landmark.LANDING]

    @property
    def fixed_landmarks(self) -> dict[Landmark, Square]:
        return {Landmark.LANDING: self.landing, Landmark.SUMMIT: self.summit}

    def current(self, heading: Direction) -> Current:
        """The berg moves off, so a swimmer seems to go the other way."""
        return Current(heading.opposite, DRIFT_FEET_A_ROUND, leaves_map=True)

    def is_high_ground(self, elevation: int) -> bool:
        return elevation >= HIGH_GROUND * self.height

    def without_secrets(self) -> Self:
        return self

    def as_berg(self) -> Self:
        return self


Site = Lake | Berg
