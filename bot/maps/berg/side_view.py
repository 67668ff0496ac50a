"""A berg from the side: the little that shows, and the mass beneath it."""

from typing import NamedTuple
from zlib import crc32

import numpy as np
from PIL import ImageDraw

from bot.maps import palette
from bot.maps.berg.overview import read_relief
from bot.maps.drawing.canvas import fill, pen_on
from bot.maps.drawing.lettering import write, write_from
from bot.maps.legend import TEXT_SIZE
from bot.maps.palette import Pixels
from bot.rules.model.sites import Berg
from bot.terrain.noise import Field

_FACETS = 10  # Across the berg.
_SKY = 84  # Pixels above the summit, where the width is written.
_SEABED = 24
_SCALE_BAR = 156  # Pixels at the right, for the height and the depth.
_SUNLIT = (*palette.STEEP, *palette.GRADUAL[-2:], palette.WHITE)


class _Outline(NamedTuple):
    """Where the berg lies in the picture, in pixels."""

    middle: int
    reach: int  # Half its width at the waterline.
    waterline: int
    height: int
    depth: int


def draw_side_view(berg: Berg, width: int, height: int) -> Pixels:
    shape = _fit(berg, width, height)
    pixels = fill(width, height, palette.PAGE)
    _paint_bands(pixels[: shape.waterline], palette.SKY)
    _paint_bands(pixels[shape.waterline :], palette.DEEPS)
    chance = np.random.default_rng(crc32(berg.relief))
    with pen_on(pixels) as pen:
        _draw_keel(pen, shape, chance)
        _draw_peaks(pen, shape, _read_skyline(berg), chance)
        pen.line((0, shape.waterline, width, shape.waterline), palette.FROST, 2)
        _draw_scale_bars(pen, shape, width - _SCALE_BAR)
    _write_figures(pixels, berg, shape, width - _SCALE_BAR + 12)
    return pixels


def _fit(berg: Berg, width: int, height: int) -> _Outline:
    """Keep the berg to scale, unless it is so narrow or so flat that it would hardly show."""
    room, widest = height - _SKY - _SEABED, (width - _SCALE_BAR) * 5 // 14
    scale = min(room / (berg.height + berg.depth), 2 * widest / berg.across)
    tall = max(round((berg.height + berg.depth) * scale), room * 3 // 5)
    above = min(max(tall * berg.height // (berg.height + berg.depth), 36), tall - 48)
    reach = max(round(berg.across * scale / 2), widest * 3 // 5)
    return _Outline((width - _SCALE_BAR) // 2, reach, _SKY + (room - tall) // 3 + above, above, tall - above)


def _paint_bands(pixels: Pixels, colours: range) -> None:
    pixels[:] = (colours[0] + np.arange(len(pixels)) * len(colours) // len(pixels))[:, None]


def _read_skyline(berg: Berg) -> Field:
    """Heights from 0 to 1 at each edge of a facet, as seen from the south."""
    skyline = np.trim_zeros(read_relief(berg).max(axis=0) + 0.0)
    samples = np.interp(
        np.linspace(0, len(skyline) + 1, _FACETS + 1), range(len(skyline) + 2), [0, *skyline, 0]
    )
    heights: Field = samples / max(samples.max(), 1)
    return heights


def _draw_peaks(
    pen: ImageDraw.ImageDraw, shape: _Outline, skyline: Field, chance: np.random.Generator
) -> None:
    crags = skyline * np.where(skyline < 1, chance.uniform(0.65, 1, len(skyline)), 1)
    parts = np.array([np.ones(len(crags)), chance.uniform(0.3, 0.65, len(crags)), np.zeros(len(crags))])
    across = np.linspace(-1, 1, _FACETS + 1) + np.pad(
        chance.uniform(-0.08, 0.08, (3, _FACETS - 1)), ((0,), (1,))
    )
    mesh = np.dstack([shape.middle + across * shape.reach, shape.waterline - parts * crags * shape.height])
    _draw_facets(pen, mesh, 0.62 - 0.5 * across, _SUNLIT, chance)
    pen.line(mesh[0].ravel().tolist(), palette.CRACK, 2)


def _draw_keel(pen: ImageDraw.ImageDraw, shape: _Outline, chance: np.random.Generator) -> None:
    girth = np.array([1, 1.17, 1.14, 1.02, 0.92, 0.74, 0.5, 0.16])[:, None]
    jitter = chance.uniform(-1, 1, (2, len(girth), _FACETS // 2 + 2))
    jitter[:, 0] = jitter[1, -1] = 0
    across = (np.linspace(-1, 1, jitter.shape[2]) + 0.09 * jitter[0]) * girth
    down = np.linspace(0, 1, len(girth))[:, None] + 0.05 * jitter[1]
    mesh = np.dstack([shape.middle + across * shape.reach, shape.waterline + down * shape.depth])
    _draw_facets(pen, mesh, 0.85 - 0.55 * down - 0.2 * across, tuple(palette.KEEL), chance)


def _draw_facets(
    pen: ImageDraw.ImageDraw, mesh: Field, light: Field, shades: tuple[int, ...], chance: np.random.Generator
) -> None:
    """Cut each cell of a mesh of points into two triangles, each catching the light a little differently."""
    glints = light[..., None] + chance.uniform(-0.2, 0.2, (*light.shape, 2))
    colours, points = np.take(shades, (glints * len(shades)).astype(int), mode="clip").tolist(), mesh.tolist()
    for row, column in np.ndindex(len(mesh) - 1, mesh.shape[1] - 1):
        (a, b), (d, c) = (line[column : column + 2] for line in points[row : row + 2])
        halves = (a + b + c, a + c + d) if (row + column) % 2 else (a + b + d, b + c + d)
        for half, colour in zip(halves, colours[row][column], strict=True):
            pen.polygon(half, colour)


def _draw_scale_bars(pen: ImageDraw.ImageDraw, shape: _Outline, x: int) -> None:
    summit, keel = shape.waterline - shape.height, shape.waterline + shape.depth
    left, right, y = shape.middle - shape.reach, shape.middle + shape.reach, summit - 18
    pen.line((left, y + 8, left, y, right, y, right, y + 8), palette.INK, 2)
    pen.line((x - 8, summit, x, summit, x, shape.waterline), palette.INK, 2)
    pen.line((x - 8, keel, x, keel, x, shape.waterline), palette.WHITE, 2)


def _write_figures(pixels: Pixels, berg: Berg, shape: _Outline, x: int) -> None:
    summit = shape.waterline - shape.height
    write(pixels, f"{berg.across:,} ft across", TEXT_SIZE - 3, palette.INK, (shape.middle, summit - 42))
    for feet, word, ink, y in (
        (berg.height, "above", palette.INK, shape.waterline - max(shape.height // 2, 34)),
        (berg.depth, "below", palette.WHITE, shape.waterline + max(shape.depth // 2, 34)),
    ):
        write_from(pixels, f"{feet:,} ft", TEXT_SIZE - 3, ink, (x, y - 16))
        write_from(pixels, word, TEXT_SIZE - 3, ink, (x, y + 16))
