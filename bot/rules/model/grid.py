"""Squares, directions and rectangles on the 5-foot grid. North is up; A1 is the north-west corner."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

SQUARE_FEET = 5


class Square(NamedTuple):
    x: int
    y: int

    @property
    def name(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def toward(self, direction: Direction, squares: int = 1) -> Square:
        dx, dy = OFFSETS[direction]
        return Square(self.x + dx * squares, self.y + dy * squares)

    def is_diagonal_to(self, neighbour: Square) -> bool:
        return self.x != neighbour.x and self.y != neighbour.y


class Direction(StrEnum):
    N = "north"
    E = "east"
    S = "south"
    W = "west"
    NE = "north-east"
    SE = "south-east"
    SW = "south-west"
    NW = "north-west"

    @property
    def opposite(self) -> Direction:
        return bearing(Square(*OFFSETS[self]), Square(0, 0))


OFFSETS = {
    Direction.N: (0, -1),
    Direction.E: (1, 0),
    Direction.S: (0, 1),
    Direction.W: (-1, 0),
    Direction.NE: (1, -1),
    Direction.SE: (1, 1),
    Direction.SW: (-1, 1),
    Direction.NW: (-1, -1),
}


class Area(NamedTuple):
    """A rectangle. `right` and `bottom` are the first column and row outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, corner: Square, span: int = 1) -> Area:
        return cls(corner.x, corner.y, corner.x + span, corner.y + span)

    @classmethod
    def around(cls, *squares: Square) -> Area:
        """The smallest that holds them all."""
        xs, ys = zip(*squares, strict=True)
        return cls(min(xs), min(ys), max(xs) + 1, max(ys) + 1)

    @property
    def columns(self) -> int:
        return self.right - self.left

    @property
    def rows(self) -> int:
        return self.bottom - self.top

    @property
    def corner(self) -> Square:
        return Square(self.left, self.top)

    @property
    def far_corner(self) -> Square:
        return Square(self.right - 1, self.bottom - 1)

    @property
    def longer_side(self) -> int:
        return max(self.columns, self.rows)

    @property
    def name(self) -> str:
        first, last = self.corner, self.far_corner
        return first.name if first == last else f"{first.name}:{last.name}"

    def squares(self) -> list[Square]:
        return [Square(x, y) for y in range(self.top, self.bottom) for x in range(self.left, self.right)]

    def grown(self, squares: int) -> Area:
        return Area(self.left - squares, self.top - squares, self.right + squares, self.bottom + squares)

    def moved(self, east: int, south: int) -> Area:
        return Area(self.left + east, self.top + south, self.right + east, self.bottom + south)

    def clipped(self, to: Area) -> Area:
        left, top = max(self.left, to.left), max(self.top, to.top)
        return Area(left, top, max(left, min(self.right, to.right)), max(top, min(self.bottom, to.bottom)))

    def covers(self, other: Area) -> bool:
        return (
            self.left <= other.left
            and self.top <= other.top
            and other.right <= self.right
            and other.bottom <= self.bottom
        )

    def contains(self, square: Square) -> bool:
        return self.left <= square.x < self.right and self.top <= square.y < self.bottom

    def overlaps(self, other: Area) -> bool:
        return self.feet_to(other) == 0

    def slices_in(self, whole: Area) -> tuple[slice, slice]:
        """Its rows and columns in an array that covers `whole`."""
        left, top = self.left - whole.left, self.top - whole.top
        return slice(top, top + self.rows), slice(left, left + self.columns)

    def fit(self, corner: Square, span: int) -> Square:
        """The nearest corner at which a space lies inside."""
        x, y = min(corner.x, self.right - span), min(corner.y, self.bottom - span)
        return Square(max(x, self.left), max(y, self.top))

    def edge_from(self, start: Square, direction: Direction) -> Square:
        """The last square inside, going straight on."""
        east, south = OFFSETS[direction]
        room = [self.right - 1 - start.x if east > 0 else start.x - self.left] if east else []
        room += [self.bottom - 1 - start.y if south > 0 else start.y - self.top] if south else []
        return start.toward(direction, min(room))

    def feet_to(self, other: Area) -> int:
        """The distance between the nearest squares: 0 if they overlap, 5 if they touch."""
        across = max(other.left - self.right + 1, self.left - other.right + 1, 0)
        down = max(other.top - self.bottom + 1, self.top - other.bottom + 1, 0)
        return feet_across(across, down)


def column_name(x: int) -> str:
    rest, letter = divmod(x, 26)
    return (column_name(rest - 1) if rest > 0 else "") + chr(ord("A") + letter)


def feet_across(columns: int, rows: int) -> int:
    """Every second diagonal counts double."""
    return SQUARE_FEET * (max(columns, rows) + min(columns, rows) // 2)


def feet_between(one: Square, other: Square) -> int:
    return feet_across(abs(one.x - other.x), abs(one.y - other.y))


def bearing(start: Square, end: Square) -> Direction:
    """The compass point nearest to the line from `start` to `end`."""
    dx, dy = end.x - start.x, end.y - start.y

    def alignment(direction: Direction) -> float:
        east, south = OFFSETS[direction]
        return float((east * dx + south * dy) / (east * east + south * south) ** 0.5)

    return max(Direction, key=alignment)


def line(start: Square, end: Square, most: int | None = None) -> list[Square]:
    """The squares of a straight path, without `start`, up to `most` of them."""
    dx, dy = end.x - start.x, end.y - start.y
    steps = max(abs(dx), abs(dy))
    return [
        Square(
            start.x + (2 * dx * step + steps) // (2 * steps), start.y + (2 * dy * step + steps) // (2 * steps)
        )
        for step in range(1, steps + 1)[:most]
    ]


def outward(centre: Square, radius: int) -> Iterator[Square]:
    """`centre`, then each ring around it, nearest squares first."""
    yield centre
    for ring in range(1, radius + 1):
        for aside in sorted(range(-ring + 1, ring + 1), key=abs):
            for dx, dy in ((aside, -ring), (ring, aside), (-aside, ring), (-ring, -aside)):
                yield Square(centre.x + dx, centre.y + dy)
