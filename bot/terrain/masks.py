"""Neighbours on a grid, for whole arrays at once."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray


def neighbour_pairs(columns: int) -> Iterator[tuple[slice, slice]]:
    """Slices of a flattened grid that pair each square with the one east, south, south-west and south-east.

    Flat arrays are several times quicker. Rows wrap round, so the first and last columns are not to be used.
    """
    for offset in (1, columns, columns - 1, columns + 1):
        yield slice(None, -offset), slice(offset, None)


def spread[T: np.integer | np.bool_](values: NDArray[T], *, corners: bool = True) -> NDArray[T]:
    """The greatest of each square and its neighbours. A mask grows by one square."""
    wide = values.copy()
    flat, before = wide.ravel(), values.ravel()
    np.maximum(flat[1:], before[:-1], out=flat[1:])
    np.maximum(flat[:-1], before[1:], out=flat[:-1])
    inward = min(values.shape[1] - 1, 1)
    for edge, beside in (0, inward), (-1, -1 - inward):  # Rows wrapped round there.
        np.maximum(values[:, edge], values[:, beside], out=wide[:, edge])
    source = wide.copy() if corners else values
    np.maximum(wide[1:], source[:-1], out=wide[1:])
    np.maximum(wide[:-1], source[1:], out=wide[:-1])
    return wide
