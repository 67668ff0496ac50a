"""Choosing who and what a map shows."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from bot.rules.model.cells import area_marked
from bot.rules.model.creature import Creature, Health, Place
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import Berg
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import Sight

WHOLE_MAP_SIDE = 32
WINDOW_SIDE = 24
WIDEST_FOR_ACTION = 30
WIDEST_FOR_ROUTE = 48
WIDEST_VIEW = 144
ELBOW_ROOM = 2


class Extent(StrEnum):
    ALL = "all"


Focus = Square | Extent | None


def creatures_on_show(sight: Sight) -> list[Creature]:
    return [
        creature
        for creature in sight.encounter.creatures
        if not creature.sunk and (sight.truth or not creature.hidden)
    ]


def frame(sight: Sight, focus: Focus = None, route: Sequence[Square] = ()) -> Area:
    """A small map whole; otherwise a window on the focus and the route, or else on the action."""
    bounds = sight.chart.bounds
    squares = [focus, *route] if isinstance(focus, Square) else route
    spaces = [Area.at(square) for square in squares] or _find_action(sight)
    if focus is Extent.ALL:
        return centre_window(spaces[0], WIDEST_VIEW, bounds)
    if max(bounds.columns, bounds.rows) <= WHOLE_MAP_SIDE:
        return _trim_sea(sight, spaces) if isinstance(sight.encounter.site, Berg) else bounds
    wanted = _gather(spaces, WIDEST_FOR_ROUTE if route else WIDEST_FOR_ACTION)
    return centre_window(wanted, max(WINDOW_SIDE, wanted.columns, wanted.rows), bounds)


def _trim_sea(sight: Sight, spaces: list[Area]) -> Area:
    bounds = sight.chart.bounds
    coast = area_marked(sight.chart.window(bounds)["terrain"] != Terrain.WATER, bounds) or bounds
    shown = [coast, *spaces, *(creature.space for creature in creatures_on_show(sight))]
    return _gather(shown, WIDEST_VIEW).clipped(bounds)


def centre_window(on: Area, side: int, bounds: Area) -> Area:
    """A square window, slid and then cut to lie within the map."""
    left = max(0, min((on.left + on.right - side) // 2, bounds.right - side))
    top = max(0, min((on.top + on.bottom - side) // 2, bounds.bottom - side))
    return Area.at(Square(left, top), side).clipped(bounds)


def _find_action(sight: Sight) -> list[Area]:
    """The spaces worth showing, most pressing first."""
    creatures = sorted(creatures_on_show(sight), key=_rank)
    piece = sight.encounter.piece
    landing = piece.centre if piece else sight.encounter.site.landing
    return [creature.space for creature in creatures] or [Area.at(landing)]


def _rank(creature: Creature) -> tuple[bool, bool, bool]:
    return not _is_in_trouble(creature), creature.owner is None, not creature.under_water


def _is_in_trouble(creature: Creature) -> bool:
    """A whale in the sea or a corpse is in no trouble that the table can help with."""
    if creature.is_object or creature.health is Health.DEAD or creature.astern:
        return False
    struggling = creature.in_water and not creature.sheet.swim_speed
    return struggling or creature.place is Place.TRAPPED or bool(creature.climb) or not creature.can_act


def _gather(spaces: Iterable[Area], widest: int) -> Area:
    """The box round the first space and as many of the others as fit."""
    box, *others = spaces
    for other in others:
        if not box.covers(other):
            wider = Area(
                *map(min, box[:2], other[:2], strict=False), *map(max, box[2:], other[2:], strict=False)
            )
            if max(wider.columns, wider.rows) + 2 * ELBOW_ROOM <= widest:
                box = wider
    return box.grown(ELBOW_ROOM)
