"""A berg's elevation: terraces that follow the contours of a smooth field, with ramps and gullies between.

The edge of each terrace is a step of a rolled height, and the first edge is the coast. Where an edge is not
sheer, the ground above it is cut down until it can be walked.
"""

from typing import NamedTuple

import numpy as np

from bot.rules.book.iceberg import SHARES, cliff_squares
from bot.rules.model.cells import Terrain
from bot.rules.model.grid import Area
from bot.rules.model.sites import RELIEF_SIDE, Berg, BergKind
from bot.rules.world.relief import LOWEST_CLIFF
from bot.terrain.dice import MapDice
from bot.terrain.masks import mask_of, neighbour_pairs, spread
from bot.terrain.noise import Feet, Field, Mask, Noise, axes, distance
from bot.terrain.outline import Outline

TALLEST_CLIFF = 100
BEACH = 3  # Feet: the height of a slope beside the sea.
WIDEST_HILL = 18  # Squares. A wider berg has more hills, not wider ones.
COASTAL_RISE = 30  # Squares from the sea, beyond which the ground climbs more slowly.
MOST_SHEER = 0.9  # Of the terraces' edges. The rest is left to ramps and gullies.


class Contours:
    """The smooth field. It is 0 at the coast, and changes by about 1 from one square to the next."""

    def __init__(self, seed: int, outline: Outline) -> None:
        self.outline = outline
        self.hill = min(2.5 + outline.span / 8, WIDEST_HILL)
        self._hills = Noise(seed, "hills", self.hill, max(self.hill / 2, 2.5))
        self._uplands = Noise(seed, "uplands", outline.span / 6, outline.span / 24)
        middles = (np.arange(RELIEF_SIDE) + 0.5) / RELIEF_SIDE
        self.xs, self.ys = (np.floor(middles * side) for side in outline.bounds[2:])
        # The whole map in small, without the hills if they are too fine to show.
        self.inland = outline.measure_inland(self.xs, self.ys)
        self.sample = self.over(self.xs, self.ys, self.inland, outline.bounds.columns / RELIEF_SIDE)

    def over(self, xs: Field, ys: Field, inland: Field, spacing: float = 0) -> Field:
        coastal = inland.clip(0, COASTAL_RISE)
        field = coastal + 2.4 * np.minimum(coastal / 1.3, self.hill) * self._hills.over(xs, ys, spacing)
        if self.outline.span > 4 * COASTAL_RISE:
            field += (inland - coastal).clip(0) * (0.2 + 0.15 * self._uplands.over(xs, ys))
        return abs(field)


class Stairs(NamedTuple):
    """For each terrace's edge, from the coast inward: its contour, and the elevation on either side."""

    contours: Field
    outer: Feet
    inner: Feet


class Crown(NamedTuple):
    """An unbroken cliff round the summit."""

    height: int
    radius: int


class Ground(NamedTuple):
    elevation: Feet
    terrace: Feet  # Numbered from the coast. The sea is 0.
    sheer: Mask  # Where a terrace's edge is left as a cliff.


def roll_crown(seed: int, berg: Berg) -> Crown | None:
    """Half of all summits have one, except on growlers. A small berg has no room for a tall one."""
    dice = MapDice(seed, "crown")
    if berg.kind is BergKind.GROWLER or berg.height <= LOWEST_CLIFF or dice.below(2):
        return None
    tallest = 20 if berg.across < 200 else 60 if berg.across < 400 else TALLEST_CLIFF
    height = 10 * dice.roll(1, max(min(tallest, berg.height // 2) // 10, 1))
    return Crown(height, cliff_squares(height) + min(berg.across // 150, 2))


def roll_stairs(dice: MapDice, berg: Berg, peak: float, ruggedness: float) -> Stairs:
    """Climb to the berg's height at the contour `peak`. A low berg has to go down as often as up."""
    share = SHARES[berg.kind][Terrain.CLIFF] / 100
    level = max(min(dice.roll(1, 10) * 10, (berg.height - 1) // 10 * 10), 1)
    contour, edges = 0.0, [(0.0, 0, level)]
    while contour < peak + 3 * WIDEST_HILL:
        depth = cliff_squares(abs(edges[-1][2] - edges[-1][1]))
        tread = max(depth / share / ruggedness * dice.between(0.8, 1.2), 2)
        contour += tread
        wanted = berg.height * min(contour / peak, 1)
        feet = min(dice.roll(1, 10) * 10, max(berg.height - 3, 0) // 10 * 10)
        reach = max(int((tread - 1) * berg.steepest_step * 0.45), 1)
        outer, level = _choose_step(level, feet, wanted, reach, berg.height - 1)
        edges.append((contour, outer, level))
    contours, outer_sides, inner_sides = zip(*edges, strict=True)
    return Stairs(np.array(contours), np.array(outer_sides, np.int16), np.array(inner_sides, np.int16))


def _choose_step(level: int, feet: int, wanted: float, reach: int, ceiling: int) -> tuple[int, int]:
    """A step up or down that ends near `wanted`, after a slope from `level` of at most `reach` feet."""
    steps = []
    for rise in (feet, -feet):
        lowest, highest = max(1, 1 - rise, level - reach), min(ceiling, ceiling - rise, level + reach)
        if lowest <= highest:
            # Aim the slope uphill even when the berg is high enough, so that no terrace is dead level.
            outer = min(max(round(wanted - rise / 2), level + reach // 2, lowest), highest)
            steps.append((outer, outer + rise))
    if not steps:
        return _choose_step(level, feet - 10, wanted, reach, ceiling)
    return min(steps, key=lambda step: abs(step[1] - wanted) - (step[1] - step[0]) / 2)


class Terraces:
    """An area of a berg, which can be shaped more than once to find the right share of cliffs."""

    def __init__(self, seed: int, berg: Berg, contours: Contours, area: Area, trail: Mask) -> None:
        self._berg, self._crown = berg, roll_crown(seed, berg)
        xs, ys = axes(area)
        inland = contours.outline.measure_inland(xs, ys)
        self.land = inland > 0
        self._field = contours.over(xs, ys, inland)
        self._coast = spread(~self.land)
        self._hardness = Noise(seed, "gullies", 0.7 * contours.hill, 0.7 * contours.hill).over(xs, ys)
        self._gullies = mask_of(Area.at(berg.landing).grown(2), area) | (trail & (self._crown is None))
        self._east, self._south = abs(xs - berg.summit.x), abs(ys - berg.summit.y)[:, None]

    def shape(self, stairs: Stairs, softest: float) -> Ground:
        """Edges are sheer where a noise within ±1 is above `softest`."""
        terrace, elevation = self._lay(stairs)
        sheer = (self._hardness > softest) & ~self._gullies
        slope = self._berg.steepest_step - 1  # Ten feet down from a cliff's square would be another cliff.
        crown = self._crown or Crown(0, -1)
        from_crown = (np.maximum(self._east, self._south) - crown.radius - 1).clip(0)
        peak = (self._berg.height - crown.height - slope * from_crown).clip(0).astype(np.int16)
        if self._crown:
            moat = self._berg.height - crown.height + slope // 2 * from_crown
            elevation = np.minimum(elevation, moat).astype(np.int16)
            top = distance(self._east, self._south) <= crown.radius + 0.5
            peak[top], terrace[top & self.land] = self._berg.height, len(stairs.contours) + 1
            sheer |= spread(top)
        _cut_ramps(elevation, terrace, sheer, slope)
        return Ground(np.maximum(elevation, peak) * self.land, terrace, sheer)

    def _lay(self, stairs: Stairs) -> tuple[Feet, Feet]:
        """Each terrace slopes evenly between its edges, and is level along both."""
        place = np.interp(self._field, stairs.contours, np.arange(len(stairs.contours)))
        place[self._coast] = 0
        edge = place.astype(np.intp)
        terrace = (edge + 1).astype(np.int16) * self.land
        start, end = stairs.inner[edge], stairs.outer.take(edge + 1, mode="clip")
        elevation = start + ((end - start) * (place - edge)).astype(np.int16)
        np.copyto(elevation, end, where=spread(terrace) > terrace)
        np.copyto(elevation, start, where=spread(-terrace) > -terrace)
        return terrace, elevation * self.land


def _cut_ramps(elevation: Feet, terrace: Feet, sheer: Mask, slope: int) -> None:
    """Lower the ground until no step is over `slope`, except sheer ones, which grow no taller."""
    feet, levels, hard = elevation.ravel(), terrace.ravel(), sheer.ravel()
    limits = []
    for one, other in neighbour_pairs(elevation.shape[1]):
        step = np.minimum(abs(feet[one] - feet[other]), TALLEST_CLIFF)
        is_cliff = (levels[one] != levels[other]) & hard[one] & hard[other] & (step >= LOWEST_CLIFF)
        limit = np.full_like(step, slope)
        limit[(levels[one] == 0) | (levels[other] == 0)] = BEACH
        np.copyto(limit, step, where=is_cliff)
        limits.append((feet[one], feet[other], limit))
    before = b""
    while before != (before := feet.tobytes()):
        for here, there, limit in limits:
            np.minimum(here, there + limit, out=here)
            np.minimum(there, here + limit, out=there)
