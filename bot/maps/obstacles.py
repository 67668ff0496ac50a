"""The cliffs, walls and crevasses in view, measured from the elevations themselves."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.maps.squares import read_surface
from bot.rules.model.cells import Cell, Cells, Terrain, copied
from bot.rules.model.grid import Area, Square
from bot.rules.world.relief import Step, Steps, find_floors, find_steps, has_pool

HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))  # Clockwise from east.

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


def find_rises(around: Cells, steepest: int) -> list[Steps]:
    """For each of the headings, the cliffs and walls that rise from each square. A crust counts as ground."""
    surface = copied(around)
    surface["terrain"] = read_surface(around)
    solid = surface["terrain"][1:-1, 1:-1] != Terrain.CREVASSE.value
    rises = []
    for east, south in HEADINGS:
        kind, rise = find_steps(surface, east, south, steepest)
        # A wall's end bars a diagonal, however level. The wall itself is on a straight border.
        rises.append(Steps(kind * (solid & (rise >= (10 if east and south else 0))), rise))
    return rises


def find_faces(rises: list[Steps], area: Area) -> list[Face]:
    faces = []
    for kind in (Step.WALL, Step.CLIFF):
        borders: list[Border] = []
        for (east, south), (kinds, rise) in zip(HEADINGS[::2], rises[::2], strict=True):
            ys, xs = (kinds == kind.value).nonzero()
            found = zip(
                (xs + area.left).tolist(), (ys + area.top).tolist(), rise[ys, xs].tolist(), strict=True
            )
            borders += [((x + east, y + south), (x, y), feet) for x, y, feet in found]
        faces += [Face(kind, run) for run in _join(sorted(borders))]
    return faces


def _join(borders: list[Border]) -> Iterator[list[Border]]:
    """Group the borders that meet end to end, in order along each run where it does not fork."""
    # A corner is named for the square to its south-east.
    ends = [((x := max(a, c), y := max(b, d)), (x + (a == c), y + (b == d))) for (a, b), (c, d), _ in borders]
    meeting: dict[Place, list[int]] = defaultdict(list)
    for number, (one, other) in enumerate(ends):
        meeting[one].append(number)
        meeting[other].append(number)
    for start in [*(corner for corner, lines in meeting.items() if len(lines) == 1), *meeting]:
        run, waiting = {}, [start]
        while waiting:
            for number in meeting.pop(waiting.pop(), ()):
                if number not in run:
                    run[number] = borders[number]
                    waiting += ends[number]
        if run:
            yield list(run.values())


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
