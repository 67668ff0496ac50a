"""The summit and the way up: the peak, the cliff that rings half of all peaks, and the sure trail."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bot.rules.book.iceberg import cliff_squares
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import Berg, BergKind
from bot.rules.world.relief import LOWEST_CLIFF
from bot.terrain.berg.outline import Outline
from bot.terrain.dice import MapDice
from bot.terrain.masks import spread
from bot.terrain.noise import Feet, Mask, axes, distance


class Crown(NamedTuple):
    """An unbroken cliff round the summit. Its top is a few discs that overlap."""

    height: int
    radius: int
    centres: list[tuple[int, int]]  # From the summit.

    @property
    def reach(self) -> int:
        return self.radius + max(abs(offset) for centre in self.centres for offset in centre)


class Peak(NamedTuple):
    """The limits that the summit sets to the ground of an area."""

    lowest: Feet
    highest: Feet
    crown: Mask


def roll_crown(seed: int, berg: Berg) -> Crown | None:
    """Half of all summits have a crown, except on growlers. A small berg has no room for a tall one."""
    dice = MapDice(seed, "crown")
    if berg.kind is BergKind.GROWLER or berg.height <= LOWEST_CLIFF or dice.below(2):
        return None
    tallest = 20 if berg.across < 200 else 60 if berg.across < 400 else 100
    height = 10 * dice.roll(1, max(min(tallest, berg.height // 2) // 10, 1))
    radius = cliff_squares(height) + (berg.across >= 250)
    stray = min(berg.across // 150, radius + 1)
    lobes = [(dice.below(2 * stray + 1) - stray, dice.below(2 * stray + 1) - stray) for _ in range(3)]
    return Crown(height, radius, [(0, 0), *lobes])


def shape_peak(seed: int, berg: Berg, area: Area) -> Peak:
    """The ground must rise to the summit, or to the foot of its crown, by steps that can be walked."""
    crown, slope = roll_crown(seed, berg), berg.steepest_step - 1
    height, radius, centres = crown or (0, 0, [(0, 0)])
    near = Area.at(berg.summit).grown(2 * berg.height // slope + 16).clipped(area)
    shape, window = (area.rows, area.columns), near.slices_in(area)
    peak = Peak(np.zeros(shape, np.int16), np.full(shape, berg.height, np.int16), np.zeros(shape, bool))
    if not (near.rows and near.columns):
        return peak
    xs, ys = axes(near)
    offsets = [(abs(xs - berg.summit.x - x), abs(ys - berg.summit.y - y)[:, None]) for x, y in centres]
    radial = np.min([distance(*offset) for offset in offsets], axis=0)
    steps = (radial - radius - 2 * bool(crown)) / 1.42  # A diagonal is one step.
    if 4 * berg.height > berg.across:  # A round cone would be too wide for the berg, and a pyramid is not.
        steps = np.min([np.maximum(*offset) for offset in offsets], axis=0) - radius - bool(crown)
    peak.lowest[window] = (berg.height - height - slope * steps.clip(0)).clip(0)
    if crown:
        # A crown is wider than a point, and on a small berg its slopes could bury the landing.
        from_landing = np.maximum(abs(xs - berg.landing.x), abs(ys - berg.landing.y)[:, None])
        peak.lowest[window] = np.minimum(peak.lowest[window], 1 + slope * from_landing)
        moat = berg.height - height + slope / 2 * (radial - radius - 2).clip(0)
        peak.highest[window], peak.crown[window] = moat.clip(max=berg.height), radial <= radius + 0.5
        peak.lowest[peak.crown] = berg.height
    return peak


class Trail:
    """A winding strip from the landing to the summit that no wall or crevasse may cross."""

    def __init__(self, seed: int, berg: Berg, outline: Outline) -> None:
        dice = MapDice(seed, "trail")
        landing, centre, summit = np.array([berg.landing, outline.centre, berg.summit], float)
        inland = (landing + centre) / 2
        # Over miles, a wide bend would only make a long walk longer.
        middle, stray = ((inland + summit) / 2, 0.02) if berg.kind is BergKind.SUPER else (centre, 0.15)
        bend = middle + [outline.span * dice.between(-stray, stray) for _ in "xy"]
        corners = [landing, inland, bend, summit]
        self.corners = tuple(Square(round(x), round(y)) for x, y in corners)
        legs = pairwise(corners)
        points = [np.linspace(start, end, int(abs(end - start).sum()) + 2) for start, end in legs]
        xs, ys = np.rint(np.concatenate(points)).astype(int).T
        self._xs, self._ys = np.sort(xs), ys[xs.argsort()]

    def over(self, area: Area) -> Mask:
        """The squares of an area that lie on the trail, which is about three squares wide."""
        line, between = np.zeros((area.rows, area.columns), bool), slice(*self._xs.searchsorted(area[::2]))
        xs, ys = self._xs[between] - area.left, self._ys[between] - area.top
        inside = (ys >= 0) & (ys < area.rows)
        line[ys[inside], xs[inside]] = True
        return spread(line, corners=False) if inside.any() else line
