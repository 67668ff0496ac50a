"""Terrain by the square: generated on first use, changed by play, and stripped of secrets for players."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.rules.book.thin_ice import HIT_POINTS_PER_INCH
from bot.rules.model import cells
from bot.rules.model.cells import CHUNK_SIDE, Cell, Cells, chunk_area, chunk_key, chunks_under, raw
from bot.rules.model.encounter import Encounter
from bot.rules.model.grid import SQUARE_FEET, Area, Square
from bot.rules.model.sites import Piece
from bot.rules.world.atlas import Atlas

_SEARCH_SQUARES = (6, 48)
_shared_cell = lru_cache(maxsize=1_024)(Cell._make)  # A crowd stands on thousands of squares, mostly alike.


class Chart:
    """Terrain to read. Everything past the edge of the map is open water."""

    def __init__(self, bounds: Area, fetch: Callable[[int], Cells]) -> None:
        self.bounds = bounds
        self._fetch = fetch
        self._chunks: dict[int, Cells] = {}
        self._cells: dict[int, Cell] = {}

    def chunk(self, key: int) -> Cells:
        if key not in self._chunks:
            self._chunks[key] = self._fetch(key)
        return self._chunks[key]

    def cell(self, square: tuple[int, int]) -> Cell:
        x, y = square
        cell = self._cells.get(place := (y << 16) + x)
        if cell is None:
            if not (0 <= x < self.bounds.right and 0 <= y < self.bounds.bottom):
                return Cell()
            cell = _shared_cell(self.chunk(chunk_key(x, y)).item(y % CHUNK_SIDE, x % CHUNK_SIDE))
            self._cells[place] = cell
        return cell

    def under(self, corner: Square, span: int) -> list[Cell]:
        """The cells of a space."""
        if span == 1:
            return [self.cell(corner)]
        left, top = corner
        return [self.cell((x, y)) for y in range(top, top + span) for x in range(left, left + span)]

    def window(self, area: Area) -> Cells:
        window = cells.open_water(area.rows, area.columns)
        for key, in_chunk, in_window in self._overlaps(area):
            raw(window)[in_window] = raw(self.chunk(key))[in_chunk]
        return window

    def search(self, centre: Square, picks: Callable[[Cells], NDArray[np.bool_]]) -> Iterator[Square]:
        """The picked squares, nearest first. It looks close by before it reads more of the map."""
        for radius in _SEARCH_SQUARES:
            area = Area.at(centre).grown(radius).clipped(self.bounds)
            rows, columns = np.nonzero(picks(self.window(area)))
            distances = (columns + area.left - centre.x) ** 2 + (rows + area.top - centre.y) ** 2
            for index in np.argsort(distances, kind="stable")[: np.count_nonzero(distances <= radius**2)]:
                yield Square(area.left + int(columns[index]), area.top + int(rows[index]))

    def forget(self, key: int) -> None:
        self._chunks.pop(key, None)
        self._cells.clear()

    def _overlaps(self, area: Area) -> Iterator[tuple[int, tuple[slice, slice], tuple[slice, slice]]]:
        on_map = area.clipped(self.bounds)
        for key in chunks_under(on_map) if on_map.rows and on_map.columns else ():
            part = on_map.clipped(chunk_area(key))
            yield key, part.slices_in(chunk_area(key)), part.slices_in(area)


class Ground(Chart):
    """The true terrain of an encounter. `known` is the same terrain as the players see it."""

    def __init__(self, encounter: Encounter, atlas: Atlas) -> None:
        self._encounter = encounter
        self._changed: dict[int, Cells] = {}
        # Not a method: a chart that held itself would outlive its use, with all that it had read.
        current = partial(_current, encounter, atlas, self._changed)
        super().__init__(encounter.site.bounds, current)
        self.known = Chart(self.bounds, lambda key: _without_secrets(current(key)))
        self.has_changed = False

    @contextmanager
    def edit(self, area: Area) -> Iterator[Cells]:
        """Yield a copy of an area's cells, and keep the changes that are made to it."""
        window = self.window(area)
        yield window
        for key, in_chunk, in_window in self._overlaps(area):
            if raw(self.chunk(key))[in_chunk].tobytes() != raw(window)[in_window].tobytes():
                self._changed[key] = cells.copied(self.chunk(key))
                raw(self._changed[key])[in_chunk] = raw(window)[in_window]
                self.forget(key)

    def edited_areas(self) -> list[Area]:
        return [chunk_area(key) for key in sorted(self._encounter.edits.keys() | self._changed.keys())]

    def save(self) -> None:
        """Write the changes into the encounter."""
        self._encounter.edits.update({key: cells.pack(chunk) for key, chunk in self._changed.items()})
        self._changed.clear()

    def refresh(self) -> None:
        """Read everything again, after a crevasse was found or the berg broke up."""
        self.has_changed = True
        for key in self._chunks.keys() | self.known._chunks.keys():
            self.forget(key)

    def forget(self, key: int) -> None:
        super().forget(key)
        self.known.forget(key)
        self.has_changed = True


def _current(encounter: Encounter, atlas: Atlas, changed: dict[int, Cells], key: int) -> Cells:
    if key in changed:
        chunk = changed[key]
    elif key in encounter.edits:
        chunk = cells.unpack(encounter.edits[key])
    else:
        chunk = atlas.chunk(key)
        if encounter.piece:
            chunk = cells.copied(chunk)
            chunk[~on_piece(encounter.piece, chunk_area(key))] = Cell()
    if (encounter.found or not encounter.rulings.hidden_crevasses) and chunk["crust"].any():
        chunk = cells.copied(chunk)
        shown = np.isin(chunk["feature"], encounter.found) | (not encounter.rulings.hidden_crevasses)
        chunk["crust"][shown] = 0
    return chunk


def on_piece(piece: Piece, area: Area) -> NDArray[np.bool_]:
    """Which squares lie on a broken-off piece."""
    y, x = np.ogrid[area.top : area.bottom, area.left : area.right]
    return within_piece(piece, x, y)


def within_piece(piece: Piece, x: NDArray[np.int_], y: NDArray[np.int_]) -> NDArray[np.bool_]:
    """Which points lie on a piece. It is a polygon, since ice calves along straight cracks."""
    east, south = x - piece.centre.x, y - piece.centre.y
    radius = piece.across // (2 * SQUARE_FEET)
    cracks = ((10, 2), (7, 9), (-2, 11), (-10, 5), (-10, -3), (-4, -10), (6, -10))
    within: NDArray[np.bool_] = np.all([a * east + b * south <= 10 * radius for a, b in cracks], axis=0)
    return within


def is_half_chopped(chopped: Any, thickness: Any) -> Any:
    """Whether ice has lost half its hit points, for one square or an array. The players' view works too."""
    return (chopped > 0) & (2 * chopped * cells.INCH >= HIT_POINTS_PER_INCH * thickness)


def _without_secrets(chunk: Cells) -> Cells:
    known = cells.copied(chunk)
    if chunk["chopped"].any():
        known["chopped"] = is_half_chopped(chunk["chopped"].astype(int), chunk["thickness"].astype(int))
    known["thickness"] = 0
    crusted = known["crust"] > 0
    if crusted.any():
        known["terrain"][crusted] = known["crust"][crusted]
        for secret in ("crust", "drop", "width", "feature"):
            known[secret][crusted] = 0
    return known
