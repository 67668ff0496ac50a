"""A walk with no climb, jump or swim in it, however far round it must go.

The map is flooded a tile at a time, nearest the goal first. A tile's squares are the bits of one integer, so
that the whole edge of the flood takes a step with one shift.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, pairwise
from math import dist, inf
from typing import NamedTuple

import numpy as np

from bot.rules.model.grid import Area, Square, line
from bot.rules.movement.step_costs import WALKS
from bot.rules.movement.step_grids import STEPS, Grid, StepMap, blocks_under, tile_of

MOST_BLOCKS = 130  # Of terrain, that one search may read: all of a map a mile across.
_DOUBT = 3  # Tiles that bring it no nearer, before it asks whether the goal can be walked to at all.
_PATIENCE = 8  # Tiles to try for a nearer square, beside a goal that cannot.
_BESIDE_SQUARES = 150
_TRAIL_REACH = 10  # Squares: enough to take in the seams that it runs along.
_NEW_BLOCK_TOLL = 50  # In squares. Terrain that has been made is tried before more is.
_OFF_TRAIL_TOLL = 1_000  # Between two places on a berg's trail, all of that is tried first.

type KeepOff = Callable[[Area], Grid]  # Marks the squares of a tile that must not be used.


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
    xs: Grid
    ys: Grid
    to_go: float
    toll: float


class Inlet(NamedTuple):
    """Squares at which the flood may come into a tile. Each array has a row of x, and one of y."""

    tile: Area
    squares: Grid
    from_tile: Area
    from_squares: Grid  # The one that leads to each.
    toll: float  # In squares. It makes the inlet wait longer.


class Flood:
    """Every square that can be walked to from the start, as far as it has spread."""

    def __init__(self, steps: StepMap, start: Square, goal: Square, keep_off: KeepOff | None = None) -> None:
        self._steps, self._start, self._goal, self._keep_off = steps, start, goal, keep_off
        self._bounds, self._tiles = steps.mover.chart.bounds, dict[Area, _Bits]()
        self._inlets: list[tuple[float, int, Inlet]] = []
        self._used = defaultdict[Area, list[Inlet]](list)
        self._from_goal: Flood | None = None
        self._tickets, self._stuck = count(), 0
        trail = _blocks_along(steps.mover.site.trail)
        self._trail = trail if blocks_under(Area.at(start)) | blocks_under(Area.at(goal)) <= trail else None
        self._nearest, self.to_go = start, inf
        first, source = tile_of(*start, self._bounds), np.array([start]).T
        self.let_in(Inlet(first, source, first, source, 0))

    @property
    def next_rank(self) -> float:
        return self._inlets[0][0] if self._inlets else inf

    def let_in(self, inlet: Inlet) -> None:
        new = blocks_under(inlet.tile) - self._steps.blocks
        rank = inlet.toll + _NEW_BLOCK_TOLL * len(new) + float(self._to_goal(*inlet.squares).min())
        rank += _OFF_TRAIL_TOLL * bool(self._trail and new - self._trail)
        heappush(self._inlets, (rank, next(self._tickets), inlet))

    def spread(self, most_blocks: float = inf) -> Patch | None:
        """Through the most promising inlet. None if it was flooded already, or needs too much terrain."""
        inlet = heappop(self._inlets)[-1]
        tile, toll = inlet.tile, inlet.toll
        if len(self._steps.blocks) >= most_blocks and blocks_under(tile) - self._steps.blocks:
            return None
        xs, ys = self._bits(tile).flood(*inlet.squares, is_start=self.to_go == inf)
        if not xs.size:
            return None
        self._used[tile].append(inlet)
        is_rim = (xs < tile.left) | (xs >= tile.right) | (ys < tile.top) | (ys >= tile.bottom)
        self._leave(tile, np.stack([xs[is_rim], ys[is_rim]]), toll)
        if is_rim.all():
            return None
        xs, ys = xs[~is_rim], ys[~is_rim]
        to_go = self._to_goal(xs, ys)
        best = to_go.argmin()
        self._stuck += 1
        if to_go[best] < self.to_go:
            self._nearest, self.to_go, self._stuck = Square(int(xs[best]), int(ys[best])), to_go[best], 0
        return Patch(tile, xs, ys, to_go[best], toll)

    def is_hopeless(self) -> bool:
        """If the goal is walled in, a flood from it soon runs dry, which saves flooding all the rest."""
        if not self._inlets or self._stuck < _DOUBT or self.to_go > _BESIDE_SQUARES:
            return not self._inlets
        return self.is_goal_cut_off() and self._stuck > _PATIENCE

    def is_goal_cut_off(self) -> bool:
        """Each time that it is asked, the flood from the goal spreads once more."""
        back = self._from_goal = self._from_goal or Flood(
            self._steps, self._goal, self._start, self._keep_off
        )
        if back._inlets and not self._is_goal_shut():
            back.spread()
            return False
        return back.to_go >= 2  # The start may be a square that can only be left.

    def route(self) -> list[Square]:
        """To the nearest square so far."""
        route, at, tile = [self._nearest], self._nearest, tile_of(*self._nearest, self._bounds)
        while at != self._start:
            tile, at = (tile, before) if (before := self._bits(tile).before(at)) else self._way_in(tile, at)
            if at != route[-1]:
                route.append(at)
        return route[-2::-1]

    def _way_in(self, tile: Area, source: Square) -> tuple[Area, Square]:
        """By the first inlet that had it, since it was flooded for any later one."""
        matches = ((inlet, np.equal(inlet.squares.T, source).all(axis=1)) for inlet in self._used[tile])
        inlet, is_source = next(match for match in matches if match[1].any())
        return inlet.from_tile, Square(*inlet.from_squares[:, is_source.argmax()].tolist())

    def _to_goal(self, xs: Grid, ys: Grid) -> Grid:
        squares: Grid = np.sqrt((xs - self._goal.x) ** 2 + (ys - self._goal.y) ** 2)
        return squares

    def _bits(self, tile: Area) -> _Bits:
        if tile not in self._tiles:
            keep_off = self._keep_off(tile) if self._keep_off else False
            self._tiles[tile] = _Bits(tile, self._steps.over(tile).ways, keep_off)
        return self._tiles[tile]

    def _is_goal_shut(self) -> bool:
        """Whether no step may enter it, although one could leave."""
        goal, tile = self._goal, tile_of(*self._goal, self._bounds)
        is_kept_off = self._keep_off and self._keep_off(tile)[goal.y - tile.top, goal.x - tile.left]
        return bool(is_kept_off or self._steps.mover.footprint(goal).blocked)

    def _leave(self, tile: Area, rim: Grid, toll: float) -> None:
        """Each side and each corner of the rim lies in one tile."""
        xs, ys = rim
        sides = 3 * np.digitize(ys, (tile.top, tile.bottom)) + np.digitize(xs, (tile.left, tile.right))
        for side in dict.fromkeys(sides.tolist()):
            squares = rim[:, sides == side]
            x, y = squares[:, 0].tolist()
            self.let_in(Inlet(tile_of(x, y, self._bounds), squares, tile, squares, toll))


@lru_cache(maxsize=16)
def _blocks_along(corners: tuple[Square, ...]) -> frozenset[tuple[int, int]]:
    squares = [at for start, end in pairwise(corners) for at in [start, *line(start, end)][::4]]
    return frozenset().union(*(blocks_under(Area.at(at).grown(_TRAIL_REACH)) for at in squares))


class _Bits:
    """One tile's squares, and a rim through which the flood leaves for the next tiles."""

    def __init__(self, tile: Area, ways: Grid, keep_off: Grid | bool) -> None:
        self._rimmed = tile.grown(1)
        self._shifts = [dy * self._rimmed.columns + dx for dx, dy in STEPS]
        may_step = np.zeros((len(STEPS), tile.rows + 2, tile.columns + 2), bool)
        may_step[:, 1:-1, 1:-1] = (ways >= min(WALKS).value) & (ways <= max(WALKS).value)
        is_shut = np.zeros(may_step.shape[1:], bool)
        is_shut[1:-1, 1:-1] = keep_off
        self._may_step, self._dry = list(map(_pack, may_step)), _pack(~is_shut)
        self._entered = [0] * len(STEPS)  # For each direction, the squares that such a step reached first.

    def flood(self, xs: Grid, ys: Grid, *, is_start: bool) -> tuple[Grid, Grid]:
        """The x and y of each square that it newly reaches from these. It may start on one that is shut."""
        is_source = np.zeros((self._rimmed.rows, self._rimmed.columns), bool)
        is_source[ys - self._rimmed.top, xs - self._rimmed.left] = True
        edge = _pack(is_source) if is_start else _pack(is_source) & self._dry
        at_first, dry = self._dry | edge, self._dry & ~edge
        while edge:
            was_dry = dry
            for heading, shift in enumerate(self._shifts):
                stepping = edge & self._may_step[heading]
                if reached := dry & (stepping << shift if shift > 0 else stepping >> -shift):
                    dry ^= reached
                    self._entered[heading] |= reached
            edge = was_dry ^ dry
        self._dry = dry
        rows, columns = np.divmod(_unpack(at_first ^ dry), self._rimmed.columns)
        return columns + self._rimmed.left, rows + self._rimmed.top

    def before(self, square: Square) -> Square | None:
        """None for a source."""
        left, top, right, _ = self._rimmed
        bit = 1 << (square.y - top) * (right - left) + square.x - left
        for (dx, dy), entered in zip(STEPS, self._entered, strict=True):
            if entered & bit:
                return Square(square.x - dx, square.y - dy)
        return None


def _pack(mask: Grid) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def _unpack(bits: int) -> Grid:
    """The place of each bit that is set."""
    octets = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), np.uint8)
    return np.flatnonzero(np.unpackbits(octets, bitorder="little").view(bool))
