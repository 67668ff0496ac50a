"""A fall is a difference in height, whatever was done to the ground."""

import pytest

from bot.rules.model import actions as do
from bot.rules.model.creature import Pace
from bot.rules.model.grid import Direction
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import gm_sight
from tests.marks import mostly_slow
from tests.rules.properties import texts
from tests.rules.properties.mixed_play import mixed_play
from tests.rules.random_play import new_game
from tests.rules.scenes import SURE, Game, area, berg


def floor(chart, creature, at):
    cells = map(chart.cell, texts.squares(creature, at))
    return max(max(0, cell.elevation - cell.drop * (cell.terrain == Terrain.CREVASSE)) for cell in cells)


@pytest.mark.parametrize("size", [Size.MEDIUM, Size.LARGE])
@pytest.mark.parametrize(("depth", "feet", "dice"), [(50, 50, ["5d6"]), (150, 100, ["2d3", "6d6"])])
def test_a_crevasse_painted_under_a_mount_is_a_fall_for_both(size, depth, feet, dice):
    game = berg()
    game.add("Horse", "E5", size=size)
    game.add("Pip", "D5", size=Size.SMALL)
    game.act("Pip", "ride", "Horse")
    events = game.paint("E1:G26", Terrain.CREVASSE, depth)
    assert [fall.feet for fall in events.of("fell")] == [feet, feet]
    assert [roll.dice for roll in events.rolls("fall")] == dice * 2


def test_a_flier_stays_above_a_painted_crevasse():
    game = berg()
    game.add("Bat", "E5", Trait.FLYING)
    assert not game.paint("E1:G26", Terrain.CREVASSE, 50).of("fell")


@pytest.mark.parametrize("where", ["D5", "E4", "E6", "E5"])
def test_a_pool_painted_by_a_climber_changes_nothing(where):
    game = berg()
    game.paint("F1:H26", Terrain.CLIFF, 60)
    game.add("Ada", "E5", climb=SURE)
    game.act("Ada", "climb", "F5")
    game.paint(where, Terrain.POOL, 3)
    assert (game["Ada"].climb.height, game["Ada"].climb.top) == (15, 60)


@pytest.mark.parametrize(
    ("change", "drop"),
    [
        (do.Paint(area("E5"), Terrain.GRADUAL, elevation=150), 10),
        (do.Paint(area("F1:H26"), Terrain.CLIFF, 20), 20),
        (do.RaiseWall(area("F1:H26"), Direction.W, 30), 30),
    ],
)
def test_a_climber_falls_no_further_than_the_face_now_is(change, drop):
    game = berg()
    game.paint("F1:H26", Terrain.CLIFF, 60)
    game.add("Ada", "E5", climb=SURE, speed=100)
    game.act("Ada", "climb", "F5")
    game.do(change)
    assert [fall.feet for fall in game.edit("Ada", nonlethal=101).of("fell")] == [drop]


def test_a_new_sea_cliff_is_as_high_as_the_ground_that_broke():
    game = Game(*new_game("super", 1))
    game.add("Ada", climb=SURE)
    game.edit("Ada", at=game.encounter.site.summit)
    game.do(do.Drift(100, warm=True))
    chart, brink = game.truth.chart, game["Ada"].at
    while chart.cell(sea := brink.toward(Direction.E)).terrain != Terrain.WATER:
        brink = sea
    game.edit("Ada", at=brink)
    game.move("Ada", sea)
    climb = game["Ada"].climb
    assert climb.top == floor(chart, game["Ada"], brink) > 15
    assert [fall.feet for fall in game.edit("Ada", nonlethal=101).of("fell")] == [climb.top - 15]


@pytest.mark.parametrize("kind", ["growler", "standard", "super"])
@pytest.mark.parametrize("seed", mostly_slow(range(10)))
@pytest.mark.thorough
def test_in_random_play_no_face_or_fall_exceeds_the_drop(kind, seed):
    for step in mixed_play(kind, seed, 200):
        was, now = (gm_sight(encounter, step.atlas).chart for encounter in (step.before, step.after))
        for one in step.after.creatures:
            if climb := one.climb:
                highest = max(now.cell(at).elevation for at in one.space.grown(1).squares())
                assert climb.height <= climb.top <= highest - floor(now, one, climb.foot)
        for fall in step.events.of("fell"):
            faller = step.before.find(fall.who.id) or step.after.find(fall.who.id)
            if fall.who not in [push.who for push in step.events.of("pushed")]:  # A push unseats a rider.
                faller = texts.bearer(step.before, faller)
            near = faller.space_at(fall.at).grown(1).squares()
            highest = max(chart.cell(at).elevation for chart in (was, now) for at in near)
            assert fall.feet <= highest - floor(now, faller, fall.at)


@pytest.mark.parametrize(("lip", "feet"), [(108, 42), (92, 58)])
def test_a_missed_jump_falls_from_where_it_took_off(lip, feet):
    game = berg()
    game.paint("F1:G26", Terrain.CREVASSE, 50, elevation=lip)
    game.add("Ada", "E5")
    assert [fall.feet for fall in game.act("Ada", "jump", "H5", die=1).of("fell")] == [feet]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_stumble_over_a_brink_into_a_crevasse_falls_the_whole_way(hidden):
    game = berg()
    game.paint("E1:E26", Terrain.STEEP, elevation=95)
    game.paint("F1:Z26", Terrain.GRADUAL, elevation=60)
    game.paint("F1:G26", Terrain.CREVASSE, 25, hidden=hidden)
    game.add("Ada", "C5")
    assert sum(fall.feet for fall in game.move("Ada", "E5", Pace.RUN, die=1).of("fell")) == 95 - 35


def test_whoever_catches_the_far_edge_hangs_at_its_height():
    game = berg()
    game.paint("F1:G26", Terrain.CREVASSE, 50, elevation=108)
    game.add("Ada", "E5", reflex=SURE)
    game = game.fork(2)
    game.act("Ada", "jump", "H5", die=11)
    assert game["Ada"].climb.height == 42


def test_a_climber_who_has_turned_back_is_not_shaken_off_by_a_paint():
    game = berg()
    game.paint("F1:H26", Terrain.CLIFF, 60)
    game.add("Ada", "E5", climb=SURE)
    game.act("Ada", "climb", "F5")
    game.tick(2)
    game.move("Ada", "D5")
    game.tick()
    before = game["Ada"].climb
    game.paint("E6", Terrain.POOL, 3)
    assert before.down
    assert game["Ada"].climb == before
