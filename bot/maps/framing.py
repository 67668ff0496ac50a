"""Choosing who and what a map shows."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from bot.maps.creatures import creatures_on_show, urgency
from bot.maps.sites import style_of
from bot.rules.model.cells import area_marked
from bot.rules.model.grid import Area, Square
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import Sight

WHOLE_MAP_SIDE = 32
WINDOW_SIDE = 24
WIDEST_FOR_ACTION = 30
WIDEST_FOR_ROUTE = 48
WIDEST_VIEW = 144
WIDEST_TO_INCLUDE = 200  # Past the furthest that anything can be noticed.
ELBOW_ROOM = 2


class Extent(StrEnum):
    ALL = "all"


type Focus = Square | Extent | None


def frame(
    sight: Sight, focus: Focus = None, route: Sequence[Square] = (), include: Sequence[Square] = ()
) -> Area:
    """A small map whole; otherwise a window on the focus and the route, or else on the action.

    The window widens to hold the squares in `include` as well.
    """
    bounds = sight.chart.bounds
    squares = [focus, *route] if isinstance(focus, Square) else route
    if squares:  # Of a long route, most is too far from its start to be shown with it.
        squares = list(filter(Area.at(squares[0]).grown(WIDEST_TO_INCLUDE).contains, squares))
    spaces = [Area.at(square) for square in squares] or _find_action(sight)
    included = [Area.at(square) for square in include]
    if bounds.longer_side <= WHOLE_MAP_SIDE and focus is not Extent.ALL:
        return _trim_sea(sight, spaces + included) if style_of(sight).berg else bounds
    needed = _gather([*included, spaces[0]], WIDEST_TO_INCLUDE)
    if focus is Extent.ALL:
        wanted, side = needed, WIDEST_VIEW
    else:
        wanted = _gather(
            [needed.grown(-ELBOW_ROOM), *spaces], WIDEST_FOR_ROUTE if route else WIDEST_FOR_ACTION
        )
        side = WINDOW_SIDE
    return centre_window(wanted, max(side, wanted.longer_side), bounds)


def find_ice(sight: Sight, area: Area) -> Area:
    """The box round all in the area that is not sea."""
    return area_marked(sight.chart.window(area)["terrain"] != Terrain.WATER, area) or area


def _trim_sea(sight: Sight, spaces: list[Area]) -> Area:
    bounds = sight.chart.bounds
    shown = [find_ice(sight, bounds), *spaces, *(creature.space for creature in creatures_on_show(sight))]
    return _gather(shown, WIDEST_VIEW).clipped(bounds)


def centre_window(on: Area, side: int, bounds: Area) -> Area:
    """A square window, slid and then cut to lie within the map."""
    left = max(0, min((on.left + on.right - side) // 2, bounds.right - side))
    top = max(0, min((on.top + on.bottom - side) // 2, bounds.bottom - side))
    return Area.at(Square(left, top), side).clipped(bounds)


def _find_action(sight: Sight) -> list[Area]:
    """The spaces worth showing, most pressing first."""
    creatures = sorted(creatures_on_show(sight), key=urgency)
    piece = sight.encounter.piece
    landing = piece.centre if piece else sight.encounter.site.landing
    return [creature.space for creature in creatures] or [Area.at(landing)]


def _gather(spaces: Iterable[Area], widest: int) -> Area:
    """The box round the first space and as many of the others as fit."""
    box, *others = spaces
    for other in others:
        if not box.covers(other):
            wider = Area.around(box.corner, box.far_corner, other.corner, other.far_corner)
            if wider.longer_side + 2 * ELBOW_ROOM <= widest:
                box = wider
    return box.grown(ELBOW_ROOM)
