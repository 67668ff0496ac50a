"""Pools of meltwater, in the lowest and flattest places that have room for them."""

from bot.rules.model.terrain import Terrain
from bot.terrain.bits import Bits, list_bits
from bot.terrain.luck import Luck
from bot.terrain.plot import Plot

CHOICES = 20
PATIENCE = 6  # Pools that find no place before the plot is taken to be full.


def add_pools(plot: Plot) -> None:
    luck, lack, misses = plot.luck("pools"), plot.lack(Terrain.POOL), 0
    inland = ~plot.grid.surround(plot.grid.surround(~plot.land))
    while lack > 1 and misses < PATIENCE:
        across = luck.roll(1, 6)
        shape = _roll_shape(luck, across, plot.grid.columns)
        fits = len(shape) < 1.5 * lack + 1 and _find_fits(shape, plot.find_room() & inland)
        if not fits:
            misses += 1
            continue
        # The best of a few places, not of all, or the pools would crowd like frogspawn.
        corners = list_bits(fits)
        stride = len(corners) // CHOICES + 1
        corners = corners[luck.below(stride) :: stride]
        corner = int(corners[plot.dampness[corners + across // 2 * (plot.grid.columns + 1)].argmax()])
        _fill(plot, sum(1 << square for square in shape) << corner, luck.roll(1, 5))
        lack -= len(shape)


def _roll_shape(luck: Luck, across: int, columns: int) -> list[int]:
    """A lopsided disc, as its squares' distances in bits from the corner of its box."""
    middle = (across - 1) / 2
    lean, radius = luck.between(-0.6, 0.6), across / 2 + luck.between(-0.15, 0.1)
    return [
        y * columns + x
        for y in range(across)
        for x in range(across)
        if (east := x - middle) * east + (south := y - middle) * south + lean * east * south
        <= radius * radius
    ]


def _find_fits(shape: list[int], room: Bits) -> Bits:
    fits = -1
    for square in shape:
        fits &= room >> square
    return fits


def _fill(plot: Plot, pool: Bits, depth: int) -> None:
    """Water lies level, and no higher than the lowest point of its bank."""
    level = int(plot.elevation[list_bits(plot.grid.surround(pool))].min())
    plot.add_feature(pool, Terrain.POOL, drop=depth, elevation=level)
