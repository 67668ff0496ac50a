"""Frozen lakes and rivers: a shore that everyone sees, and ice whose thickness is a secret."""

from functools import partial

import numpy as np
from msgspec.structs import replace

from bot.rules.model.cells import INCH, Cells, open_water
from bot.rules.model.grid import Area, Direction, Square
from bot.rules.model.sites import Lake
from bot.rules.model.terrain import Terrain
from bot.rules.world.atlas import Atlas
from bot.terrain.chunks import start_atlas
from bot.terrain.noise import Field, Noise, axes, ease
from bot.terrain.shore import CROSSINGS, Course, chart_course, find_landing, measure_offshore

USUAL_THICKNESS = (3 * INCH // 2, 14 * INCH)


def make_lake(
    seed: int,
    *,
    columns: int,
    rows: int,
    river: bool,
    thickness: tuple[int, int] | None,
    flow: Direction = Direction.S,
) -> tuple[Lake, Atlas]:
    """`thickness` bounds the ice, in hundredths of an inch. Equal ends make a sheet with no shore."""
    thinnest, thickest = sorted(thickness or USUAL_THICKNESS)
    lake = Lake(
        columns=columns,
        rows=rows,
        landing=Square(columns // 2, rows // 2),
        river=river,
        sheet=thinnest == thickest,
        thinnest=thinnest,
        thickest=thickest,
        flow=flow,
        crossing=CROSSINGS[flow],
    )
    if not lake.sheet:
        lake = replace(lake, landing=find_landing(seed, lake))
    return lake, start_atlas(partial(draw_lake, seed, lake), lake.bounds)


def draw_lake(seed: int, lake: Lake, area: Area) -> Cells:
    cells = open_water(area.rows, area.columns)
    if lake.sheet:
        cells["terrain"], cells["thickness"] = Terrain.ICE, lake.thickest
        return cells
    offshore = measure_offshore(seed, lake, area)
    strength = _measure_strength(seed, lake, area, offshore)
    # Squared, because the rows of the table are narrow at the thin end and wide at the thick.
    thickness = np.rint(lake.thinnest + (lake.thickest - lake.thinnest) * strength * strength)
    cells["terrain"] = np.where(offshore > 0, Terrain.ICE, Terrain.SHORE)
    cells["thickness"] = np.where(offshore > 0, thickness, 0)
    return cells


def _measure_strength(seed: int, lake: Lake, area: Area, offshore: Field) -> Field:
    """From 0 for the thinnest ice to 1 for the thickest, which is in the shallows."""
    xs, ys = axes(area)
    course = chart_course(lake, area)
    narrow = course.width if lake.river else min(lake.columns, lake.rows)
    patch = min(1.5 + narrow / 18, 7)
    patches = Noise(seed, "patches", patch, patch / 2).over(xs, ys)
    if lake.river:
        strength = _weaken(0.7 + 0.3 * patches, -0.1 - patches) * _spare_current(seed, course)
    else:
        strength = _weaken(0.58 + 0.4 * patches, 0.14 - patches)
    shallows = 1 - ease(offshore / min(0.5 + narrow / 8, 7))
    return strength + (1 - strength) * shallows


def _weaken(strength: Field, warmth: Field) -> Field:
    return strength * (1 - ease(warmth / 0.6))


def _spare_current(seed: int, course: Course) -> Field:
    """The part of its strength that the current leaves the ice. Where the flow slackens there is a bridge."""
    meander = course.sample(Noise(seed, "current", max(course.width / 4, 4), max(course.width / 8, 4)))
    middle = (course.width - 1) * (0.3 + 0.4 * ease(0.5 + meander))
    reach = min(1.2 + course.width / 9, 14)
    flow = 0.32 + 0.68 * ease(0.72 + 2 * course.sample(Noise(seed, "flow", 2.5, 2.5)))
    return 1 - flow * (1 - ease(abs(course.across - middle) / reach))
