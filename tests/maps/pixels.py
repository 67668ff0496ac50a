"""Reads a finished picture, knowing nothing of how it was laid out."""

import numpy as np

from bot.maps import palette
from tests.maps.scenes import decode


def middle_of(mask):
    """The (x, y) of the middle of the box round the true pixels."""
    found = np.argwhere(mask)[:, ::-1]
    return (found.min(axis=0) + found.max(axis=0) + 1) / 2


class Plan:
    """The squares of a map, which are the one large block with none of the page's colour round it."""

    def __init__(self, picture, area):
        page = decode(picture.data)
        drawn = page != palette.PAGE
        rows = np.flatnonzero(drawn.mean(axis=1) > 0.85)
        columns = np.flatnonzero(drawn[rows[0] : rows[0] + 400].mean(axis=0) > 0.95)
        self.area, self.side = area, len(columns) // area.columns
        self.pixels = page[rows[0] : rows[0] + area.rows * self.side, columns[0] : columns[-1] + 1]
        self.above = page[: rows[0], columns[0] :]

    def square_of(self, mask):
        x, y = middle_of(mask) // self.side
        return self.area.left + x, self.area.top + y

    def under(self, x, y):
        left, top = (x - self.area.left) * self.side, (y - self.area.top) * self.side
        return self.pixels[top : top + self.side, left : left + self.side]
