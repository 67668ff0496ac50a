"""A berg's elevation: terraces that follow the contours of a smooth field, with ramps and gullies between.

The edge of each terrace is a step of a rolled height, and the first edge is the coast. Where an edge is not
sheer, the ground above it is cut down until it can be walked.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from bot.rules.book.iceberg import SHARES, cliff_squares
from bot.rules.model.cells import mask_of
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import RELIEF_SIDE, TALLEST_BERG, Berg, BergKind
from bot.rules.model.terrain import Terrain
from bot.rules.world.relief import LOWEST_CLIFF
from bot.terrain.berg.outline import Outline
from bot.terrain.berg.summit import roll_crown, shape_peak
from bot.terrain.dice import MapDice
from bot.terrain.masks import neighbour_pairs, spread
from bot.terrain.noise import Feet, Field, Lattice, Mask, Noise, axes

TALLEST_CLIFF = 100
BEACH = 3  # Feet: the height of a slope beside the sea.
WIDEST_HILL = 18  # Squares. A wider berg has more hills, not wider ones.
COASTAL_RISE = 30  # Squares from the sea, beyond which the ground climbs more slowly.
WALL_HEIGHTS = {BergKind.GROWLER: (10, 0), BergKind.STANDARD: (10, 80), BergKind.SUPER: (20, 200)}
SHEER = 0.79  # The part of an edge, counted along rows and columns, that comes out as a brink.
WALLED = 0.035  # The part of a berg's squares that are the tops of walls.


class Contours:
    """The smooth field. It is 0 at the coast, and changes by about 1 from one square to the next."""

    def __init__(self, seed: int, outline: Outline) -> None:
        self.outline = outline
        self.hill = min(2.5 + outline.span / 8, WIDEST_HILL)
        self._hills = Noise(seed, "hills", self.hill, max(self.hill / 2, 2.5))
        self._uplands = _raise_uplands(seed, outline) if outline.span > 4 * COASTAL_RISE else None
        middles = (np.arange(RELIEF_SIDE) + 0.5) / RELIEF_SIDE
        self.xs, self.ys = (np.floor(middles * side) for side in outline.bounds[2:])
        # The whole map in small, without the hills if they are too fine to show.
        self.inland = outline.measure_inland(self.xs, self.ys)
        self.spacing = outline.bounds.columns / RELIEF_SIDE
        self.sample = self.over(self.xs, self.ys, self.inland, self.spacing)

    def near(self, square: Square) -> float:
        """The sample's value nearest to a square."""
        return float(self.sample[abs(self.ys - square.y).argmin(), abs(self.xs - square.x).argmin()])

    def over(self, xs: Field, ys: Field, inland: Field, spacing: float = 0) -> Field:
        coastal = inland.clip(0, COASTAL_RISE)
        field = coastal + 2.4 * (coastal / 1.3).clip(0, self.hill) * self._hills.over(xs, ys, spacing)
        if self._uplands:
            field += self._uplands.over(xs, ys)
        return abs(field)

    def measure_coast(self, area: Area) -> Field:
        """How far inland each square is. If all are past the coastal rise, one figure stands for them."""
        if self.outline.is_inland(area, COASTAL_RISE):
            return np.array([[COASTAL_RISE]], float)
        return self.outline.measure_inland(*axes(area))


def _raise_uplands(seed: int, outline: Outline) -> Lattice:
    """The slow rise behind the coast, which needs no detail."""
    noise = Noise(seed, "uplands", outline.span / 6, outline.span / 24)

    def rise(xs: Field, ys: Field) -> Field:
        return (outline.measure_inland(xs, ys) - COASTAL_RISE).clip(0) * (0.2 + 0.15 * noise.over(xs, ys))

    return Lattice(rise, outline.bounds, 8 + outline.span // 200)


class Stairs(NamedTuple):
    """For each terrace's edge, from the coast inward: its contour, and the elevation on either side."""

    contours: Field
    outer: Feet
    inner: Feet


class Ground(NamedTuple):
    elevation: Feet
    terrace: Feet  # Numbered from the coast. The sea is 0.
    sheer: Mask  # Where a terrace's edge is left as a cliff.


def roll_stairs(dice: MapDice, berg: Berg, contours: Contours, ruggedness: float) -> Stairs:
    """Climb to the berg's height at its summit. A low berg has to go down as often as up."""
    peak, last = max(contours.near(berg.summit), 1), contours.sample.max() + 2 * contours.hill
    share = SHARES[berg.kind][Terrain.CLIFF] / 100
    level = max(min(dice.roll(1, 10) * 10, (berg.height - 1) // 10 * 10), 1)
    slope = min(max(1.2 * berg.height / peak, 2.5), 0.45 * berg.steepest_step)
    lowest, highest = WALL_HEIGHTS[berg.kind]
    contour, edges = 0.0, [(0.0, 0, level)]
    while contour < last:
        feet = abs(edges[-1][2] - edges[-1][1])
        brinks = share / cliff_squares(feet) + WALLED * (contour > 0 and lowest <= feet <= highest)
        tread = max(dice.between(0.85, 1.15) / brinks / ruggedness, 2)
        contour += tread
        wanted = berg.height * min(contour / peak, 1)
        feet = min(dice.roll(1, 10) * 10, max(berg.height - 3, 0) // 10 * 10)
        reach = max(int((tread - 1) * slope), 1)
        outer, level = _choose_step(level, feet, wanted, reach, max(berg.height - 1, 1))
        edges.append((contour, outer, level))
    places, outer_sides, inner_sides = zip(*edges, strict=True)
    return Stairs(np.array(places), np.array(outer_sides, np.int16), np.array(inner_sides, np.int16))


def fit_stairs(seed: int, berg: Berg, contours: Contours) -> Stairs:
    """The stairs of a berg that is too large to shape whole, spaced to give about its share of cliffs."""
    if berg.kind is BergKind.SUPER:  # It has so many edges that their rolls even out.
        return roll_stairs(MapDice(seed, "stairs"), berg, contours, 1.12)
    share = SHARES[berg.kind][Terrain.CLIFF] / 100
    best, least = None, np.inf
    for variant, ruggedness in product(range(8), (0.85, 0.7, 1, 0.55)):
        stairs = roll_stairs(MapDice(seed, "stairs", variant), berg, contours, ruggedness)
        heights = abs(stairs.inner - stairs.outer)
        brinks = _estimate_brinks(stairs, contours)
        cliffs = brinks * [cliff_squares(feet) for feet in heights]
        spare = cliffs[1:] @ can_be_wall(berg, heights[1:])
        miss = abs(cliffs.sum() - min(WALLED * cliffs.sum() / brinks.sum(), spare / 2) - share)
        if best is None or miss < least:
            best, least = stairs, miss
        if miss < 0.012:
            break
    assert best
    return best


def _estimate_brinks(stairs: Stairs, contours: Contours) -> Field:
    """The part of the berg's squares that lie along each edge, from how often the sample crosses it."""
    terrace = np.searchsorted(stairs.contours, contours.sample) * (contours.inland > 0)
    above = terrace > np.arange(len(stairs.contours))[:, None, None]
    crossings = sum(np.diff(above, axis=axis).sum(axis=(1, 2)) for axis in (1, 2))
    return np.asarray(SHEER * crossings / (np.count_nonzero(terrace) * contours.spacing))


def can_be_wall(berg: Berg, feet: Feet) -> Mask:
    """Whether the dice of the berg's walls, 1d8 × 10 or 2d10 × 10, could give each height."""
    lowest, highest = WALL_HEIGHTS[berg.kind]
    return np.asarray((feet >= lowest) & (feet <= highest) & (feet % 10 == 0))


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
        self._berg, self._peak = berg, shape_peak(seed, berg, area)
        inland = contours.measure_coast(area)
        self.land = np.full((area.rows, area.columns), inland > 0)
        self._field = contours.over(*axes(area), inland)
        self._coast = spread(~self.land)
        shore = self._coast & ~mask_of(Area.at(berg.summit), area)
        np.minimum(self._peak.lowest, TALLEST_CLIFF, out=self._peak.lowest, where=shore)
        # Over miles of trail, a check at every terrace would leave no real chance of reaching the crown.
        is_walkable = berg.kind is BergKind.SUPER or roll_crown(seed, berg) is None
        landing = mask_of(Area.at(berg.landing).grown(2), area)
        self._gullies = landing | trail if is_walkable else landing

    def shape(self, stairs: Stairs, hard: Mask) -> Ground:
        """The terraces' edges are left sheer where the ice is `hard`."""
        terrace, elevation = self._lay(stairs)
        lowest, highest, crown = self._peak
        sheer = hard & ~self._gullies | spread(crown)
        np.minimum(elevation, highest, out=elevation)
        terrace[crown & self.land] = len(stairs.contours) + 1
        _cut_ramps(elevation, terrace, sheer, self._berg.steepest_step - 1)
        return Ground(np.maximum(elevation, lowest) * self.land, terrace, sheer)

    def _lay(self, stairs: Stairs) -> tuple[Feet, Feet]:
        """Each terrace slopes evenly between its edges, and is level along both."""
        place = np.interp(self._field, stairs.contours, np.arange(len(stairs.contours)))
        place[self._coast] = 0
        edge = place.astype(np.intp)
        terrace = (edge + 1).astype(np.int16) * self.land
        start, end = stairs.inner[edge], stairs.outer.take(edge + 1, mode="clip")
        elevation = start + ((end - start) * (place - edge)).astype(np.int16)
        elevation += (end - elevation) * (spread(terrace) > terrace)
        elevation += (start - elevation) * (spread(-terrace) > -terrace)
        return terrace, elevation * self.land


def _cut_ramps(elevation: Feet, terrace: Feet, sheer: Mask, slope: int) -> None:
    """Lower the ground until no step is over `slope`, except sheer ones, which grow no taller."""
    feet, levels, hard = elevation.ravel(), terrace.ravel(), sheer.ravel()
    pairs, faces = list(neighbour_pairs(elevation.shape[1])), []
    # The most that each square may stand above a neighbour. From a brink, ten feet would be another cliff.
    above = np.full_like(feet, slope)
    for one, other in pairs:
        rise = (feet[other] - feet[one]) * ((levels[one] != levels[other]) & hard[one] & hard[other])
        if slope >= LOWEST_CLIFF:
            above[one][rise <= -LOWEST_CLIFF] = above[other][rise >= LOWEST_CLIFF] = LOWEST_CLIFF - 1
        faces.append(abs(rise).clip(0, TALLEST_CLIFF) * (abs(rise) >= LOWEST_CLIFF))
    is_sea, free = levels == 0, np.zeros_like(elevation)
    free[:, [0, -1]] = TALLEST_BERG  # Rows wrap round here.
    limits = []
    for (one, other), face in zip(pairs, faces, strict=True):
        is_slope = face == 0
        for high, low in ((one, other), (other, one)):
            limit = above[high] + (BEACH - above[high]) * is_sea[low]
            limits.append((feet[high], feet[low], face + limit * is_slope + free.ravel()[high]))
    before = b""
    while before != (before := feet.tobytes()):
        for here, there, limit in limits:
            np.minimum(here, there + limit, out=here)
