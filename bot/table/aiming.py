"""Where a blast starts and which way it goes, from what the GM typed."""

from contextlib import suppress

from bot.parsing.names import fold
from bot.parsing.places import DIRECTIONS, looks_like_square
from bot.rules.model.actions import Shape, Spread
from bot.rules.model.errors import RefusedError
from bot.rules.model.grid import SQUARE_FEET, Area, Square
from bot.store.records import Game
from bot.table import name_lookup


def aim(game: Game, user: int, at: str, feet: int, shape: Shape, toward: str | None) -> Spread:
    """A cone or a line from a creature starts at the corner nearest its goal, so it misses the caster."""
    if feet % SQUARE_FEET:
        raise RefusedError(f"A blast's size is in whole squares, such as 15 or 20, not {feet}.")
    origin = name_lookup.place_named(game, user, at)
    if shape is Shape.BURST:
        if toward:
            raise RefusedError("A burst goes every way. Leave out toward, or give the shape cone or line.")
        return Spread(origin, feet)
    caster = _space_of(game, user, at)
    start = caster or Area.at(origin)
    goal = _goal(game, user, start, shape, toward)
    source = start.fit(goal, 1)
    east, south = goal.x - source.x, goal.y - source.y
    if caster:
        origin = Square(source.x + (east > 0), source.y + (south > 0))
    if shape is Shape.LINE:  # Along a row or column, or else through the middle of the goal, in half squares.
        east, south = east and 2 * (goal.x - origin.x) + 1, south and 2 * (goal.y - origin.y) + 1
    return Spread(origin, feet, shape, (east, south))


def _goal(game: Game, user: int, start: Area, shape: Shape, toward: str | None) -> Square:
    """The nearest square that lies that way, or that belongs to that creature."""
    middle = Square(start.left + start.columns // 2, start.top + start.rows // 2)
    if direction := DIRECTIONS.get(fold(toward or "").replace(" ", "")):
        return start.grown(1).fit(middle.toward(direction, start.columns), 1)
    if toward:
        target = _space_of(game, user, toward) or Area.at(name_lookup.place_named(game, user, toward))
        if not start.covers(Area.at(goal := target.fit(middle, 1))):
            return goal
    raise RefusedError(f"Say which way the {shape} goes, with toward: a direction, a square or a creature.")


def _space_of(game: Game, user: int, text: str) -> Area | None:
    with suppress(RefusedError):
        creature = name_lookup.named(game, user, text)
        return None if looks_like_square(text) and fold(text) != fold(creature.name) else creature.space
    return None
