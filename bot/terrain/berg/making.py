"""A berg from its figures: its landing, its summit, its relief and its atlas."""

from functools import cached_property

import numpy as np
from msgspec.structs import replace

from bot.rules.book.iceberg import Figures
from bot.rules.model.cells import Cells
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import RELIEF_SIDE, Berg
from bot.rules.world.atlas import Atlas
from bot.terrain.berg.blocks import Block
from bot.terrain.berg.outline import Outline
from bot.terrain.berg.plan import Plan
from bot.terrain.berg.terraces import Contours
from bot.terrain.chunks import BLOCK_SIDE, is_small, start_atlas
from bot.terrain.dice import MapDice
from bot.terrain.noise import axes

MARGIN = 24  # Squares round a block from which a gully can reach into it.
_GENTLE_CLIMB = 3  # Feet a square, up to which that is enough.


def make_berg(seed: int, figures: Figures) -> tuple[Berg, Atlas]:
    contours = Contours(seed, Outline(seed, figures.across))
    bounds = contours.outline.bounds
    berg = Berg(
        columns=bounds.columns,
        rows=bounds.rows,
        landing=_find_landing(seed, contours.outline),
        kind=figures.kind,
        across=figures.across,
        height=figures.height,
        depth=figures.depth,
        summit=_choose_summit(contours, figures),
        relief=b"",
    )
    maker = BergMaker(seed, berg)
    maker.plan.contours = contours
    berg = replace(berg, relief=maker.draw_relief(), trail=maker.plan.trail.corners)
    return berg, start_atlas(maker.draw, bounds)


class BergMaker:
    """Draws a large berg a block at a time, and a small one whole."""

    def __init__(self, seed: int, berg: Berg) -> None:
        self.berg, self.plan = berg, Plan(seed, berg)

    @cached_property
    def _whole(self) -> Cells:
        return Block(self.plan, self.berg.bounds, 0).draw()

    def draw(self, block: Area) -> Cells:
        if is_small(self.berg.bounds):
            return self._whole
        return Block(self.plan, block, self._margin).draw()

    @cached_property
    def _margin(self) -> int:
        """The faster the ground climbs, the deeper its gullies and the further they reach."""
        climb = self.berg.height / max(self.plan.contours.near(self.berg.summit), 1)
        return min(round(MARGIN * max(climb / _GENTLE_CLIMB, 1)), BLOCK_SIDE)

    def draw_relief(self) -> bytes:
        """A small berg's comes from its squares, and a large one's from the contours of its terraces."""
        contours = self.plan.contours
        rise = np.minimum(contours.sample / contours.near(self.berg.summit), 1)
        if is_small(self.berg.bounds):
            samples = np.ix_(contours.ys.astype(int), contours.xs.astype(int))
            rise = self._whole["elevation"][samples] / self.berg.height
        return np.where(contours.inland > 0, 1 + np.floor(254 * rise), 0).astype(np.uint8).tobytes()


def _choose_summit(contours: Contours, figures: Figures) -> Square:
    """The highest point of the contours. The steeper the berg, the nearer to the middle it must be."""
    inland = contours.inland
    central = inland >= inland.max() * min(0.55 + figures.height / figures.across, 0.97)
    row, column = divmod(int(np.where(central, contours.sample, -1).argmax()), RELIEF_SIDE)
    return Square(int(contours.xs[column]), int(contours.ys[row]))


def _find_landing(seed: int, outline: Outline) -> Square:
    """Of a few neighbouring squares on the west coast, the one with most land about it."""
    middle = int(outline.bounds.rows / 2 + outline.span * MapDice(seed, "landing").between(-0.15, 0.15))
    if outline.span > 4 * BLOCK_SIDE:
        middle += BLOCK_SIDE // 2 - middle % BLOCK_SIDE  # So that the first view needs few blocks.
    land = outline.measure_inland(*axes(Area(0, middle - 3, outline.bounds.columns, middle + 4))) > 0
    coast = [(int(land[row].argmax()), row) for row in range(1, 6) if land[row].any()]
    x, row = max(coast, key=lambda at: land[at[1] - 1 : at[1] + 2, at[0] - 1 : at[0] + 2].sum())
    return Square(x, middle - 3 + row)
