"""Ice walls: runs of borders that follow a contour where the ground is steep."""

import numpy as np

from bot.rules.model.sites import BergKind
from bot.terrain.bits import Bits
from bot.terrain.plot import Plot

PER_CENT_OF_BORDERS = 2
SHORTEST = 4  # Borders.
HEIGHT_DICE = {BergKind.STANDARD: (1, 8), BergKind.SUPER: (2, 10)}


def add_walls(plot: Plot) -> None:
    if plot.berg.kind not in HEIGHT_DICE:
        return
    luck, untried = plot.luck("walls"), plot.find_room()
    built = np.count_nonzero(plot.cells["wall_east"]) + np.count_nonzero(plot.cells["wall_south"])
    lack = plot.quota(2 * PER_CENT_OF_BORDERS) - int(built)  # There are two borders to a square.
    for start in plot.rank_steps(untried)[::3]:
        if lack < SHORTEST / 2:
            return
        if not untried & 1 << start:
            continue
        foot, east, south = _trace_wall(plot, start, min(max(lack, SHORTEST), 3 + luck.roll(2, 8)))
        untried &= ~plot.grid.surround(foot)
        borders = east.bit_count() + south.bit_count()
        if borders >= SHORTEST and _is_one_run(plot, east, south) and plot.can_go_round(foot):
            _build(plot, east, south, min(luck.roll(*HEIGHT_DICE[plot.berg.kind]) * 10, plot.berg.height))
            plot.barriers |= foot
            lack -= borders
            untried &= plot.find_room()


def _trace_wall(plot: Plot, start: int, length: float) -> tuple[Bits, Bits, Bits]:
    """The squares at the wall's foot, and the squares that have it on their east and south borders."""
    grid, slopes = plot.grid, plot.find_slopes()
    high = plot.find_higher(start)
    brink = grid.surround(high) & slopes & ~grid.spread(high & ~slopes) & ~high
    foot = grid.flood(1 << start, brink, length)
    if not grid.spread(foot) & plot.land & ~foot & ~high:
        return foot, 0, 0  # Nobody could walk to it.
    east, south = (foot & high >> step | high & foot >> step for step in (1, grid.columns))
    return foot, east, south


def _is_one_run(plot: Plot, east: Bits, south: Bits) -> bool:
    """Each corner is named for the square to its north-west. One open run has a corner more than borders."""
    corners = east | east >> plot.grid.columns | south | south >> 1
    return corners.bit_count() == east.bit_count() + south.bit_count() + 1


def _build(plot: Plot, east: Bits, south: Bits, feet: int) -> None:
    plot.paint(east, wall_east=feet)
    plot.paint(south, wall_south=feet)
    plot.barriers |= east | east << 1 | south | south << plot.grid.columns
