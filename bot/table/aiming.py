"""Where a blast starts and which way it goes, from what the GM typed."""

from contextlib import suppress

from bot.parsing.names import fold
from bot.parsing.places import DIRECTIONS, looks_like_square
from bot.rules.model.actions import Shape, Spread
from bot.rules.model.errors import RefusedError
from bot.rules.model.grid import OFFSETS, SQUARE_FEET, Area, Square, bearing
from bot.store.records import Game
from bot.table import name_lookup


def aim(game: Game, user: int, at: str, feet: int, shape: Shape, toward: str | None) -> Spread:
    """A cone or a line from a creature starts at that side of its space, so that it misses the caster."""
    if feet % SQUARE_FEET:
        raise RefusedError(f"A blast's size is in whole squares, such as 15 or 20, not {feet}.")
    origin = name_lookup.place_named(game, user, at)
    if shape is Shape.BURST:
        if toward:
            raise RefusedError("A burst goes every way. Leave out toward, or give the shape cone or line.")
        return Spread(origin, feet)
    east, south = _offset(game, user, origin, shape, toward)
    if space := _space_of(game, user, at):
        way = OFFSETS[bearing(Square(0, 0), Square(east, south))]
        origin = Square(space.right if way[0] > 0 else space.left, space.bottom if way[1] > 0 else space.top)
    return Spread(origin, feet, shape, (east, south))


def _offset(game: Game, user: int, origin: Square, shape: Shape, toward: str | None) -> tuple[int, int]:
    if direction := DIRECTIONS.get(fold(toward or "").replace(" ", "")):
        return OFFSETS[direction]
    goal = name_lookup.place_named(game, user, toward) if toward else origin
    if goal == origin:
        raise RefusedError(
            f"Say which way the {shape} goes, with toward: a direction, a square or a creature."
        )
    return goal.x - origin.x, goal.y - origin.y


def _space_of(game: Game, user: int, text: str) -> Area | None:
    with suppress(RefusedError):
        creature = name_lookup.named(game, user, text)
        return None if looks_like_square(text) and fold(text) != fold(creature.name) else creature.space
    return None
