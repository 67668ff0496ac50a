"""The light on the ice: a value for each square, smoothed into bands of colour."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bot.maps import palette
from bot.maps.palette import Pixels
from bot.rules.model.grid import Area
from bot.terrain.noise import Field, Mask

_STEPS = 64  # Between one band and the next, while blending.
# Half-squares of each shade, along a row. Straight bands read as light; blotches would read as thin ice.
_SHEEN = np.array([*palette.ICE] * 2, np.uint8).repeat([19, 6, 1, 1])


def polish_ice(area: Area, side: int) -> Pixels:
    """The sheen on lake ice. It follows from the coordinates alone, and so says nothing of thickness."""
    height, width = (area.rows - 1) * side, (area.columns - 1) * side
    along = np.arange(height + width - 1) + (area.left + area.top) * side
    return sliding_window_view(_SHEEN.take(2 * along // side, mode="wrap"), width).copy()


def shade_slopes(elevation: Field, steep: Mask, area: Area, side: int) -> Pixels:
    shades = _band(light_relief(elevation), palette.GRADUAL, side)
    shades += _band(steep.astype(float), range(2), side) * np.uint8(palette.STEEPER)
    return _double(shades, area, side)


def light_relief(elevation: Field) -> Field:
    """From 0 in shadow to 1 in a sun to the north-west, whether the berg is a slab or a spire."""
    south, east = find_uphill(soften(soften(elevation)))
    usual = np.hypot(south, east)[elevation > 0].sum() / max(int(np.count_nonzero(elevation)), 1)
    light: Field = 0.55 + 0.5 * np.tanh((south + east) / (1.6 * usual + 0.1))
    return light


def find_uphill(elevation: Field) -> tuple[Field, Field]:
    """How fast the ground rises to the south, and to the east."""
    south, east = np.gradient(elevation)
    return np.asarray(south), np.asarray(east)


def soften(field: Field) -> Field:
    for _ in range(2):
        edged = np.concatenate([field[:1], field, field[-1:]])
        field = (edged[:-2] + 2 * field + edged[2:]).T / 4
    return field


def _band(values: Field, colours: range, side: int) -> Pixels:
    """Blend values from 0 to 1 into bands of colour. They are soft, so half size does, and is quicker."""
    levels = (values.clip(0, 0.999) * len(colours) * _STEPS).astype(np.int16)
    smooth = _stretch(_stretch(levels.T, side).T.copy(), side)
    smooth //= _STEPS
    return smooth.astype(np.uint8) + np.uint8(colours[0])


def _stretch(rows: NDArray[np.int16], side: int) -> NDArray[np.int16]:
    """Blend from each row to the next, for every second pixel. Small integers keep it quick."""
    before, past = np.divmod(np.arange(0, (len(rows) - 1) * side, 2, dtype=np.int16), side)
    stretched: NDArray[np.int16] = np.diff(rows, axis=0)[before]
    stretched *= past[:, None]
    stretched //= side
    stretched += rows[before]
    return stretched


def _double(half: Pixels, area: Area, side: int) -> Pixels:
    wide: Pixels = (half * np.uint16(0x0101)).view(np.uint8)[:, : (area.columns - 1) * side]
    return wide.repeat(2, axis=0)[: (area.rows - 1) * side]
