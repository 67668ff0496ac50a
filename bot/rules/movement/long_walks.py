"""A walk with no climb, jump or swim in it, however far round it must go.

The map is flooded a tile at a time, nearest the goal first.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from heapq import heappop, heappush
from itertools import count, pairwise, takewhile
from math import dist, inf
from typing import NamedTuple

import numpy as np

from bot.rules.model.cells import mask_of
from bot.rules.model.grid import Area, Square, line
from bot.rules.movement.square_sets import SquareSet, pack
from bot.rules.movement.step_grids import STEPS, Grid, StepMap, blocks_under, tile_of

MOST_BLOCKS = 130  # Of terrain, that one search may read: all of a map a mile across.
_DOUBT = 3  # Tiles that bring it no nearer, before it asks whether the goal can be walked to at all.
_PATIENCE = 8  # Tiles to try for a nearer square, beside a goal that cannot.
_BESIDE_SQUARES = 150
_TRAIL_REACH = 10  # Squares: enough to take in the seams that it runs along.
_NEW_BLOCK_TOLL = 110  # In squares. Terrain that has been made is tried before more is.
_OFF_TRAIL_TOLL = 1_000  # Between two places on a berg's trail, all of that is tried first.


class Limits(NamedTuple):
    """Where a flood may go in one tile, beyond what can be walked."""

    shut_squares: Grid
    open_steps: Grid | None = None  # By direction, if not all are.


def find_walk(steps: StepMap, start: Square, goal: Square, within: float = 0) -> list[Square] | None:
    """To within some squares of the goal."""
    flood = Flood(steps, start, goal)
    while flood.to_go > within:
        if flood.is_hopeless() or len(steps.blocks) > MOST_BLOCKS:
            return None
        flood.spread()
    route = flood.route()
    return route[: next((n for n, at in enumerate(route, 1) if dist(at, goal) <= within), 0)]


class Patch(NamedTuple):
    """The squares of a tile that one spread of the flood reached."""

    tile: Area
    squares: Grid  # A mask.
    to_go: float
    toll: float


class _Inlet(NamedTuple):
    """Squares at which the flood may come into a tile."""

    tile: Area
    squares: SquareSet
    toll: float  # In squares. It makes the inlet wait longer.
    from_tile: Area
    step: tuple[int, int] = (0, 0)  # That leads to each square, if it is a climb.


class Flood:
    """Every square that can be walked to from the start, as far as it has spread."""

    def __init__(
        self, steps: StepMap, start: Square, goal: Square, limits: Callable[[Area], Limits] | None = None
    ) -> None:
        self._steps, self._start, self._goal, self._limits = steps, start, goal, limits
        self._bounds, self._tiles = steps.mover.chart.bounds, dict[Area, _Bits]()
        self._inlets: list[tuple[float, int, _Inlet]] = []
        self._used = defaultdict[Area, list[_Inlet]](list)
        self._from_goal: Flood | None = None
        self._tickets, self._stuck = count(), 0
        trail = _blocks_along(steps.mover.site.trail)
        self._trail = trail if blocks_under(Area.at(start)) | blocks_under(Area.at(goal)) <= trail else None
        self._nearest, self.to_go, self._nearness = start, inf, cache(partial(_nearness, goal))
        first = tile_of(*start, self._bounds)
        self._let_in(_Inlet(first, SquareSet(Area.at(start), 1), 0, first), dist(start, goal))

    @property
    def next_rank(self) -> float:
        return self._inlets[0][0] if self._inlets else inf

    def let_climb(self, tile: Area, lips: Grid, step: tuple[int, int], toll: float) -> None:
        """`lips` is a mask of squares that it has reached."""
        inlet = _Inlet(tile, SquareSet.marked(tile.moved(*step), lips), toll, tile, step)
        self._let_in(inlet, dist(self._nearest_of(tile, lips), self._goal))

    def spread(self, most_blocks: float = inf) -> Patch | None:
        """Through the most promising inlet. None if it was flooded already, or needs too much terrain."""
        inlet = heappop(self._inlets)[-1]
        tile, toll = inlet.tile, inlet.toll
        if len(self._steps.blocks) >= most_blocks and blocks_under(tile) - self._steps.blocks:
            return None
        reached = self._bits(tile).flood(inlet.squares, is_start=self.to_go == inf)
        if not reached.bits:
            return None
        self._used[tile].append(inlet)
        self._leave(tile, reached, toll)
        if not (squares := reached.mask[1:-1, 1:-1]).any():
            return None
        nearest = self._nearest_of(tile, squares)
        self._stuck += 1
        if (to_go := dist(nearest, self._goal)) < self.to_go:
            self._nearest, self.to_go, self._stuck = nearest, to_go, 0
        return Patch(tile, squares, to_go, toll)

    def is_hopeless(self) -> bool:
        """If the goal is walled in, a flood from it soon runs dry, which saves flooding all the rest."""
        if not self._inlets or self._stuck < _DOUBT or self.to_go > _BESIDE_SQUARES:
            return not self._inlets
        return self.is_goal_cut_off() and self._stuck > _PATIENCE

    def is_goal_cut_off(self) -> bool:
        """Each time that it is asked, the flood from the goal spreads once more."""
        back = self._from_goal = self._from_goal or Flood(self._steps, self._goal, self._start, self._limits)
        if back._inlets and not self._is_shut(self._goal):
            back.spread()
            return False
        return back.to_go >= (2 if self._is_shut(self._start) else 1)

    def route(self) -> list[Square]:
        """To the nearest square so far."""
        route, tile = [self._nearest], tile_of(*self._nearest, self._bounds)
        while route[-1] != self._start:
            route += self._bits(tile).way_back(route[-1])
            # By the first inlet that had the square, since it was flooded for any later one.
            inlet = next(inlet for inlet in self._used[tile] if inlet.squares.has(route[-1]))
            if any(inlet.step):
                route.append(Square(route[-1].x - inlet.step[0], route[-1].y - inlet.step[1]))
            tile = inlet.from_tile
        return route[-2::-1]

    def _let_in(self, inlet: _Inlet, to_go: float) -> None:
        new = blocks_under(inlet.tile) - self._steps.blocks
        rank = inlet.toll + _NEW_BLOCK_TOLL * len(new) + to_go
        rank += _OFF_TRAIL_TOLL * bool(self._trail and new - self._trail)
        heappush(self._inlets, (rank, next(self._tickets), inlet))

    def _nearest_of(self, tile: Area, squares: Grid) -> Square:
        row, column = divmod(int((self._nearness(tile) * squares).argmax()), tile.columns)
        return Square(tile.left + column, tile.top + row)

    def _bits(self, tile: Area) -> _Bits:
        if tile not in self._tiles:
            is_shut, is_allowed = self._limits(tile) if self._limits else (False, None)
            is_walk = self._steps.over(tile).is_walk
            self._tiles[tile] = _Bits(tile, is_walk if is_allowed is None else is_walk & is_allowed, is_shut)
        return self._tiles[tile]

    def _is_shut(self, at: Square) -> bool:
        """Whether no step may enter it, although one could leave."""
        tile = tile_of(*at, self._bounds)
        is_kept_off = self._limits and self._limits(tile).shut_squares[at.y - tile.top, at.x - tile.left]
        return bool(is_kept_off or self._steps.mover.footprint(at).blocked)

    def _leave(self, tile: Area, reached: SquareSet, toll: float) -> None:
        for side in _sides_of_rim(tile.rows, tile.columns):
            if bits := reached.bits & side:
                ends = (squares := SquareSet(reached.area, bits)).ends
                inlet = _Inlet(tile_of(*ends.corner, self._bounds), squares, toll, tile)
                self._let_in(inlet, dist(ends.fit(self._goal, 1), self._goal))


def _nearness(goal: Square, tile: Area) -> Grid:
    """Above 0 for every square, and the greater the nearer that it is."""
    left, top, right, bottom = tile.moved(-goal.x, -goal.y)
    easts, souths = np.arange(left, right, dtype=np.int32), np.arange(top, bottom, dtype=np.int32)
    return np.subtract.outer(2**30 - souths * souths, easts * easts)


@lru_cache(maxsize=64)
def _sides_of_rim(rows: int, columns: int) -> list[int]:
    """The bits of each side and each corner, each of which lies in one tile."""
    tile = Area(0, 0, columns, rows)
    beside = (tile.moved(east * columns, south * rows) for east, south in STEPS)
    return [pack(mask_of(area, tile.grown(1))) for area in beside]


@lru_cache(maxsize=16)
def _blocks_along(corners: tuple[Square, ...]) -> frozenset[tuple[int, int]]:
    squares = [at for start, end in pairwise(corners) for at in [start, *line(start, end)][::4]]
    return frozenset().union(*(blocks_under(Area.at(at).grown(_TRAIL_REACH)) for at in squares))


class _Bits:
    """One tile's squares, and a rim through which the flood leaves for the next tiles."""

    def __init__(self, tile: Area, is_walk: Grid, keep_off: Grid | bool) -> None:
        self._rimmed = tile.grown(1)
        may_step = np.zeros((len(STEPS), tile.rows + 2, tile.columns + 2), bool)
        may_step[:, 1:-1, 1:-1] = is_walk
        is_shut = np.zeros(may_step.shape[1:], bool)
        is_shut[1:-1, 1:-1] = keep_off
        self._may_step, self._dry = list(map(pack, may_step)), pack(~is_shut)
        self._waves: list[int] = []  # The squares that each step reached. A 0 comes before each flood's.

    def flood(self, sources: SquareSet, *, is_start: bool) -> SquareSet:
        """What it newly reaches from these. It may start on a square that is shut."""
        wave = sources.within(self._rimmed).bits & (-1 if is_start else self._dry)
        at_first, dry, row = self._dry | wave, self._dry & ~wave, self._rimmed.columns
        north, east, south, west, north_east, south_east, south_west, north_west = self._may_step
        self._waves.append(0)
        while wave:
            self._waves.append(wave)
            eastward = wave & east | (wave & north_east) >> row | (wave & south_east) << row
            westward = wave & west | (wave & north_west) >> row | (wave & south_west) << row
            wave = dry & ((wave & north) >> row | (wave & south) << row | eastward << 1 | westward >> 1)
            dry ^= wave
        self._dry = dry
        return SquareSet(self._rimmed, at_first ^ dry)

    def way_back(self, square: Square) -> Iterator[Square]:
        """Each square that led to this one, as far as a source."""
        (left, top), columns = self._rimmed.corner, self._rimmed.columns
        place = (square.y - top) * columns + square.x - left
        steps = [(dy * columns + dx, may) for (dx, dy), may in zip(STEPS, self._may_step, strict=True)]
        number = next(number for number, wave in enumerate(self._waves) if wave >> place & 1)
        for wave in takewhile(bool, reversed(self._waves[:number])):
            place = next(at for shift, may in steps if (at := place - shift) >= 0 and wave & may & 1 << at)
            yield Square(left + place % columns, top + place // columns)
