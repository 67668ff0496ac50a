from bot.maps import text_map
from bot.rules.model.cells import INCH
from bot.rules.model.grid import Square
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.relief import POOLED_FEATURES
from bot.rules.world.visibility import gm_sight, players_sight
from tests.maps.scenes import berg, creature, flat_berg, lake, paint


def split(text):
    grid, rest = text.split("\n\n", 1)
    return grid.split("\n"), rest


def test_the_gm_reads_the_rows_of_the_table():
    encounter, atlas = lake(columns=10, rows=1, thickness=(INCH, INCH))
    for x, inches in enumerate((0.5, 1, 2, 4, 6, 12, 24, 48, 49)):
        paint(encounter, atlas, (x, 0, x + 1, 1), thickness=inches * INCH)
    assert split(text_map(gm_sight(encounter, atlas)))[0] == ["1234567782"]


def test_players_read_only_what_they_know():
    encounter, atlas = lake(columns=6, rows=1, thickness=(5 * INCH, 5 * INCH))
    paint(encounter, atlas, (0, 0, 1, 1), terrain=Terrain.SHORE)
    paint(encounter, atlas, (2, 0, 4, 1), gauged=Size.MEDIUM)
    paint(encounter, atlas, (3, 0, 5, 1), fragile=1)
    paint(encounter, atlas, (5, 0, 6, 1), terrain=Terrain.WATER)
    encounter.creatures = [creature(1, "Kyra\n\u202e", (1, 0)), creature(2, "Troll", (2, 0), hidden=True)]
    grid, rest = split(text_map(players_sight(encounter, atlas)))
    assert grid == ["=?Ms!~"]
    assert rest.startswith("First square: A1.")
    assert "s fragile gauged ice, holds Small" in rest
    assert "Kyra at B1" in rest
    assert "Troll" not in rest


def test_berg_symbols_and_hidden_crevasses():
    encounter, atlas = berg(across=50)
    kinds = (Terrain.GRADUAL, Terrain.STEEP, Terrain.CLIFF, Terrain.CREVASSE, Terrain.POOL, Terrain.CREVASSE)
    for x, terrain in enumerate(kinds):
        paint(encounter, atlas, (x, 0, x + 1, 1), terrain=terrain)
    paint(encounter, atlas, (5, 0, 6, 1), crust=Terrain.STEEP, feature=999)
    grid, rest = split(text_map(gm_sight(encounter, atlas)))
    assert grid[0].startswith(".^#vov~")
    assert "Hidden crevasses: F1" in rest
    grid, rest = split(text_map(players_sight(encounter, atlas)))
    assert grid[0].startswith(".^#vo^~")
    assert "Hidden" not in rest


def test_walls_cliffs_and_crevasses_are_listed_with_their_true_heights():
    scene = flat_berg()
    paint(*scene, (12, 12, 13, 13), terrain=Terrain.CLIFF, elevation=60, drop=75)
    paint(*scene, (20, 20, 21, 21), elevation=32, wall_east=80)
    paint(*scene, (25, 25, 26, 31), terrain=Terrain.CREVASSE, drop=50, width=6, feature=7)
    paint(*scene, (28, 25, 29, 27), terrain=Terrain.CREVASSE, drop=15, width=5, feature=POOLED_FEATURES[0])
    lines = text_map(players_sight(*scene)).splitlines()
    assert "40 ft at M13" in lines
    assert "12 ft at U21/V21" in lines
    assert "6 ft wide, 20 ft deep, Z26 to Z31, sea at the bottom" in lines
    assert "5 ft wide, 15 ft deep, AC26 to AC27, with a pool" in lines


def test_a_large_map_gives_two_hundred_squares_a_side_round_the_focus():
    sight = players_sight(*lake(columns=500, rows=500, thickness=(INCH, INCH)))
    grid, rest = split(text_map(sight, Square(126, 300)))
    assert (len(grid), {len(row) for row in grid}) == (200, {200})
    assert rest.startswith("First square: AA201.")
