"""A battle map for a virtual tabletop: the bare ground as a PNG, and as Universal VTT with its walls."""

from typing import NamedTuple

import numpy as np
from msgspec import json

from bot.maps.alt_text import describe_ground
from bot.maps.framing import Focus, centre_window, frame
from bot.maps.layers import ground, heights, overlays
from bot.maps.obstacles import find_rises, trace_borders
from bot.maps.picture import Picture, encode
from bot.maps.sites import style_of
from bot.maps.squares import find_borders, read_with_border
from bot.rules.model.grid import Area
from bot.rules.model.terrain import IS_BLOCKED
from bot.rules.world.relief import Step
from bot.rules.world.visibility import Sight

PIXELS_PER_SQUARE = 70
# These keep both files within one upload, and the picture within what a graphics card takes.
MOST_SQUARES = 60 * 60
LONGEST_SIDE = 116


class BattleMap(NamedTuple):
    area: Area
    picture: Picture
    universal_vtt: bytes


def export_battle_map(sight: Sight, focus: Focus) -> BattleMap:
    """`sight` must be the players', since the files end up in front of them."""
    action, bounds = frame(sight, focus), sight.chart.bounds
    windows = (centre_window(action, side, bounds) for side in range(LONGEST_SIDE, 0, -1))
    area = next(window for window in windows if window.columns * window.rows <= MOST_SQUARES)
    style, around = style_of(sight)._replace(art=b"", flow=None), read_with_border(sight, area)
    around["gauged"] = around["creaked"] = 0
    canvas = ground.paint_ground(style, around, area, PIXELS_PER_SQUARE)
    overlays.draw_overlays(canvas, around, style, truth=False)
    walls = trace_borders(find_borders(np.pad(IS_BLOCKED[around["terrain"][1:-1, 1:-1]], 1)))
    if style.berg:
        rises = find_rises(around, style.berg.steepest_step)
        heights.draw_faces(canvas, rises)
        walls += trace_borders(np.array([steps.kind == Step.WALL for steps in rises[::2]]))
    picture = Picture(encode(canvas.pixels, 4), describe_ground(sight, area, around[1:-1, 1:-1]))
    document = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": area.columns, "y": area.rows},
            "pixels_per_grid": PIXELS_PER_SQUARE,
        },
        "line_of_sight": [[{"x": x, "y": y} for x, y in wall] for wall in walls],
        "portals": [],
        "lights": [],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "image": picture.data,  # msgspec writes bytes as Base64.
    }
    return BattleMap(area, picture, json.encode(document))
