"""Cliffs: bands that follow a contour across the steepest ground, and hang from it downhill."""

from collections.abc import Iterator

from bot.rules.book.iceberg import cliff_squares
from bot.rules.model.terrain import Terrain
from bot.terrain.bits import Bits
from bot.terrain.plot import Plot

SHORTEST = 6  # Squares of brink, unless the plot wants less.
PATIENCE = 8  # Cliffs that find no place before the plot is taken to be full.


def add_cliffs(plot: Plot) -> None:
    luck, lack, misses = plot.luck("cliffs"), plot.lack(Terrain.CLIFF), 0
    steps = plot.rank_steps(plot.find_room())
    # A place that is too cramped for one depth stays so, but may still suit a shallower cliff.
    untried = {depth: iter(steps) for depth in (1, 2, 4)}
    while lack >= 2 and misses < PATIENCE:
        drop = min(luck.roll(1, 10) * 10, plot.berg.height)
        depth = cliff_squares(drop)
        length = min(round(lack / depth) - depth + 1, luck.roll(3, 16))
        added = _place(plot, untried[depth], drop, length) if length >= depth else 0
        lack, misses = lack - added, 0 if added else misses + 1


def _place(plot: Plot, steps: Iterator[int], drop: int, length: int) -> int:
    """Hang a cliff from the first of the steps that has room for it, and count its squares."""
    depth, room = cliff_squares(drop), plot.find_room()
    hopeful = room & ~_deepen(plot, ~room, -1, max(depth - 1, 1))
    for start in steps:
        if not hopeful & 1 << start:
            continue
        high = plot.find_higher(start)
        cramped = _deepen(plot, ~(room | high), ~high, depth)
        brink = plot.grid.flood(1 << start, plot.grid.surround(high) & ~(high | cramped), length)
        if brink.bit_count() >= min(length, SHORTEST):
            band = _deepen(plot, brink, room & ~high, depth)
            plot.add_feature(band, Terrain.CLIFF, drop=drop, elevation=int(plot.elevation[start]) + 1)
            return band.bit_count()
        hopeful &= ~(brink or plot.grid.surround(1 << start))
    return 0


def _deepen(plot: Plot, line: Bits, within: Bits, depth: int) -> Bits:
    """Corners count at every second step, as they do in movement."""
    for step in range(1, depth):
        line = (plot.grid.spread(line) if step % 2 else plot.grid.surround(line)) & within
    return line
