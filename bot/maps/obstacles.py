"""The cliffs, walls and crevasses in view, measured from the elevations themselves."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bot.maps.squares import Numbers, read_surface
from bot.rules.model.cells import Cell, Cells, copied
from bot.rules.model.grid import Area, Square
from bot.rules.model.terrain import Terrain
from bot.rules.world.relief import Step, Steps, find_floors, find_steps, has_pool
from bot.terrain.noise import Mask

HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))  # Clockwise from east.
SIDES = HEADINGS[::2]

type Place = tuple[int, int]  # A square, without the cost of a `Square`.
type Border = tuple[Place, Place, int]  # The top, the foot, and the feet between them.


class Face(NamedTuple):
    """One unbroken run of cliff or wall."""

    kind: Step
    borders: list[Border]


class Crevasse(NamedTuple):
    width: int
    depths: list[tuple[Square, int]]  # From one end to the other.
    hidden: bool
    flooded: bool
    pooled: bool


def find_rises(around: Cells, steepest: int, headings: Sequence[Place] = HEADINGS) -> list[Steps]:
    """For each of the headings, the cliffs and walls that rise from each square. A crust counts as ground."""
    surface = copied(around)
    surface["terrain"] = read_surface(around)
    solid = surface["terrain"][1:-1, 1:-1] != Terrain.CREVASSE.value
    rises = []
    for east, south in headings:
        kind, rise = find_steps(surface, east, south, steepest)
        rises.append(Steps(kind * (solid & (rise > 0)), rise))
    return rises


def find_faces(rises: list[Steps], area: Area) -> list[Face]:
    """`rises` has one item for each of the SIDES."""
    faces = []
    kinds, feet = (np.array(field) for field in zip(*rises, strict=True))
    for kind in (Step.WALL, Step.CLIFF):
        sides, ys, xs = found = np.unravel_index(np.flatnonzero(kinds == kind.value), kinds.shape)
        east, south = np.array(SIDES)[sides].T
        tops, foots = (
            zip((xs + area.left + east * far).tolist(), (ys + area.top + south * far).tolist(), strict=True)
            for far in (1, 0)
        )
        borders = list(zip(tops, foots, feet[found].tolist(), strict=True))
        runs = _join(*_number_corners(sides, ys, xs, area.columns))
        faces += [Face(kind, [borders[number] for number in run]) for run in runs]
    return faces


def trace_borders(marked: Mask) -> list[list[Place]]:
    """Lines of corners. `marked` says which squares have a border to the east, south, west and north."""
    sides, ys, xs = marked.nonzero()
    width = marked.shape[2] + 1
    starts, ends = _number_corners(sides, ys, xs, width - 1)
    lines = []
    for run in _join(starts, ends):
        turns = [ends[one] for one, following in pairwise(run) if sides[one] != sides[following]]
        lines.append(
            [(corner % width, corner // width) for corner in (starts[run[0]], *turns, ends[run[-1]])]
        )
    return lines


def _number_corners(sides: Numbers, ys: Numbers, xs: Numbers, columns: int) -> tuple[list[int], list[int]]:
    """Where each border starts and ends. It runs clockwise round its square, from one corner to the next."""
    corners, starts = ys * (columns + 1) + xs, np.array([1, columns + 2, columns + 1, 0])
    return (corners + starts[sides]).tolist(), (corners + starts[(sides + 1) % 4]).tolist()


def _join(starts: list[int], ends: list[int]) -> Iterator[list[int]]:
    """Chain the lines of which one ends where the next starts: the open chains first, and then the rings."""
    leaving = {corner: number for number, corner in enumerate(starts)}
    arrivals, unused = set(ends), [True] * len(starts)
    heads = [number for number, corner in enumerate(starts) if corner not in arrivals]
    for number in [*heads, *range(len(starts))]:
        run = []
        while unused[number]:
            unused[number] = False
            run.append(number)
            number = leaving.get(ends[number], number)
        if run:
            yield run


def find_crevasses(cells: Cells, area: Area) -> Iterator[Crevasse]:
    rows, columns = (cells["terrain"] == Terrain.CREVASSE.value).nonzero()
    found = cells[rows, columns]
    floors = find_floors(found)
    for feature in np.unique(found["feature"]):
        own = np.flatnonzero(found["feature"] == feature)
        own = own[np.argsort(max(columns[own], rows[own], key=np.ptp), kind="stable")]
        squares = map(
            Square, (columns[own] + area.left).tolist(), (rows[own] + area.top).tolist(), strict=True
        )
        depths = (found["elevation"][own] - floors[own]).tolist()
        driest = Cell._make(found.item(own[floors[own].argmax()]))
        yield Crevasse(
            driest.width,
            list(zip(squares, depths, strict=True)),
            hidden=driest.crust > 0,
            flooded=not floors[own].all(),
            pooled=has_pool(driest),
        )
