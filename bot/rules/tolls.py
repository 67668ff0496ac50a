"""The cheapest way across a grid of tolls, found for every square at once."""

import numpy as np
from numpy.typing import NDArray

from bot.rules.model.grid import Area, Direction, Square, off_line

Tolls = NDArray[np.int64]

BARRED = 10**10


def cheapest_route(tolls: Tolls, area: Area, start: Square, goal: Square) -> list[Square]:
    """`tolls` covers `area`, and is at least 1. The route leaves out `start`; it is empty if barred."""
    rimmed = area.grown(1)
    to_go = _tolls_to(np.pad(tolls, 1, constant_values=BARRED), goal.x - rimmed.left, goal.y - rimmed.top)

    def toll_by(here: Square, there: Square) -> int:
        return int(to_go.item(there.y - rimmed.top, there.x - rimmed.left)) + here.is_diagonal_to(there)

    def indirectness(there: Square) -> tuple[int, float]:
        return max(abs(goal.x - there.x), abs(goal.y - there.y)), off_line(start, goal, there)

    route = [start]
    while (here := route[-1]) != goal:
        ways = {there: toll_by(here, there) for there in map(here.toward, Direction)}
        if (least := min(ways.values())) >= BARRED:
            return []
        route.append(min((there for there, toll in ways.items() if toll == least), key=indirectness))
    return route[1:]


def _tolls_to(tolls: Tolls, x: int, y: int) -> Tolls:
    """For each square, its own toll and the least that must be paid after it. A diagonal costs 1 more."""
    to_go = np.full_like(tolls, BARRED)
    to_go[y, x] = tolls[y, x]
    turns = [(np.rot90(to_go, turn), np.rot90(tolls, turn)) for turn in range(4)]
    sweeps = [(best, own[1:, 1:] + 1, own.cumsum(axis=0)) for best, own in turns]
    before = to_go + 1
    while (to_go < before).any():
        before = to_go.copy()
        # Each sweep carries every way found so far straight on to the edge, and then a step on the diagonal.
        for best, diagonal, paid in sweeps:
            best[:] = np.minimum.accumulate(best - paid, axis=0) + paid
            np.minimum(best[1:, 1:], best[:-1, :-1] + diagonal, out=best[1:, 1:])
    return to_go
