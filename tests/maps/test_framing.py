import pytest

from bot.maps import Extent, draw_close_up, draw_map, frame
from bot.rules.model.grid import Area, Square
from bot.rules.model.position import Depth, InWater
from bot.rules.world.visibility import players_sight
from bot.table.new_games import BergWish, open_berg
from tests.maps.scenes import creature, lake
from tests.rules.scenes import sheet


def big_lake(*creatures):
    encounter, atlas = lake(columns=400, rows=300)
    encounter.creatures = list(creatures)
    return players_sight(encounter, atlas)


def shows(area, *square):
    return area.covers(Area.at(Square(*square)))


def test_a_small_map_is_shown_whole():
    assert frame(players_sight(*lake(columns=30, rows=12)), Square(0, 0)) == Area(0, 0, 30, 12)


@pytest.mark.parametrize("focus", [(0, 0), (399, 299), (200, 1), (77, 150)])
def test_a_window_holds_its_focus_and_stays_on_the_map(focus):
    area = frame(big_lake(), Square(*focus))
    assert shows(area, *focus)
    assert Area(0, 0, 400, 300).covers(area)
    assert 20 <= area.columns == area.rows <= 30


def test_trouble_comes_before_players_and_players_before_the_rest():
    wolf, hero = creature(1, "Wolf", (10, 10)), creature(2, "Hero", (100, 100), owner=7)
    victim = creature(3, "Guide", (300, 200), position=InWater(Depth.TRAPPED))
    assert shows(frame(big_lake(wolf, hero, victim)), 300, 200)
    assert shows(frame(big_lake(wolf, hero)), 100, 100)


def test_an_empty_map_shows_the_landing():
    sight = big_lake()
    assert shows(frame(sight), *sight.encounter.site.landing)


def test_a_long_route_is_shown_as_far_as_fits():
    route = [Square(x, 50) for x in range(100, 300)]
    area = frame(big_lake(), route[0], route)
    assert area.columns == 48
    assert shows(area, 100, 50)
    assert shows(area, 140, 50)


@pytest.mark.parametrize("noticed", [(110, 100), (100, 140), (260, 100), (0, 200)])
@pytest.mark.parametrize("focus", [None, Square(100, 100), Extent.ALL])
def test_the_frame_widens_to_include_what_the_post_is_about(focus, noticed):
    sight = big_lake(creature(1, "Hero", (100, 100), owner=7))
    area = frame(sight, focus, include=[Square(*noticed)])
    assert shows(area, 100, 100) and shows(area, *noticed)
    assert area.name in draw_map(sight, focus, include=[Square(*noticed)]).alt


def test_a_close_up_centres_fifteen_squares_on_the_creature():
    game = sheet(8)
    game.add("Ada", "M13")
    assert "F6:T20" in draw_close_up(game.seen, game["Ada"].space, []).alt


def test_a_growler_is_framed_with_little_sea_unless_someone_is_out_in_it():
    encounter, atlas, _ = open_berg(2, BergWish(across=50))
    assert frame(players_sight(encounter, atlas)).columns == 14
    encounter.creatures = [creature(1, "Ada", (0, 0), position=InWater())]
    assert shows(frame(players_sight(encounter, atlas)), 0, 0)
