"""What all the blocks of a berg share, so that they agree at their borders."""

from functools import cached_property
from itertools import product

import numpy as np

from bot.rules.book.iceberg import SHARES
from bot.rules.model.cells import mask_of
from bot.rules.model.grid import SQUARE_FEET, Area, Square
from bot.rules.model.sites import Berg
from bot.rules.model.terrain import Terrain
from bot.rules.world.relief import POOLED_FEATURES
from bot.terrain.berg.crevasses import USUAL_SQUARES, Crevasse, Room, place_crevasses
from bot.terrain.berg.outline import Outline
from bot.terrain.berg.summit import Trail, roll_crown
from bot.terrain.berg.terraces import Contours, Stairs, fit_stairs
from bot.terrain.chunks import BLOCK_SIDE, is_small
from bot.terrain.dice import MapDice
from bot.terrain.noise import Mask

# Open crevasses are placed in plots that lie across the blocks, so that they cross the chunks' borders.
PLOT_SIDE, PLOT_OFFSET = 128, 80
_REPEAT = 3 * PLOT_SIDE  # Squares between plots that may be alike: more than any map shows.
FIRST_FEATURE = POOLED_FEATURES.start - len(POOLED_FEATURES)
FEATURES_PER_BLOCK = 8_192


class Plan:
    """Each part is worked out when it is first needed."""

    def __init__(self, seed: int, berg: Berg) -> None:
        self.seed, self.berg = seed, berg
        self._plots: dict[Area, list[Crevasse]] = {}
        self._layouts: dict[tuple[bool, Area], list[Crevasse]] = {}

    @cached_property
    def contours(self) -> Contours:
        return Contours(self.seed, Outline(self.seed, self.berg.across))

    @cached_property
    def trail(self) -> Trail:
        return Trail(self.seed, self.berg, self.contours.outline)

    @cached_property
    def stairs(self) -> Stairs:
        return fit_stairs(self.seed, self.berg, self.contours)

    def find_open_crevasses(self, area: Area, reach: int) -> dict[int, Crevasse]:
        """Those within `reach` squares of the area, in the plots that touch it, by their feature numbers."""
        plots = [self.berg.bounds]
        if not is_small(self.berg.bounds):
            lefts, tops = (
                range(start - (start - PLOT_OFFSET) % PLOT_SIDE, stop, PLOT_SIDE)
                for start, stop in zip(area[:2], area[2:], strict=True)
            )
            plots = [Area.at(Square(*corner), PLOT_SIDE) for corner in product(lefts, tops)]
        near = area.grown(reach)
        return {
            first_feature(plot) + number: crevasse.moved(*plot.corner)
            for plot in plots
            for number, crevasse in enumerate(self._lay_out(plot))
            if crevasse.box.moved(*plot.corner).overlaps(near)
        }

    def _lay_out(self, plot: Area) -> list[Crevasse]:
        """From the plot's corner. On clear ground, plots too far apart to be seen together share a layout."""
        if plot not in self._plots:
            land, reserved = self.contours.outline.find_land(plot), self.find_reserved(plot)
            is_clear = bool(np.all(land & ~reserved))
            like = Area.at(Square(plot.left % _REPEAT, plot.top % _REPEAT), PLOT_SIDE) if is_clear else plot
            if (is_clear, like) not in self._layouts:
                room = Room(plot.moved(-plot.left, -plot.top), land, reserved, np.zeros_like(land))
                quota = self.count_share(Terrain.CREVASSE, land) * (1 - self.hidden_part)
                dice = MapDice(self.seed, "crevasses", *like)
                self._layouts[is_clear, like] = place_crevasses(dice, room, quota)
            self._plots[plot] = self._layouts[is_clear, like]
        return self._plots[plot]

    def find_reserved(self, area: Area) -> Mask:
        """The trail, and the ground round the landing and the summit."""
        crown = roll_crown(self.seed, self.berg)
        summit = Area.at(self.berg.summit).grown(crown.reach + 1 if crown else 1)
        return (
            self.trail.over(area) | mask_of(summit, area) | mask_of(Area.at(self.berg.landing).grown(1), area)
        )

    def count_share(self, terrain: Terrain, land: Mask) -> float:
        return int(np.count_nonzero(land)) * SHARES[self.berg.kind][terrain] / 100

    @cached_property
    def hidden_part(self) -> float:
        """The part of the crevasses to hide: a third, rounded by chance to a whole number of them."""
        squares = (self.berg.across / SQUARE_FEET) ** 2 * 0.55
        count = max(round(squares * SHARES[self.berg.kind][Terrain.CREVASSE] / 100 / USUAL_SQUARES), 1)
        return (count + MapDice(self.seed, "hidden part").below(3)) // 3 / count


def first_feature(area: Area) -> int:
    """Each block or plot has a range of numbers to itself. The first range is the cliffs'."""
    return (
        FIRST_FEATURE
        + ((area.top // BLOCK_SIDE + 1) * 128 + area.left // BLOCK_SIDE + 2) * FEATURES_PER_BLOCK
    )
