"""Routes: walks, climbs and jumps, and stopping to ask."""

from heapq import nlargest
from itertools import pairwise, product
from random import Random

import pytest
from msgspec.structs import replace

from bot.rules.book.iceberg import roll_figures
from bot.rules.model.actions import Condition, Heading, Paint, RaiseWall
from bot.rules.model.cells import chunk_area
from bot.rules.model.dice import Dice
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import Why
from bot.rules.model.grid import Area, Direction, Square, feet_between
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.movement import pathfinding
from bot.rules.movement.long_walks import find_walk
from bot.rules.movement.step_costs import Mover, Way
from bot.rules.movement.step_grids import StepMap, blocks_under, steps_from, tile_of
from bot.rules.world.atlas import Atlas
from bot.terrain import make_berg
from tests.rules.scenes import SURE, Game, berg, chance_of, refused, sheet, square


def maze(seed, *traits, size=Size.MEDIUM):
    rng, game = Random(seed), berg(side=18)
    for _ in range(14):
        x, y = rng.randrange(3, 18), rng.randrange(18)
        strip = Area(x, y, x + rng.choice((1, 2, 7)), y + rng.choice((1, 2, 7))).clipped(
            game.encounter.site.bounds
        )
        terrain = rng.choice(
            [Terrain.CLIFF, Terrain.CREVASSE, Terrain.WATER, Terrain.POOL, Terrain.STEEP, None]
        )
        game.do(Paint(strip, terrain, 20) if terrain else RaiseWall(strip, rng.choice([*Direction][:4]), 20))
    game.add("Ada", "A9", *traits, size=size)
    return game


def walkable(mover):
    """A plain flood fill."""
    reached, edge = {mover.creature.at}, [mover.creature.at]
    for here in edge:
        for there in (here.toward(way) for way in Direction):
            if there not in reached and (step := mover.step(here, there)) and step.is_walk:
                reached.add(there)
                edge.append(there)
    return edge


def walk_to(game, goal):
    """Leg by leg, as a standing order would. False at the first step that is no walk."""
    sight, ada = game.seen, replace(game["Ada"])
    mover = Mover(sight, ada)
    while ada.at != goal:
        route = pathfinding.find_route(sight, ada, goal)
        steps = [mover.step(*pair) for pair in pairwise([ada.at, *route])]
        if not (route and all(step and step.is_walk for step in steps)):
            return False
        ada.at = route[-1]
    return True


def assert_walks(game, goals, rng):
    """To the far end of the flood, to the squares that it comes longest round to, and to any others."""
    start, *reachable = walkable(Mover(game.seen, game["Ada"]))
    lateness = {at: number / feet_between(start, at) for number, at in enumerate(reachable)}
    awkward = nlargest(goals // 3, reachable, key=lateness.get)
    for goal in [*reachable[-1:], *awkward, *rng.sample(reachable, min(goals, len(reachable)))]:
        assert walk_to(game, goal), (start, goal)


@pytest.mark.parametrize("size", [Size.MEDIUM, Size.LARGE])
@pytest.mark.parametrize("seed", range(4))
def test_a_walk_is_found_whenever_one_exists(seed, size):
    assert_walks(maze(seed, size=size), 6, Random(seed))


def rolled_berg(seed, across, **numbers):
    site, atlas = make_berg(seed, roll_figures(Dice(seed), across=across))
    game = Game(Encounter(site, Dice(seed)), atlas)
    game.add("Ada", **numbers)
    return game


def test_a_walk_is_found_on_the_far_side_of_the_berg():
    game = rolled_berg(5, 600, climb=8)
    game.edit("Ada", at=Square(9, 64))
    assert walk_to(game, Square(14, 54))


@pytest.mark.parametrize("is_open", [True, False])
def test_a_walk_goes_round_a_cliff_of_any_length(is_open):
    game = berg(side=200)
    game.do(Paint(Area(100, 0, 101, 199 if is_open else 200), Terrain.CLIFF, 30))
    game.add("Ada", climb=9)
    game.edit("Ada", at=Square(99, 2))
    assert walk_to(game, Square(102, 2)) == is_open


@pytest.mark.slow
@pytest.mark.parametrize(("across", "seed"), [*product((80, 600), range(6)), (1_200, 2), (2_100, 1)])
def test_a_walk_is_found_on_a_rolled_berg(seed, across):
    size = Size.LARGE if seed % 3 == 2 else Size.MEDIUM
    assert_walks(rolled_berg(seed, across, climb=8, size=size), 9, Random(seed))


@pytest.mark.parametrize(
    ("size", "traits"),
    [(Size.MEDIUM, ()), (Size.HUGE, ()), (Size.LARGE, (Trait.WATER_WALK,)), (Size.SMALL, (Trait.FLYING,))],
)
@pytest.mark.parametrize("seed", range(2))
def test_the_pathfinders_arrays_allow_just_the_steps_that_can_be_taken(seed, size, traits):
    game = maze(seed, *traits, size=size)
    mover, bounds, goal = Mover(game.seen, game["Ada"]), game.encounter.site.bounds, square("B2")
    ways = steps_from(mover, bounds, goal).ways
    for here in (at for at in bounds.squares() if bounds.covers(Area.at(at, size.span))):
        for heading, way in enumerate(Direction):
            step = mover.step_toward(here, here.toward(way), goal)
            assert ways[heading, here.y, here.x] == (step.way if step else Way.BARRED), (here.name, way)


@pytest.mark.parametrize("corner", [(88, 97), (89, 96), (96, 88), (97, 184), (185, 193)])
def test_a_tile_reads_no_block_but_its_own(corner):
    game, chunks = berg(side=300), set()
    game.add("Ada", "A1", size=Size.COLOSSAL)
    chunk, tile = game.atlas.chunk(0), tile_of(*corner, game.encounter.site.bounds)
    game.atlas = Atlas(lambda key: chunks.add(chunk_area(key)) or {key: chunk}).for_looking()
    steps_from(Mover(game.seen, game["Ada"]), tile, tile.corner)
    assert set().union(*map(blocks_under, chunks)) == blocks_under(tile)


def test_no_walk_is_sought_far_and_wide_to_the_top_of_the_knoll_that_one_stands_beside():
    game, goal = berg(side=2_000), Square(1_000, 1_000)
    game.do(Paint(Area.at(goal, 3), Terrain.GRADUAL, elevation=130))
    game.add("Ada", Square(999, 1_000).name)
    steps = StepMap(Mover(game.seen, game["Ada"]), goal)
    assert find_walk(steps, game["Ada"].at, goal) is None and len(steps.blocks) < 10


def barred(terrain, feet, *traits, where="F1:G26", **numbers):
    game = berg()
    game.paint(where, terrain, feet)
    game.add("Ada", "C5", *traits, **numbers)
    return game


@pytest.mark.parametrize(
    ("terrain", "dc", "check"), [(Terrain.CLIFF, 15, "climb"), (Terrain.CREVASSE, 12, "acrobatics")]
)
def test_a_far_move_stops_to_ask_before_a_fall_could_hurt(terrain, dc, check):
    game = barred(terrain, 40, climb=5)
    game.move("Ada", "M5")
    game.tick(3)
    assert [(ask.at.name, ask.dc) for ask in game.log.of("hesitated")] == [("E5", dc)]
    assert not game.log.rolls(check)
    assert game.act("Ada", "continue").dcs(check)[0] == dc


@pytest.mark.parametrize(("traits", "climb"), [((), 14), ((Trait.FEATHER_FALL,), 5)])
def test_it_does_not_ask_when_no_fall_could_hurt(traits, climb):
    game = barred(Terrain.CLIFF, 40, *traits, climb=climb)
    assert game.move("Ada", "G5").rolls("climb")
    assert not game.log.of("hesitated")


def test_it_asks_before_a_way_down_too():
    game = barred(Terrain.CLIFF, 20, climb=5)
    game.edit("Ada", at=square("G5"))
    assert [ask.down for ask in game.move("Ada", "M5").of("hesitated")] == [True]


def test_a_cliff_that_ends_a_square_on_is_walked_round():
    game = barred(Terrain.CLIFF, 80, where="F1:G6", climb=5)
    game.move("Ada", "M5")
    game.tick(2)
    assert game.at("Ada") == "M5"
    assert not game.log.rolls("climb")


@pytest.mark.parametrize(("beach", "chance"), [(True, 0.3), (False, (11 / 16) ** 13)])
def test_climbing_out_prefers_the_beach_and_shows_the_whole_chance(beach, chance):
    """100 ft is 14 checks, of which 13 can end in a fall: 11 faces of the die gain, and 5 fall."""
    game = berg()
    game.paint("A1:E26", Terrain.WATER)
    if beach:
        game.paint("F6", Terrain.GRADUAL, elevation=2)
    game.add("Ada", "E5", climb=5)
    target = square("F6" if beach else "F5")
    assert chance_of(game.seen, game["Ada"], "climb", target) == pytest.approx(chance)
    assert game.act("Ada", "climb").dcs("climb")[0] == (20 if beach else 15)


@pytest.mark.parametrize(
    ("traits", "goal", "back"),
    [((), "C5", "B5"), ((Trait.FLYING,), "G5", "F5"), ((Trait.FLYING,), "J5", "I5")],
)
def test_backing_off_after_going_prone_moves_at_once(traits, goal, back):
    game = sheet(60)
    game.add("Ada", "A5", *traits)
    game.move("Ada", goal)
    game.act("Ada", "prone")
    game.act("Ada", "back")
    assert game.at("Ada") == back


def test_after_a_creak_with_no_movement_left_going_prone_is_offered_and_backing_off_is_not():
    game = sheet(60)
    game.freeze("G5", 3)
    game.add("Ada", "A5", perception=SURE)
    assert game.move("Ada", Heading(Direction.E, 30)).of("creaked")
    assert game.verbs("Ada") & {"back", "prone"} == {"prone"}
    with refused(Why.NO_MOVEMENT):
        game.act("Ada", "back")


@pytest.mark.parametrize("way", [Direction.E, Direction.SE])
@pytest.mark.parametrize("size", [Size.MEDIUM, Size.HUGE])
def test_a_crawl_is_five_feet_and_leaves_no_order(way, size):
    game = sheet(60)
    game.add("Ada", "A5", size=size)
    game.move("Ada", "B5")
    game.act("Ada", "prone")
    events = game.move("Ada", Heading(way))
    assert game["Ada"].order is None
    game.tick()
    events += game.move("Ada", Heading(way)) + game.move("Ada", Heading(way))
    assert [move.feet for move in events.of("moved")] == [5, 5, 5]


@pytest.mark.parametrize("size", [Size.SMALL, Size.LARGE])
@pytest.mark.parametrize("river", [False, True])
def test_a_swimmer_wades_ashore_with_no_check(size, river):
    game = sheet(60, river=river)
    game.paint("A1:D26", Terrain.SHORE)
    game.paint("E5:F6", Terrain.WATER)
    game.add("Ada", "E5", size=size, climb=-2)
    assert not game.act("Ada", "climb").rolls("climb")
    assert not game["Ada"].in_water


@pytest.mark.parametrize(("size", "hole"), [(Size.MEDIUM, "E5"), (Size.LARGE, "D5:E6")])
@pytest.mark.parametrize(("die", "is_out"), [(20, True), (19, False)])
def test_a_hopeless_swimmer_trapped_beside_the_hole_has_the_dc_20_climb(size, hole, die, is_out):
    game = sheet(0.5)
    game.paint(hole, Terrain.WATER)
    game.add("Ada", "F5", size=size, swim=-10)
    game.edit("Ada", condition=Condition.TRAPPED)
    assert game.act("Ada", "climb", die=die).dcs("climb") == [20]
    assert game["Ada"].prone is is_out
