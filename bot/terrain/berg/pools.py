"""Pools of meltwater, in low places where the ground is nearly level."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.terrain.dice import MapDice
from bot.terrain.noise import Feet, Field, Integers, Mask

WIDEST = 6  # Squares: 1d6 × 5 ft.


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
    taken = [0] * len(elevation)  # Each row's pools, as bits.
    while quota > 0.5 and places:
        across = dice.roll(1, WIDEST)
        if across not in places:
            continue
        banked = (1 << across + 2) - 1
        for corner in places[across] if len(shapes[across]) < quota + 1 else ():
            y, x = divmod(corner, columns)
            # The middle row alone rules out most places, and is quicker to ask.
            if not taken[y + across // 2 + 1] >> x & banked and not any(
                row >> x & banked for row in taken[y : y + across + 2]
            ):
                for row in range(y + 1, y + across + 1):
                    taken[row] |= (1 << across) - 1 << x + 1
                quota -= len(shapes[across])
                yield Pool(shapes[across] + corner, int(levels[across][y, x]), dice.roll(1, 5))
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
        levels[across], places[across] = -lowest, map(int, order.compress(fits.take(order)))
        barred = _widen(barred)
    return levels, places


def _widen[T: np.integer | np.bool_](boxes: NDArray[T]) -> NDArray[T]:
    """From the greatest value in each box to the greatest in each box that is one square larger."""
    tall = np.maximum(boxes[:-1], boxes[1:])
    wide: NDArray[T] = np.maximum(tall[:, :-1], tall[:, 1:])
    return wide


def _make_disc(across: int, columns: int) -> Integers:
    """A pool's squares, from the corner of its bank."""
    from_middle = (np.arange(across) - (across - 1) / 2) ** 2
    ys, xs = (from_middle + from_middle[:, None] <= across * across / 4).nonzero()
    return (ys + 1) * columns + xs + 1
