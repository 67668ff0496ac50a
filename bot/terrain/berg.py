"""Icebergs: an outline, terraces, and then each feature up to its share in the table."""

from collections.abc import Callable
from functools import cached_property
from itertools import product
from math import sqrt
from operator import itemgetter

import numpy as np
from msgspec.structs import replace

from bot.rules.book.iceberg import SHARES, Figures
from bot.rules.model.cells import Cells, open_water
from bot.rules.model.grid import SQUARE_FEET, Area, Square
from bot.rules.model.sites import RELIEF_SIDE, Berg, BergKind
from bot.rules.model.terrain import Terrain
from bot.rules.world.atlas import Atlas
from bot.rules.world.relief import LOWEST_CLIFF, POOLED_FEATURES
from bot.terrain.chunks import BLOCK_SIDE, is_small, start_atlas
from bot.terrain.cliffs import WALL_SHARE, Faces, Steps
from bot.terrain.crevasses import USUAL_SQUARES, Crevasse, Room, place_crevasses
from bot.terrain.dice import MapDice
from bot.terrain.masks import mask_of, spread
from bot.terrain.noise import Field, Integers, Mask, Noise, axes
from bot.terrain.outline import Outline
from bot.terrain.pools import place_pools
from bot.terrain.slopes import find_gradual, measure_steepness
from bot.terrain.summit import Trail, roll_crown
from bot.terrain.terraces import TALLEST_CLIFF, Contours, Ground, Stairs, Terraces, fit_stairs, roll_stairs

MARGIN = 24  # Squares round a block from which a gully can reach into it.
# Open crevasses are placed in plots that lie across the blocks, so that they cross the chunks' borders.
PLOT_SIDE, PLOT_OFFSET = 128, 80
SOFTEST = -0.5  # Ramps and gullies lie where a noise within ±1 is under this, or more on a small berg.
ATTEMPTS = 40
_FIRST_FEATURE = POOLED_FEATURES.start - len(POOLED_FEATURES)
_FEATURES_PER_BLOCK = 8_192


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
    maker.contours = contours
    berg = replace(berg, relief=maker.draw_relief())
    return berg, start_atlas(maker.draw, bounds)


class BergMaker:
    """Draws any block of a berg. Blocks agree at their borders, in whatever order they are drawn."""

    def __init__(self, seed: int, berg: Berg) -> None:
        self.seed, self.berg = seed, berg
        self._plots: dict[Area, list[Crevasse]] = {}

    @cached_property
    def contours(self) -> Contours:
        return Contours(self.seed, Outline(self.seed, self.berg.across))

    @cached_property
    def trail(self) -> Trail:
        return Trail(self.seed, self.berg, self.contours.outline)

    @cached_property
    def stairs(self) -> Stairs:
        return fit_stairs(self.seed, self.berg, self.contours)

    @cached_property
    def _whole(self) -> Cells:
        return _Block(self, self.berg.bounds, 0).draw()

    def draw(self, block: Area) -> Cells:
        if is_small(self.berg.bounds):
            return self._whole
        # The steeper the berg, the deeper its gullies and the further they reach.
        return _Block(self, block, min(MARGIN + 2 * (self.berg.steepest_step - 10), BLOCK_SIDE)).draw()

    def draw_relief(self) -> bytes:
        """A large berg's is the trend that its terraces follow."""
        contours = self.contours
        rise = np.minimum(contours.sample / contours.near(self.berg.summit), 1)
        if is_small(self.berg.bounds):
            samples = np.ix_(contours.ys.astype(int), contours.xs.astype(int))
            rise = self._whole["elevation"][samples] / self.berg.height
        return np.where(contours.inland > 0, 1 + np.floor(254 * rise), 0).astype(np.uint8).tobytes()

    def find_open_crevasses(self, area: Area) -> dict[int, Crevasse]:
        """Those of every plot that touches the area, by their feature numbers."""
        plots = [self.berg.bounds]
        if not is_small(self.berg.bounds):
            lefts, tops = (
                range(start - (start - PLOT_OFFSET) % PLOT_SIDE, stop, PLOT_SIDE)
                for start, stop in zip(area[:2], area[2:], strict=True)
            )
            plots = [Area.at(Square(*corner), PLOT_SIDE) for corner in product(lefts, tops)]
        for plot in plots:
            if plot not in self._plots:
                land = self.contours.outline.measure_inland(*axes(plot)) > 0
                room = Room(plot, land, self.find_reserved(plot), np.zeros_like(land))
                quota = self.count_share(Terrain.CREVASSE, land) * (1 - self.hidden_part)
                self._plots[plot] = place_crevasses(MapDice(self.seed, "crevasses", *plot), room, quota)
        return {
            _first_feature(plot) + number: crevasse
            for plot in plots
            for number, crevasse in enumerate(self._plots[plot])
        }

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
        """A third, in whole crevasses: the only crevasse of a small berg is hidden one time in three."""
        squares = (self.berg.across / SQUARE_FEET) ** 2 * 0.55
        count = max(round(squares * SHARES[self.berg.kind][Terrain.CREVASSE] / 100 / USUAL_SQUARES), 1)
        return (count + MapDice(self.seed, "hidden part").below(3)) // 3 / count


class _Block:
    """One block as it is drawn. Its arrays cover a margin as well."""

    def __init__(self, maker: BergMaker, block: Area, margin: int) -> None:
        self._maker, self._seed, self._berg = maker, maker.seed, maker.berg
        self._block, self._area = block, block.grown(margin)
        self._inner = block.slices_in(self._area)
        self._cells = open_water(block.rows, block.columns)
        self._last_feature = _first_feature(block) + _FEATURES_PER_BLOCK // 2

    def draw(self) -> Cells:
        trail = self._maker.trail.over(self._area)
        terraces = Terraces(self._seed, self._berg, self._maker.contours, self._area, trail)
        land = terraces.land[self._inner]
        if not land.any():
            return self._cells
        crevasses = self._maker.find_open_crevasses(self._block)
        cracked = np.zeros_like(trail)
        for crevasse in crevasses.values():
            cracked[_locate(crevasse, self._area)] = True
        ground, faces = self._shape(terraces, cracked, trail)
        self._add_faces(ground, faces)
        for feature, crevasse in crevasses.items():
            self._add_crevasse(feature, crevasse)
        steepness = measure_steepness(self._berg, ground.elevation)[self._inner]
        # Level ground is all alike, so a noise decides where on it the pools and the gentle slopes lie.
        hollows = Noise(self._seed, "hollows", 6, 3).over(*axes(self._block))
        reserved = self._maker.find_reserved(self._block)
        walled = spread((faces.wall_east | faces.wall_south) > 0)[self._inner]
        self._add_pools(ground, walled, 4 * hollows - steepness)
        bare = land & (self._cells["feature"] == 0)
        self._cells["terrain"][bare] = Terrain.STEEP
        self._cells["terrain"][find_gradual(self._berg, steepness - hollows, bare)] = Terrain.GRADUAL
        # Last, so that nothing which can be seen depends on where they are.
        barred = reserved | spread(cracked)[self._inner]
        self._hide_crevasses(Room(self._block, land, barred, land & (walled | ~bare)))
        return self._cells

    def _shape(self, terraces: Terraces, cracked: Mask, trail: Mask) -> tuple[Ground, Faces]:
        xs, ys = axes(self._area)
        hill, counted = self._maker.contours.hill, terraces.land & mask_of(self._block, self._area)
        quota = self._maker.count_share(Terrain.CLIFF, counted)
        wall_order = (500 + 500 * Noise(self._seed, "walls", hill, hill).over(xs, ys)).astype(np.int64)
        # Each block builds its own walls, so none may stand where two blocks would both have a say.
        seam = mask_of(self._block.grown(1), self._area) & ~mask_of(self._block.grown(-1), self._area)

        patch = min(2 * hill, 14)

        def shape(stairs: Stairs, softest: float, variant: int) -> tuple[Ground, Faces]:
            hardness = Noise(self._seed, f"hardness {variant}", patch, patch).over(xs, ys)
            ground = terraces.shape(stairs, hardness > softest)
            return ground, Steps(self._berg, ground, cracked).mark(
                wall_order, counted, quota, spread(trail) | seam
            )

        if not is_small(self._berg.bounds):
            return shape(self._maker.stairs, SOFTEST, 0)
        return self._search(shape, int(np.count_nonzero(counted)), quota)

    def _search(
        self, shape: Callable[[Stairs, float, int], tuple[Ground, Faces]], squares: int, quota: float
    ) -> tuple[Ground, Faces]:
        """Shape a small berg again and again, more rugged or less, until it has its cliffs and walls."""
        berg, ruggedness, variant, tried = self._berg, 1.0, 0, []
        wanted_walls = 2 * WALL_SHARE * squares * (berg.kind is not BergKind.GROWLER)
        slack = squares / 100 + 0.5
        for attempt in range(ATTEMPTS):
            stairs = roll_stairs(
                MapDice(self._seed, "stairs", variant), berg, self._maker.contours, ruggedness
            )
            ground, faces = shape(stairs, SOFTEST + min(35 / berg.across, 0.5) / ruggedness**2, variant)
            cliffs, tallest = int(np.count_nonzero(faces.cliffs)), int(faces.cliffs.max())
            walls = int(np.count_nonzero([faces.wall_east, faces.wall_south]))
            # First the cliffs' share, and that the tallest is one the dice could give. The walls' share,
            # and cliffs that the ramps leave whole, count for less with each attempt.
            has_share = abs(cliffs - quota) <= slack
            miss = (
                max(abs(cliffs - quota), slack) + (tallest % 10 > 0) / 2 + squares * (tallest > TALLEST_CLIFF)
            )
            flaws = abs(walls - wanted_walls) + max(np.count_nonzero(faces.cliffs % 10) - cliffs / 3, 0)
            if max(miss, flaws * 20 / (24 + attempt**2)) <= slack:
                return ground, faces
            tried.append((miss + flaws / 50, ground, faces))
            variant += has_share or attempt % 3 == 2
            change = (quota + 1) / (cliffs + 1)
            if attempt <= 8:
                change = (quota + 1.5 * wanted_walls + 1) / (cliffs + 1.5 * walls + 1)
            ruggedness = min(max(ruggedness * sqrt(min(max(change, 0.6), 1.6)), 0.3), 3)
        return min(tried, key=itemgetter(0))[1:]

    def _add_faces(self, ground: Ground, faces: Faces) -> None:
        cells, is_cliff = self._cells, faces.cliffs[self._inner] > 0
        cells["elevation"] = ground.elevation[self._inner]
        cells["drop"], cells["wall_east"], cells["wall_south"] = (field[self._inner] for field in faces)
        cells["terrain"][is_cliff] = Terrain.CLIFF
        cells["feature"][is_cliff] = _FIRST_FEATURE + ground.terrace[self._inner][is_cliff].astype(np.int64)

    def _add_crevasse(self, feature: int, crevasse: Crevasse) -> None:
        at = _locate(crevasse, self._block)
        self._cells["terrain"][at] = Terrain.CREVASSE
        self._cells["drop"][at], self._cells["width"][at] = crevasse.depth, crevasse.width
        self._cells["feature"][at] = feature + crevasse.pooled * len(POOLED_FEATURES)

    def _add_pools(self, ground: Ground, walled: Mask, dampness: Field) -> None:
        cells, elevation = self._cells, ground.elevation[self._inner]
        barred = (cells["feature"] > 0) | spread(ground.terrace == 0)[self._inner] | walled
        for landmark in (self._berg.landing, self._berg.summit):
            barred |= mask_of(Area.at(landmark).grown(1), self._block)
        if self._berg.steepest_step > LOWEST_CLIFF:  # So high a bank would be a cliff beside a cliff.
            barred |= spread(cells["terrain"] == Terrain.CLIFF)
        dice = MapDice(self._seed, "pools", *self._block)
        quota = self._maker.count_share(Terrain.POOL, elevation > 0)
        dampness = dampness - 2 * elevation / self._berg.height
        pools = [
            *place_pools(dice, elevation, ~barred, dampness, quota=quota, bank=self._berg.steepest_step - 1)
        ]
        if pools:
            squares, levels, depths = zip(*pools, strict=True)
            at, sizes, flat = np.concatenate(squares), list(map(len, squares)), cells.ravel()
            flat["terrain"][at] = Terrain.POOL
            flat["elevation"][at], flat["drop"][at] = np.repeat(levels, sizes), np.repeat(depths, sizes)
            flat["feature"][at] = np.repeat(self._last_feature + 1 + np.arange(len(pools)), sizes)
            self._last_feature += len(pools)

    def _hide_crevasses(self, room: Room) -> None:
        dice = MapDice(self._seed, "hidden crevasses", *self._block)
        quota = self._maker.count_share(Terrain.CREVASSE, room.land) * self._maker.hidden_part
        for feature, crevasse in enumerate(place_crevasses(dice, room, quota), self._last_feature + 1):
            at = _locate(crevasse, self._block)
            self._cells["crust"][at] = self._cells["terrain"][at]
            self._add_crevasse(feature, crevasse)


def _locate(crevasse: Crevasse, area: Area) -> tuple[Integers, Integers]:
    """The rows and columns of its squares in an array that covers the area."""
    xs, ys = crevasse.xs - area.left, crevasse.ys - area.top
    inside = (xs >= 0) & (xs < area.columns) & (ys >= 0) & (ys < area.rows)
    return ys[inside], xs[inside]


def _first_feature(area: Area) -> int:
    """Each block or plot has a range of numbers to itself. The first range is the cliffs'."""
    return (
        _FIRST_FEATURE
        + ((area.top // BLOCK_SIDE + 1) * 128 + area.left // BLOCK_SIDE + 2) * _FEATURES_PER_BLOCK
    )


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
