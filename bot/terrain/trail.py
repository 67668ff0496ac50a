"""The sure way up: a winding strip from the landing to the summit that no wall or crevasse may cross."""

from itertools import pairwise

import numpy as np

from bot.rules.model.grid import Area
from bot.rules.model.sites import Berg
from bot.terrain.dice import MapDice
from bot.terrain.masks import spread
from bot.terrain.noise import Mask
from bot.terrain.outline import Outline


class Trail:
    def __init__(self, seed: int, berg: Berg, outline: Outline) -> None:
        dice = MapDice(seed, "trail")
        landing, centre, summit = np.array([berg.landing, outline.centre, berg.summit], float)
        bend = centre + [outline.span * dice.between(-0.15, 0.15) for _ in "xy"]
        legs = pairwise([landing, (landing + centre) / 2, bend, summit])
        points = [np.linspace(start, end, int(abs(end - start).sum()) + 2) for start, end in legs]
        self._xs, self._ys = np.rint(np.concatenate(points)).astype(int).T

    def over(self, area: Area) -> Mask:
        """It is about three squares wide."""
        xs, ys = self._xs - area.left, self._ys - area.top
        inside = (xs >= 0) & (xs < area.columns) & (ys >= 0) & (ys < area.rows)
        line = np.zeros((area.rows, area.columns), bool)
        line[ys[inside], xs[inside]] = True
        return spread(line, corners=False)
