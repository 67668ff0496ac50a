from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from bot.maps import draw_berg, draw_map, frame, palette
from bot.maps.picture import encode
from bot.maps.tokens.shapes import Role, Shape, draw_body
from bot.rules.model.cells import INCH
from bot.rules.model.creature import Side
from bot.rules.model.encounter import Rope
from bot.rules.model.grid import Area, Square
from bot.rules.model.position import PRONE, Climb, Depth, Face, InWater
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import acting_sight, gm_sight, players_sight
from tests.maps.pixels import Plan
from tests.maps.scenes import add_party, berg, break_ice, creature, decode, lake, paint

SHEET = (3 * INCH, 3 * INCH)


def board(sight, **options):
    """The top of a picture: its squares without the legend."""
    return decode(draw_map(sight, **options).data)[:320].tobytes()


def test_a_png_decodes_to_the_pixels_it_was_made_from():
    pixels = np.random.default_rng(1).integers(0, len(palette.RGB), (37, 53), np.uint8)
    Image.open(BytesIO(encode(pixels))).verify()
    assert (decode(encode(pixels)) == pixels).all()


@pytest.mark.parametrize("see", [players_sight, gm_sight])
def test_a_busy_lake_is_about_1000_pixels_wide_and_under_70_kib(see):
    encounter, atlas = lake()
    add_party(encounter)
    break_ice(encounter, atlas)
    picture = draw_map(see(encounter, atlas))
    assert 980 <= decode(picture.data).shape[1] <= 1024
    assert len(picture.data) <= 70 * 1024
    assert "Ezren at N14 (Medium, trapped)" in picture.alt


@pytest.mark.parametrize("see", [players_sight, acting_sight])
def test_thickness_and_hidden_creatures_leave_no_trace(see):
    thin, thick = lake(1, thickness=SHEET), lake(2, thickness=(30 * INCH, 30 * INCH))
    for encounter, _ in (thin, thick):
        encounter.creatures = [creature(2, "Tam", (3, 3), owner=1)]
    thick[0].creatures.insert(0, creature(1, "Troll", (3, 3), hidden=True))
    thick[0].ropes = [Rope(1, 2, tied=True)]
    assert draw_map(see(*thin)) == draw_map(see(*thick))
    assert draw_map(gm_sight(*thin)).data != draw_map(gm_sight(*thick)).data


def test_a_hidden_crevasse_shows_only_to_the_gm():
    plain, cracked = berg(across=50), berg(across=50)
    paint(*plain, (10, 10, 14, 11), terrain=Terrain.STEEP, drop=0, width=0, feature=0)
    paint(*cracked, (10, 10, 14, 11), terrain=Terrain.CREVASSE, crust=Terrain.STEEP, drop=500, feature=999)
    for draw in (draw_map, draw_berg):
        assert draw(players_sight(*plain)) == draw(players_sight(*cracked))
    assert palette.VIOLET in decode(draw_map(gm_sight(*cracked)).data)


def test_everything_that_a_square_can_hold_looks_different():
    fields = [{}, {"fragile": 1}, {"creaked": 5}, {"pinhole": 3}, {"pitons": 1}]
    fields += [{"terrain": Terrain.WATER}, {"terrain": Terrain.SHORE}]
    fields += [{"terrain": Terrain.TREE}, {"terrain": Terrain.BOULDER}]
    fields += [{"gauged": size} for size in Size]
    boards = set()
    for changes in fields:
        scene = lake(columns=5, rows=5, thickness=SHEET)
        paint(*scene, (2, 2, 3, 3), **changes)
        boards.add(board(players_sight(*scene)))
    assert len(boards) == len(fields)


def test_every_kind_and_state_of_token_looks_different():
    climb = Climb(Face.CLIFF, Square(0, 0), Square(0, 0), 15, 20)
    states = [
        {},
        {"owner": 1},
        {"side": Side.FOE},
        {"hidden": True},
        {"traits": [Trait.OBJECT]},
        {"position": PRONE},
        {"position": climb},
    ]
    states += [{"position": InWater(depth)} for depth in Depth]
    states += [{"hp": -1}, {"killed": True}, {"size": Size.TINY}]
    encounter, atlas = lake(columns=5, rows=5, thickness=SHEET)
    boards = set()
    for state in states:
        encounter.creatures = [creature(1, "Tam", (2, 2), **state)]
        boards.add(board(gm_sight(encounter, atlas)))
    assert len(boards) == len(states)


@pytest.mark.parametrize(("size", "squares"), [(Size.MEDIUM, 1), (Size.LARGE, 2), (Size.COLOSSAL, 6)])
def test_a_token_fills_its_space(size, squares):
    encounter, atlas = lake(thickness=SHEET)
    encounter.creatures = [creature(8, "Tam", (4, 4), size, owner=1)]
    gold = decode(draw_map(players_sight(encounter, atlas)).data)[:900] == palette.GOLD
    assert gold.any(axis=0).sum() == pytest.approx(31 * squares, abs=8)


@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (1, 300), (300, 1), (32, 32), (1056, 1056)])
def test_any_map_draws_with_two_hundred_awkward_names(columns, rows):
    encounter, atlas = lake(columns=columns, rows=rows, river=True)
    names = ["Åsa", "🐻" * 32, "\u202eשלג", "雪女", " "]
    encounter.creatures = [
        creature(n + 1, names[n % 5], (n % min(columns, 20), n % min(rows, 9)), Size(n % 9 + 1))
        for n in range(200)
    ]
    picture = draw_map(gm_sight(encounter, atlas))
    assert decode(picture.data).shape[1] <= 1024
    assert len(picture.alt.encode("utf-16-le")) <= 2 * 1024
    assert picture.alt.endswith(" more.")


@pytest.mark.parametrize("length", [1, 10, 900])
def test_a_route_and_its_stops_are_drawn(length):
    sight = players_sight(*lake(columns=1000, rows=100, thickness=SHEET))
    route = [Square(50 + x, 50 + x % 3) for x in range(length)]
    assert palette.ROUTE in decode(draw_map(sight, route=route).data)[:900]
    assert draw_map(sight, route=route, stops=route[::4]).data != draw_map(sight, route=route).data


def test_sides_differ_in_outline_alone():
    outlines = [
        draw_body(Shape(role, palette.INK), 31) != palette.CLEAR for role in Role if role != Role.HIDDEN
    ]
    assert min((one != other).mean() for one, other in combinations(outlines, 2)) > 0.1


def test_a_creature_at_home_under_the_ice_is_not_shown_as_trapped():
    encounter, atlas = lake(thickness=SHEET)
    pike = creature(1, "Pike", (2, 2), traits=[Trait.NO_BREATH], position=InWater(Depth.TRAPPED))
    encounter.creatures = [pike]
    trapped = board(players_sight(encounter, atlas))
    pike.sheet = replace(pike.sheet, swim_speed=60)
    assert board(players_sight(encounter, atlas)) != trapped
    assert "(Medium, under the ice)" in draw_map(players_sight(encounter, atlas)).alt


def test_a_blast_is_framed_outlined_and_described():
    sight = players_sight(*lake(columns=300, rows=300, thickness=SHEET))
    blast = Area(20, 30, 23, 32).squares()
    picture = draw_map(sight, blast=blast)
    plan = Plan(picture, frame(sight, blast[0], include=blast))
    assert [at for at in plan.area.squares() if palette.FLAME in plan.under(*at)] == blast
    assert "A blast covers 6 of the squares in U31:W32." in picture.alt


def test_threads_draw_the_same_bytes():
    encounter, atlas = berg()
    add_party(encounter)
    with ThreadPoolExecutor(2) as pool:
        pictures = set(pool.map(lambda _: draw_map(gm_sight(encounter, atlas)), range(8)))
    assert len(pictures) == 1
