"""One block of a berg: its terraces, and then each feature up to its share in the table."""

from collections.abc import Callable
from math import sqrt
from operator import itemgetter

import numpy as np

from bot.rules.model.cells import Cells, mask_of, open_water
from bot.rules.model.grid import Area
from bot.rules.model.sites import BergKind
from bot.rules.model.terrain import Terrain
from bot.rules.world.relief import LOWEST_CLIFF, POOLED_FEATURES
from bot.terrain.berg.cliffs import WALL_SHARE, Faces, SheerSteps
from bot.terrain.berg.crevasses import Crevasse, Room, place_crevasses
from bot.terrain.berg.plan import FEATURES_PER_BLOCK, FIRST_FEATURE, Plan, first_feature
from bot.terrain.berg.pools import place_pools
from bot.terrain.berg.slopes import find_gradual, measure_steepness
from bot.terrain.berg.terraces import (
    TALLEST_CLIFF,
    Ground,
    Stairs,
    Terraces,
    roll_stairs,
)
from bot.terrain.chunks import is_small
from bot.terrain.dice import MapDice
from bot.terrain.masks import spread
from bot.terrain.noise import Field, Integers, Mask, Noise, axes

SOFTEST = -0.5  # Ramps and gullies lie where a noise within ±1 is under this, or more on a small berg.
SOFTEST_SUPER = -0.32  # With as few gaps as a lesser berg, miles of cliffs would be a maze.
ATTEMPTS = 40
_FACE_REACH = 8  # Squares round a block from which a cliff or a wall can bear on it.


class Block:
    """One block as it is drawn. Its arrays cover a margin as well."""

    def __init__(self, plan: Plan, block: Area, margin: int) -> None:
        self._plan, self._seed, self._berg = plan, plan.seed, plan.berg
        self._block, self._area = block, block.grown(min(margin, _FACE_REACH))
        self._ramps_area = block.grown(margin)
        self._inner = block.slices_in(self._area)
        self._cells = open_water(block.rows, block.columns)
        self._last_feature = first_feature(block) + FEATURES_PER_BLOCK // 2

    def draw(self) -> Cells:
        trail = self._plan.trail.over(self._ramps_area)
        terraces = Terraces(self._seed, self._berg, self._plan.contours, self._ramps_area, trail)
        land = terraces.land[self._block.slices_in(self._ramps_area)]
        if not land.any():
            return self._cells
        crevasses = self._plan.find_open_crevasses(self._block, _FACE_REACH)
        cracked = np.zeros((self._area.rows, self._area.columns), bool)
        for crevasse in crevasses.values():
            cracked[_locate(crevasse, self._area)] = True
        ground, faces = self._shape(terraces, cracked, trail)
        self._add_faces(ground, faces)
        for feature, crevasse in crevasses.items():
            self._add_crevasse(feature, crevasse)
        steepness = measure_steepness(self._berg, ground.elevation)[self._inner]
        # Level ground is all alike, so a noise decides where on it the pools and the gentle slopes lie.
        hollows = Noise(self._seed, "hollows", 6, 3).over(*axes(self._block))
        reserved = self._plan.find_reserved(self._block)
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
        near, hill = self._area.slices_in(self._ramps_area), self._plan.contours.hill
        counted = terraces.land[near] & mask_of(self._block, self._area)
        quota = self._plan.count_share(Terrain.CLIFF, counted)
        wall_noise = Noise(self._seed, "walls", hill, hill).over(*axes(self._area))
        wall_order = (500 + 500 * wall_noise).astype(np.int64)
        # Each block builds its own walls, so none may stand where two blocks would both have a say.
        seam = mask_of(self._block.grown(1), self._area) & ~mask_of(self._block.grown(-1), self._area)

        patch = min(2 * hill, 14)

        def shape(stairs: Stairs, softest: float, variant: int) -> tuple[Ground, Faces]:
            hardness = Noise(self._seed, f"hardness {variant}", patch, patch).over(*axes(self._ramps_area))
            ground = Ground._make(field[near].copy() for field in terraces.shape(stairs, hardness > softest))
            return ground, SheerSteps(self._berg, ground, cracked).mark(
                wall_order, counted, quota, spread(trail[near]) | seam
            )

        if not is_small(self._berg.bounds):
            is_super = self._berg.kind is BergKind.SUPER
            return shape(self._plan.stairs, SOFTEST_SUPER if is_super else SOFTEST, 0)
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
                MapDice(self._seed, "stairs", variant), berg, self._plan.contours, ruggedness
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
        cells["feature"][is_cliff] = FIRST_FEATURE + ground.terrace[self._inner][is_cliff].astype(np.int64)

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
        quota = self._plan.count_share(Terrain.POOL, elevation > 0)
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
        quota = self._plan.count_share(Terrain.CREVASSE, room.land) * self._plan.hidden_part
        for feature, crevasse in enumerate(place_crevasses(dice, room, quota), self._last_feature + 1):
            at = _locate(crevasse, self._block)
            self._cells["crust"][at] = self._cells["terrain"][at]
            self._add_crevasse(feature, crevasse)


def _locate(crevasse: Crevasse, area: Area) -> tuple[Integers, Integers]:
    """The rows and columns of its squares in an array that covers the area."""
    xs, ys = crevasse.xs - area.left, crevasse.ys - area.top
    inside = (xs >= 0) & (xs < area.columns) & (ys >= 0) & (ys < area.rows)
    return ys[inside], xs[inside]
