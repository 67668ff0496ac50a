import pytest

from bot.maps import Extent, draw_close_up, draw_map, frame, palette
from bot.rules.model.grid import Area, Square
from bot.rules.world.visibility import players_sight
from tests.maps.pixels import Plan
from tests.maps.scenes import berg, creature, lake


@pytest.mark.parametrize("focus", [None, Extent.ALL])
@pytest.mark.parametrize("size", [(30, 20), (140, 100), (1_000, 1_000)])
def test_a_token_stands_on_its_square(size, focus):
    encounter, atlas = lake(columns=size[0], rows=size[1])
    at = (size[0] * 2 // 3, size[1] // 3)
    encounter.creatures = [creature(8, "Ada", at, owner=1)]
    sight = players_sight(encounter, atlas)
    plan = Plan(draw_map(sight, focus), frame(sight, focus))
    assert plan.square_of(plan.pixels == palette.GOLD) == at


def test_a_token_and_the_summit_stand_on_their_squares_in_a_close_up():
    encounter, atlas = berg()
    x, y = summit = encounter.site.summit
    encounter.creatures = [creature(8, "Ada", (x + 3, y - 2), owner=1)]
    picture = draw_close_up(players_sight(encounter, atlas), Area.at(summit), [])
    plan = Plan(picture, Area.at(Square(x - 7, y - 7), 15))
    assert plan.square_of(plan.pixels == palette.GOLD) == (x + 3, y - 2)
    assert plan.square_of(plan.pixels == palette.RED) == summit
