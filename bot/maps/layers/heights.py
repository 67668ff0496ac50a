"""Draws cliffs and walls on their true borders, and labels them and the crevasses in feet."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from bot.maps import palette
from bot.maps.drawing import symbols
from bot.maps.drawing.canvas import Canvas, fill, lay_tiles, overlap, pen_on, stamp
from bot.maps.drawing.lettering import measure, write
from bot.maps.legend import TEXT_SIZE, Key
from bot.maps.obstacles import Crevasse, Face, Place, find_crevasses, find_faces
from bot.maps.palette import Pixels
from bot.rules.model.cells import Cells
from bot.rules.model.grid import Area, Square
from bot.rules.world.relief import Step, Steps

_KEYS = {
    Step.CLIFF: Key("Cliff (ft)", palette.STEEP[2], symbols.cliff),
    Step.WALL: Key("Ice wall (ft)", palette.STEEP[2], symbols.wall),
}
_COLOURS = {  # A label's face and its ink.
    Step.CLIFF: (palette.CLIFF_LABEL, palette.WHITE),
    Step.WALL: (palette.WALL, palette.INK),
    Step.CREVASSE: (palette.INK, palette.WHITE),
}
_TEXT_SIZE = TEXT_SIZE - 3
_LINE = 30
_REPEAT = 420  # Pixels along a face from one label to the next.
_SHORTEST_STRETCH = 90  # Pixels of one height that earn a label beside the face's first.
_SMALLEST_TOOTHED = 14  # Pixels to a square.
_COARSE = 4  # Pixels to a cell of the record of where labels may not go.


class _Label(NamedTuple):
    rank: int  # Lowest first: every obstacle gets one label before any gets a second.
    kind: Step
    choices: list[tuple[Place, str]]  # Squares at which it may stand, best first, with the truth there.


def draw_faces(canvas: Canvas, rises: list[Steps]) -> list[Key]:
    keys = []
    for kind, key in _KEYS.items():
        sides = np.zeros(rises[0].kind.shape, np.uint8)
        for heading, steps in enumerate(rises):
            sides |= (steps.kind == kind.value) * np.uint8(1 << heading)
        if sides.any():
            lay_tiles(canvas.pixels, _make_face_tiles(kind, canvas.side), sides, sides > 0)
            keys.append(key)
    return keys


@lru_cache(maxsize=12)
def _make_face_tiles(kind: Step, side: int) -> Pixels:
    """A tile for each set of headings in which a face rises, indexed by their bits."""
    symbol = _KEYS[kind].symbol
    assert symbol
    tiles = fill(side, side, palette.CLEAR)[None]
    for heading, tile in enumerate(symbols.make_tiles(symbol, side)):
        if side < _SMALLEST_TOOTHED:  # Too small for a symbol, so the square at the foot is filled.
            tile = np.full_like(tile, palette.CLEAR if heading % 2 else _COLOURS[kind][0])
        tiles = np.concatenate(
            [tiles, np.where((tiles == palette.INK) | (tile == palette.CLEAR), tiles, tile)]
        )
    return tiles


def draw_labels(canvas: Canvas, cells: Cells, rises: list[Steps], keep_clear: Sequence[Area]) -> None:
    """Each label is centred on a square of which it is true, and covers no other label if that can be."""
    taken = np.zeros([side // _COARSE + 1 for side in canvas.pixels.shape], np.uint8)
    for space in keep_clear:
        _find_cover(taken, canvas.centre(space), (max(space.columns * canvas.side, 30),) * 2).fill(1)
    labels = [_label_crevasse(crevasse, canvas.side) for crevasse in find_crevasses(cells, canvas.area)]
    faces = sorted(find_faces(rises[::2], canvas.area), key=lambda face: -len(face.borders))
    # From afar, a label would hide more than a short face, and the longest come first.
    for face in faces if canvas.side >= _SMALLEST_TOOTHED else [one for one in faces if len(one.borders) > 6]:
        labels += _label_face(face, canvas.side)
    for rank, kind, choices in sorted(labels, key=itemgetter(0)):
        best = None
        for square, text in choices:
            sprite = _draw_label(kind, text)
            centre = _keep_within(canvas, canvas.middle(Square(*square)), sprite)
            cover = _find_cover(taken, centre, sprite.shape)
            covered = np.count_nonzero(cover) / cover.size
            if best is None or covered < best[0]:
                best = covered, sprite, centre, cover
            if not covered:
                break
        if best and best[0] <= (0 if rank else 0.15):
            stamp(canvas.pixels, best[1], best[2])
            best[3].fill(1)


def _find_cover(taken: Pixels, centre: tuple[int, int], shape: tuple[int, ...]) -> Pixels:
    box = np.empty((shape[0] // _COARSE + 1, shape[1] // _COARSE + 1), np.uint8)
    return overlap(taken, box, (centre[0] // _COARSE, centre[1] // _COARSE))[0]


def _keep_within(canvas: Canvas, centre: tuple[int, int], sprite: Pixels) -> tuple[int, int]:
    (height, width), (rows, columns) = sprite.shape, canvas.pixels.shape
    return (
        min(max(centre[0], width // 2), columns - (width + 1) // 2),
        min(max(centre[1], height // 2), rows - (height + 1) // 2),
    )


def _label_face(face: Face, side: int) -> Iterator[_Label]:
    """One label where it is tallest, and one on each other long stretch of one height."""
    stretches, most = [], _REPEAT // side
    for _, alike in groupby(face.borders, key=itemgetter(2)):
        stretch = [(top, str(feet)) for top, _, feet in alike]
        parts = len(stretch) // most + 1
        stretches += [
            stretch[len(stretch) * n // parts : len(stretch) * (n + 1) // parts] for n in range(parts)
        ]
    stretches.sort(key=lambda stretch: (int(stretch[0][1]), len(stretch)), reverse=True)
    first, *others = stretches
    yield _Label(0, face.kind, [*_middle_first(first), *(choice for other in others[:4] for choice in other)])
    for other in others:
        if len(other) * side >= _SHORTEST_STRETCH:
            yield _Label(1, face.kind, _middle_first(other))


def _label_crevasse(crevasse: Crevasse, side: int) -> _Label:
    places = _middle_first(crevasse.depths)[:: len(crevasse.depths) // 24 + 1]
    if side < _SMALLEST_TOOTHED:  # From afar, a label on its middle could hide all of it.
        places.reverse()
    return _Label(0, Step.CREVASSE, [(at, f"{crevasse.width} wide\n{depth} deep") for at, depth in places])


def _middle_first[T](items: list[T]) -> list[T]:
    middle = len(items) // 2
    ordered = items.copy()
    ordered[::2], ordered[1::2] = items[middle:], items[:middle][::-1]
    return ordered


@lru_cache(maxsize=256)
def _draw_label(kind: Step, text: str) -> Pixels:
    lines, (face, ink) = text.split("\n"), _COLOURS[kind]
    width, height = max(measure(line, _TEXT_SIZE) for line in lines) + 12, _LINE * len(lines) + 8
    sprite = fill(width, height, palette.CLEAR)
    with pen_on(sprite) as pen:
        pen.rounded_rectangle((0, 0, width - 1, height - 1), 9, face, ink, 2)
    for number, line in enumerate(lines):
        write(sprite, line, _TEXT_SIZE, ink, (width // 2, 4 + _LINE * number + _LINE // 2))
    return sprite
