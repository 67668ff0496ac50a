"""Squares, areas and where a move is going."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from bot.parsing.measures import simplify
from bot.parsing.names import fold, matches, pick, quoted
from bot.rules.model.actions import Goal, Heading
from bot.rules.model.errors import RefusedError, Why, require
from bot.rules.model.grid import SQUARE_FEET, Area, Direction, Square
from bot.rules.model.sites import Landmark

DIRECTIONS = {
    spelling: direction
    for direction in Direction
    for spelling in (direction.name.lower(), direction.value.replace("-", ""))
} | {"up": Direction.N, "down": Direction.S, "left": Direction.W, "right": Direction.E}
LANDMARKS = {landmark.value: landmark for landmark in Landmark} | {
    "opening": Landmark.HOLE,
    "bank": Landmark.SHORE,
    "berg": Landmark.SHORE,
    "across": Landmark.FAR_SHORE,
    "top": Landmark.SUMMIT,
}
_SQUARE_METRES = Fraction(3, 2)
_SQUARE = re.compile(r"([a-z]{1,3}) ?[,-]? ?(\d{1,5})")
_DISTANCE = (
    r"(?P<number>\d{1,6}(?:[.,]\d{1,2})?) ?(?P<unit>ft\.?|feet|foot|'|sq|squares?|m\b\.?|met(?:er|re)s?)?"
)
_HEADINGS = [
    re.compile(rf"(?P<way>[a-z -]+?)(?:,? ?{_DISTANCE})?"),
    re.compile(rf"{_DISTANCE} ?(?P<way>[a-z -]+)"),
]


def read_square(text: str, bounds: Area) -> Square:
    square = _square(simplify(text))
    if square is None:
        raise RefusedError(
            f"{quoted(text)} is not a square. Give its column and row from the map, such as C7."
        )
    require(bounds.contains(square), Why.OFF_MAP, square=square.name, map=bounds.name)
    return square


def looks_like_square(text: str) -> bool:
    return _square(simplify(text)) is not None


def read_area(text: str, bounds: Area) -> Area:
    plain = simplify(text)
    if plain in ("all", "everywhere"):
        return bounds
    corners = re.split(r"(?<=\d) ?(?::|-|\.\.|to\b| ) ?", plain)
    if len(corners) > 2 or not all(map(_square, corners)):
        raise RefusedError(
            f"{quoted(text)} is not an area. Give a square or two corners, such as C7 or C3:F9."
        )
    return Area.around(read_square(corners[0], bounds), read_square(corners[-1], bounds))


def read_goal(
    text: str, bounds: Area, creatures: Mapping[str, int], landmarks: Sequence[Landmark] = ()
) -> Goal:
    """Where several could be meant, "E15" is a square, "e 15" a direction and "Ox 1" a creature."""
    plain = simplify(text)
    square, heading = _square(plain), _heading(plain)
    if square and bounds.contains(square) and _prefers_square(plain, heading, creatures):
        return square
    if heading:
        return _whole_squares(heading, text)
    names: dict[str, Goal] = {**creatures, **LANDMARKS}
    if square and not matches(text, list(names)):
        return read_square(text, bounds)
    return _named_goal(text, names, [*landmarks, *creatures])


def _prefers_square(plain: str, heading: Heading | None, creatures: Mapping[str, int]) -> bool:
    if " " not in plain:
        return True
    if heading:
        return bool((heading.feet or 0) % SQUARE_FEET)
    return plain not in map(fold, creatures)


def _named_goal(text: str, names: dict[str, Goal], examples: list[str]) -> Goal:
    name = text if matches(text, list(names)) else re.sub(r"(?i)^the ", "", text)
    try:
        return pick(name, names, "place", examples)
    except RefusedError as error:
        raise RefusedError(
            f"{error} You can also give a square (C7) or a direction and feet (ne 15)."
        ) from None


def _square(plain: str) -> Square | None:
    match = _SQUARE.fullmatch(plain)
    if not match:
        return None
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return Square(column - 1, int(match[2]) - 1)


def _heading(plain: str) -> Heading | None:
    for match in filter(None, (pattern.fullmatch(plain) for pattern in _HEADINGS)):
        if direction := DIRECTIONS.get(re.sub("[ -]", "", match["way"])):
            return Heading(
                direction, _feet(match["number"], match["unit"] or "") if match["number"] else None
            )
    return None


def _feet(number: str, unit: str) -> int:
    """The game's metric editions count a square as 1.5 m."""
    amount = Fraction(number.replace(",", "."))
    squares = {"s": amount, "m": amount / _SQUARE_METRES}.get(unit[:1])
    return int(amount if squares is None else squares * SQUARE_FEET)


def _whole_squares(heading: Heading, typed: str) -> Heading:
    if heading.feet is not None and heading.feet < SQUARE_FEET:
        raise RefusedError(f"{quoted(typed)} is less than one square. Distances are in feet, such as ne 15.")
    return heading
