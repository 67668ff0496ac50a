"""Pools of meltwater, in low places where the ground is nearly level."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.terrain.dice import MapDice
from bot.terrain.noise import Feet, Field, Integers, Mask

WIDEST = 6  # Squares: 1d6 × 5 ft.
# Round a pool's corner, from WIDEST squares north-west of it: the widest pool whose bank would stay clear.
_GAPS = np.arange(WIDEST - 1, -WIDEST - 2, -1).clip(0).astype(np.uint8)
_ROOM_BESIDE = np.maximum.outer(_GAPS, _GAPS)


class Pool(NamedTuple):
    squares: Integers  # In the flattened area.
    level: int
    depth: int


def place_pools(
    dice: MapDice, elevation: Feet, room: Mask, dampness: Field, *, quota: float, bank: int
) -> Iterator[Pool]:
    """Roll pools until they cover about `quota` squares. None has a bank over `bank`."""
    columns = elevation.shape[1]
    levels, places = _find_places(elevation, room, dampness, bank)
    shapes = {across: _make_disc(across, columns) for across in places}
    # The widest pool that each corner still has room for. Bytes are quicker to ask one at a time.
    widest = bytearray([WIDEST]) * elevation.size
    room_left = np.frombuffer(widest, np.uint8).reshape(elevation.shape)
    while quota > 0.5 and places:
        across = dice.roll(1, WIDEST)
        if across not in places:
            continue
        for corner in places[across] if len(shapes[across]) < quota + 1 else ():
            if widest[corner] >= across:
                y, x = divmod(corner, columns)
                near = room_left[max(y - WIDEST, 0) : y + across + 1, max(x - WIDEST, 0) : x + across + 1]
                limits = _ROOM_BESIDE[max(WIDEST - y, 0) :, max(WIDEST - x, 0) :]
                np.minimum(near, limits[: len(near), : near.shape[1]], out=near)
                quota -= len(shapes[across])
                yield Pool(shapes[across] + corner, levels[across].item(y, x), dice.roll(1, 5))
                break
        else:
            del places[across]


def _find_places(
    elevation: Feet, room: Mask, dampness: Field, bank: int
) -> tuple[dict[int, Feet], dict[int, Iterator[int]]]:
    """For each size, the water level in each box of a pool and its bank, and those that fit, best first."""
    rows, columns = elevation.shape
    order = np.argsort((dampness.ravel() * -16).astype(np.int16), kind="stable")
    order = np.concatenate([order[first::5] for first in range(5)])  # Neighbours would mostly be taken.
    lowest, highest, barred = _widen(-elevation), _widen(elevation), ~room[1:-1, 1:-1]
    levels: dict[int, Feet] = {}
    places: dict[int, Iterator[int]] = {}
    for across in range(1, WIDEST + 1):
        lowest, highest = _widen(lowest), _widen(highest)
        fits = np.zeros((rows, columns), bool)
        fits[: len(barred), : barred.shape[1]] = ~barred & (highest + lowest <= bank)
        levels[across], places[across] = -lowest, iter(order.compress(fits.take(order)).data)
        barred = _widen(barred)
    return levels, places


def _widen[T: np.integer | np.bool_](boxes: NDArray[T]) -> NDArray[T]:
    """From the greatest value in each box to the greatest in each box that is one square larger."""
    tall = np.maximum(boxes[:-1], boxes[1:])
    wide: NDArray[T] = np.maximum(tall[:, :-1], tall[:, 1:])
    return wide


@cache
def _make_disc(across: int, columns: int) -> Integers:
    """A pool's squares, from the corner of its bank."""
    from_middle = (np.arange(across) - (across - 1) / 2) ** 2
    ys, xs = (from_middle + from_middle[:, None] <= across * across / 4).nonzero()
    return (ys + 1) * columns + xs + 1
