"""The search that takes many squares at once, against the one that takes them singly."""

import random
from math import inf

import pytest

from bot.rules.gm.odds.lake_search import lake_route
from bot.rules.gm.odds.search import near_route
from bot.rules.gm.odds.stops import journey_along
from bot.rules.gm.odds.surveys import Surveys
from bot.rules.gm.odds.traveller import Traveller
from bot.rules.model.cells import INCH
from bot.rules.model.creature import Pace
from bot.rules.model.grid import Area, Square
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from tests.marks import mostly_slow
from tests.rules.scenes import HOPELESS, sheet

SIDE = 10
PATCHES = [
    *((Terrain.ICE, inches * INCH) for inches in (1, 3, 3, 3, 3, 5)),
    *((terrain, 0) for terrain in (Terrain.SHORE, Terrain.WATER, Terrain.TREE)),
]


def make_traveller(seed):
    rng, game = random.Random(seed), sheet(3, side=SIDE)
    ground, patches = game.truth.chart, rng.sample(PATCHES, 5)
    with ground.edit(Area(2, 0, SIDE, SIDE)) as cells:
        for x, y in Area(0, 0, SIDE - 2, SIDE).squares():
            cells["terrain"][y, x], cells["thickness"][y, x] = rng.choice(patches)
    ground.save()
    game.rule(slow_ice=rng.random() < 0.5, first_size_penalty=rng.random() < 0.7)
    size, speed = rng.choice([Size.MEDIUM, Size.LARGE]), rng.choice([5, 10, 15, 20, 35])
    game.add("Ada", "A1", size=size, speed=speed, perception=HOPELESS)
    for verb in rng.choice([[], ["prone"], ["gauge"], ["prone", "gauge"]]):
        game.act("Ada", verb)
    goal = Square(rng.randrange(4, SIDE - 1), rng.randrange(SIDE - 1))
    return Traveller(Surveys(game.truth), game["Ada"], goal, rng.choice([Pace.WALK, Pace.WALK, Pace.CRAWL]))


def risk_by(search, one):
    found = search(one, 100_000, inf)
    assert found.is_proved
    return journey_along(one, found.route).risk if found.route else inf


@pytest.mark.parametrize("first_seed", mostly_slow(range(0, 600, 20)))
def test_both_searches_prove_the_same_chance(first_seed):
    for one in map(make_traveller, range(first_seed, first_seed + 20)):
        assert risk_by(lake_route, one) == pytest.approx(risk_by(near_route, one))


def test_with_no_effort_to_spend_it_still_arrives_but_proves_nothing():
    """300 ft of ice at 30 ft a round, with a roll after each."""
    game = sheet(3, side=61)
    game.add("Ada", "A30", perception=HOPELESS)
    one = Traveller(Surveys(game.truth), game["Ada"], Square(60, 29), Pace.WALK)
    found = lake_route(one, 0, inf)
    assert not found.is_proved and len(journey_along(one, found.route).stops) == 10


def test_with_no_effort_to_spend_it_still_turns_back_from_a_dead_end():
    game = sheet(8, side=40)
    game.paint("T1:T36", Terrain.WATER)
    game.add("Ada", "R2")
    one = Traveller(Surveys(game.truth), game["Ada"], Square(22, 1), Pace.WALK)
    assert journey_along(one, lake_route(one, 0, inf).route).risk == 0
