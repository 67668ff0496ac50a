"""Which ground is steep and which gradual: the gentlest, up to the table's share, is gradual."""

import numpy as np

from bot.rules.book.iceberg import SHARES
from bot.rules.model.sites import Berg
from bot.rules.model.terrain import Terrain
from bot.terrain.noise import Feet, Field, Mask


def measure_steepness(berg: Berg, elevation: Feet) -> Field:
    """The mean step round each square, leaving out the steps that are climbed."""
    steepness = np.zeros(elevation.shape, np.int32)
    for feet, total in ((elevation, steepness), (elevation.T, steepness.T)):
        step = abs(feet[1:] - feet[:-1])
        step *= step < berg.steepest_step
        total[1:] += step
        total[:-1] += step
    rows = steepness[:-2] + steepness[1:-1] + steepness[2:]
    steepness[1:-1, 1:-1] += rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return steepness / 40


def find_gradual(berg: Berg, steepness: Field, bare: Mask) -> Mask:
    gradual, steep = SHARES[berg.kind][Terrain.GRADUAL], SHARES[berg.kind][Terrain.STEEP]
    values = steepness[bare]
    rank = round(len(values) * gradual / (gradual + steep))
    return bare & (steepness < float(np.partition(np.append(values, np.inf), rank)[rank]))
