"""A rectangle of a berg that is given features until it has its share of each."""

import numpy as np

from bot.rules.book.iceberg import SHARES
from bot.rules.model.cells import Cells, chunk_key
from bot.rules.model.grid import Area
from bot.rules.model.sites import Berg
from bot.rules.model.terrain import Terrain
from bot.terrain.bits import Bits, Grid, list_bits, to_bits
from bot.terrain.heights import Lie
from bot.terrain.luck import Luck
from bot.terrain.noise import Mask

FEATURES_PER_PLOT = 2_048


class Plot:
    """Features stay off the plot's rim, so that plots side by side need not know of each other."""

    def __init__(self, seed: int, berg: Berg, lie: Lie, cells: Cells, area: Area, part: float = 1) -> None:
        """`cells` covers the lie. `part` is how much of each share this plot is to make up."""
        window = area.slices_in(lie.area)
        self.berg, self.cells, self.grid = berg, cells[window], Grid(area.columns)
        self.elevation, self._steepness, self.dampness = (
            field[window].ravel() for field in (lie.elevation, lie.steepness, lie.dampness)
        )
        self.land = to_bits(lie.land[window])
        self.inner = to_bits(_mark(area, area.grown(-1)))
        self.sea = self.inner & ~self.land
        self.filled = to_bits(self.cells["feature"] != 0)
        # Crevasses, and the squares beside walls: what a walker may have to go round.
        self.barriers = self._find_walls()
        self._usable = self.land & self.inner & ~to_bits(_mark_landmarks(berg, area))
        self._seed, self._area, self._part = seed, area, part
        self._last_feature = (2 * chunk_key(area.right, area.bottom) + (part < 1)) * FEATURES_PER_PLOT

    def luck(self, purpose: str) -> Luck:
        return Luck(self._seed, purpose, *self._area)

    def quota(self, per_cent: float) -> float:
        return self.land.bit_count() * self._part * per_cent / 100

    def lack(self, terrain: Terrain) -> float:
        """How many squares of a terrain are still wanted."""
        return self.quota(SHARES[self.berg.kind][terrain]) - int(
            (self.cells["terrain"] == terrain.value).sum()
        )

    def find_room(self) -> Bits:
        """The bare squares that touch no feature."""
        return self._usable & ~self.grid.surround(self.filled | self.barriers)

    def find_slopes(self) -> Bits:
        """The bare squares that touch no barrier."""
        return self._usable & ~self.filled & ~self.grid.surround(self.barriers)

    def rank_steps(self, room: Bits) -> list[int]:
        """The squares of `room` that lie just under a contour, steepest first."""
        squares, columns = list_bits(room), self.grid.columns
        beside = self.elevation[squares + np.array([[-1], [1], [-columns], [columns]])]
        squares = squares[beside.max(axis=0) > self.elevation[squares]]
        steepest: list[int] = squares[np.argsort(-self._steepness[squares], kind="stable")].tolist()
        return steepest

    def find_higher(self, square: int) -> Bits:
        return to_bits(self.elevation > self.elevation[square])

    def can_go_round(self, barrier: Bits) -> bool:
        """As no two barriers touch, a way round each one means a way from anywhere to anywhere."""
        return self.grid.is_connected(self.grid.surround(barrier) & self.land & ~barrier)

    def paint(self, squares: Bits, **fields: int) -> None:
        rows, columns = np.divmod(list_bits(squares), self.grid.columns)
        for name, value in fields.items():
            self.cells[name][rows, columns] = value

    def add_feature(self, squares: Bits, terrain: Terrain, **fields: int) -> None:
        self._last_feature += 1
        self.paint(squares, terrain=terrain.value, feature=self._last_feature, **fields)
        self.filled |= squares

    def _find_walls(self) -> Bits:
        east, south = to_bits(self.cells["wall_east"] > 0), to_bits(self.cells["wall_south"] > 0)
        return east | east << 1 | south | south << self.grid.columns


def _mark_landmarks(berg: Berg, area: Area) -> Mask:
    """The summit and the ground round the landing, which stay bare."""
    beach = Area.at(berg.landing).grown(2 if berg.across >= 75 else 1)
    return _mark(area, beach) | _mark(area, Area.at(berg.summit))


def _mark(area: Area, part: Area) -> Mask:
    mask = np.zeros((area.rows, area.columns), bool)
    mask[part.clipped(area).slices_in(area)] = True
    return mask
