import json
from io import BytesIO

import numpy as np
from PIL import Image

from bot.maps.vtt import export_battle_map
from bot.rules.model.grid import Square
from bot.rules.world.visibility import players_sight
from tests.maps.scenes import drawn, flat_berg, paint


def export(scene, focus=None):
    area, picture, data = export_battle_map(players_sight(*scene), focus)
    return area, picture.data, json.loads(data)


def walls_of(document):
    return [[(corner["x"], corner["y"]) for corner in wall] for wall in document["line_of_sight"]]


def test_trees_and_boulders_are_outlined_on_a_picture_of_70_pixels_a_square():
    _, png, document = export(drawn(b"**3==\n==3==\n==3=@"))
    assert Image.open(BytesIO(png)).size == (350, 210)
    assert document["format"] == 0.3
    assert document["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 5, "y": 3},
        "pixels_per_grid": 70,
    }
    assert document["portals"] == document["lights"] == []
    assert walls_of(document) == [
        [(2, 0), (2, 1), (0, 1), (0, 0), (2, 0)],
        [(5, 2), (5, 3), (4, 3), (4, 2), (5, 2)],
    ]


def test_an_ice_wall_lies_on_its_border_counted_from_the_pictures_corner():
    scene = flat_berg()
    paint(*scene, (20, 20, 21, 23), wall_east=15, elevation=35)
    area, _, document = export(scene, Square(45, 45))
    assert area.corner != (0, 0)
    assert [(21 - area.left, 23 - area.top), (21 - area.left, 20 - area.top)] in walls_of(document)


def test_the_busiest_map_fits_one_upload():
    rows = np.random.default_rng(1).choice(list("~=3*@"), (200, 200))
    area, picture, data = export_battle_map(
        players_sight(*drawn("\n".join(map("".join, rows)).encode())), None
    )
    assert (area.columns, area.rows) == (60, 60)
    assert len(picture.data) + len(data) < 10 * 2**20
