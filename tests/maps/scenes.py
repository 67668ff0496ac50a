"""Encounters to draw."""

from io import BytesIO

import numpy as np
from msgspec.structs import replace
from PIL import Image

from bot.rules.book.iceberg import Figures, kind_of
from bot.rules.model.cells import Cell
from bot.rules.model.creature import Creature
from bot.rules.model.dice import Dice
from bot.rules.model.encounter import Encounter, Rope
from bot.rules.model.grid import Area, Square
from bot.rules.model.position import PRONE, Carried, Climb, Depth, Face, InWater
from bot.rules.model.sheet import Sheet, Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.terrain_map import Ground
from bot.table.new_games import open_lake
from bot.terrain import make_berg, make_lake

STREAM = """\
**========*
=*======@==
55544345567
4321~223448
555@4455555
===========
==**====*==
"""


def drawn(data):
    return open_lake(1, None, None, None, river=None, text_map=data)[:2]


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def decode(png):
    return np.asarray(Image.open(BytesIO(png)))


def lake(seed=1, columns=30, rows=30, river=False, thickness=None):
    site, atlas = make_lake(seed, columns=columns, rows=rows, river=river, thickness=thickness)
    return Encounter(site, Dice(seed)), atlas


def berg(seed=1, across=300, height=100):
    site, atlas = make_berg(seed, Figures(kind_of(across), across, height, 9 * height))
    return Encounter(site, Dice(seed)), atlas


def creature(id, name, at, size=Size.MEDIUM, traits=(), hp=10, **state):
    return Creature(id, Sheet(name, size, traits=frozenset(traits)), Square(*at), hp, **state)


def paint(encounter, atlas, area, **fields):
    ground = Ground(encounter, atlas)
    with ground.edit(Area(*area)) as cells:
        for field, value in fields.items():
            cells[field] = value
    ground.save()


def flat_berg():
    """A berg painted level at 20 ft over all that a map of W23 shows."""
    scene = berg(across=300)
    paint(*scene, (8, 8, 36, 36), **Cell(Terrain.GRADUAL, elevation=20)._asdict())
    return scene


def add_party(encounter, corner=(0, 0)):
    """Ten tokens, in most of the states that a token can show."""
    party = [
        creature(1, "Valeros", (11, 12), owner=1, position=InWater()),
        creature(2, "Kyra", (7, 14), owner=2, position=PRONE),
        creature(3, "Ezren", (13, 13), owner=3, position=InWater(Depth.TRAPPED)),
        creature(4, "Merisiel", (16, 8), owner=4),
        creature(5, "Wolf 1", (20, 18)),
        creature(6, "Wolf 2", (22, 17), hp=-20),
        creature(7, "Frost Giant", (19, 21), Size.LARGE),
        creature(8, "Sled", (12, 7), Size.LARGE, [Trait.OBJECT], puller=4),
        creature(9, "Toad", (16, 8), Size.DIMINUTIVE, owner=4, position=Carried(4)),
        creature(
            10, "Harsk", (8, 19), owner=5, position=Climb(Face.CLIFF, Square(8, 18), Square(8, 18), 15, 20)
        ),
    ]
    encounter.creatures = [
        replace(one, at=Square(one.at.x + corner[0], one.at.y + corner[1])) for one in party
    ]
    encounter.ropes = [Rope(2, 1, tied=True)]


def break_ice(encounter, atlas):
    paint(encounter, atlas, (5, 12, 11, 18), gauged=Size.MEDIUM)
    paint(encounter, atlas, (5, 16, 9, 18), gauged=Size.LARGE)
    for hole in (Area(11, 12, 12, 13), Area(18, 12, 20, 14)):
        paint(encounter, atlas, hole.grown(1), fragile=1)
        paint(encounter, atlas, hole, terrain=Terrain.WATER)
    paint(encounter, atlas, (15, 16, 17, 17), creaked=Size.MEDIUM)
    paint(encounter, atlas, (14, 20, 15, 21), pinhole=Size.TINY)
    paint(encounter, atlas, (6, 14, 7, 15), pitons=1)
