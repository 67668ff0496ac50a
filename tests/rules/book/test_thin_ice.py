"""Each sentence of Thin Ice, and the rulings on the ice itself."""

from itertools import product

import pytest

from bot.rules.gm import odds
from bot.rules.model.actions import Condition, Shatter
from bot.rules.model.creature import Pace
from bot.rules.model.errors import Why
from bot.rules.model.position import Depth
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import public_events
from tests.rules.scenes import HOPELESS, SURE, area, kind_of, over_thin_ice, refused, sheet, square, trapped

SIZES = ["Fine", "Diminutive", "Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan", "Colossal"]
# Table 4-7: the least and the most inches of each row, the maximum size, the break DC.
BOOK = [
    (0.01, 0.99, "Diminutive", 5),
    (1, 1.99, "Tiny", 15),
    (2, 3.99, "Small", 20),
    (4, 5.99, "Medium", 25),
    (6, 11.99, "Large", 30),
    (12, 23.99, "Huge", 35),
    (24, 48, "Gargantuan", 40),
    (48.01, 600, "Colossal", 50),
]
ROWS = [(inches, holds, dc) for *ends, holds, dc in BOOK for inches in ends]


@pytest.mark.parametrize(("inches", "holds", "_"), ROWS)
def test_every_size_prone_or_not_on_sound_and_fragile_ice(inches, holds, _):
    for size, prone, fragile in product(SIZES, (False, True), (False, True)):
        game = sheet(inches)
        if fragile:
            game.do(Shatter(area("D5")))
        heard = game.add("Ada", "E5", size=Size[size.upper()], perception=SURE).of("creaked")
        if prone:
            game.act("Ada", "prone")
        limit = SIZES.index(holds) - fragile
        over = max(0, max(0, SIZES.index(size) - prone) - limit)
        chances = [risk.chance for risk in odds.risks(game.truth)]
        rolls = game.tick().rolls("ice")

        assert bool(heard) == (SIZES.index(size) > limit)
        assert [roll.modifier for roll in rolls] == ([-4 * over] if over else [])
        assert chances == {0: [], 1: [0.7], 2: [0.9]}.get(over, [1])
        assert game["Ada"].in_water == any(roll.total <= 10 for roll in rolls)


@pytest.mark.parametrize(("inches", "holds", "dc"), ROWS)
def test_the_break_dc_ignores_fragility_and_size_and_a_failure_shows_the_row(inches, holds, dc):
    game = trapped(at="F5", inches=inches, size=Size.LARGE)
    game.do(Shatter(area("H5")))
    assert game.act("Ada", "break", die=1).dcs("strength") == [dc]
    assert Size(game.seen.chart.cell(square("F5")).gauged).label == holds


def test_the_ice_gives_way_on_ten_or_less_and_a_natural_twenty_is_nothing_special():
    one_over, three_over = sheet(3), sheet(0.5)
    for game in one_over, three_over:
        game.add("Ada", "E5")
    rolls = [one_over.fork(seed).tick().rolls("ice")[0] for seed in range(120)]
    assert {roll.rolled for roll in rolls if not roll.success} == set(range(1, 15))
    assert all(three_over.fork(seed).tick().of("broke") for seed in range(120))


@pytest.mark.parametrize(("size", "chance"), [(4, 0.5), (5, 0.7), (6, 0.9), (7, 1)])
def test_the_other_reading_spares_the_first_size(size, chance):
    game = sheet(1)
    game.rule(first_size_penalty=False)
    game.add("Ada", "E5", size=Size(size))
    assert odds.risks(game.truth)[0].chance == chance
    assert game.tick().rolls("ice")[0].modifier == -4 * (size - 4)


def walker(**numbers):
    """Ada is at C5, two squares short of a band of 3-inch ice."""
    game = sheet(8)
    game.freeze("E1:F26", 3)
    game.add("Ada", "C5", **numbers)
    return game


def test_a_heard_creak_stops_the_move_and_keeps_the_rest():
    game = walker(perception=SURE)
    events = game.move("Ada", "I5")
    assert (game.at("Ada"), events.dcs("perception")) == ("E5", [10])
    assert not public_events(events)[-1].roll
    game.act("Ada", "continue")
    assert game.at("Ada") == "I5"
    assert not game.tick().rolls("ice")


def test_a_creak_that_stops_a_run_keeps_the_rest_of_the_run():
    game = walker(perception=SURE, acrobatics=SURE)
    game.move("Ada", "Z5", Pace.RUN)
    assert game.at("Ada") == "E5"
    assert "gauge" not in game.verbs("Ada")
    assert not game.act("Ada", "continue").rolls("acrobatics")
    assert game.at("Ada") == "O5"


def test_what_is_left_of_a_run_goes_half_as_far_at_a_walk():
    game = walker(perception=SURE, acrobatics=SURE)
    game.move("Ada", "Z5", Pace.RUN)
    game.move("Ada", "Z5")
    assert game.at("Ada") == "J5"


def test_a_creak_that_stops_a_standing_order_holds_the_round_open_until_the_next_tick():
    game = walker(perception=SURE, speed=5)
    game.move("Ada", "I5")
    assert game.tick(2).kinds[-2:] == ["creaked", "round_held"]
    assert (game.at("Ada"), game.encounter.round) == ("E5", 2)
    assert [event.round for event in game.tick() if event.roll and event.roll.check == "ice"] == [2]


def test_an_unheard_creak_is_checked_once_a_move_and_the_players_learn_nothing():
    game = walker(perception=HOPELESS)
    events = game.move("Ada", "H5")
    assert len(events.rolls("perception")) == 1
    assert [kind_of(event) for event in public_events(events)] == ["moved"]


def test_others_hear_a_creak_at_one_more_per_ten_feet():
    game = walker(perception=HOPELESS)
    game.add("Bo", "K5", perception=SURE)
    assert game.move("Ada", "H5").dcs("perception") == [10, 13]
    assert game.at("Ada") == "E5"


def test_backing_off_and_standing_up():
    game = walker(perception=SURE)
    game.move("Ada", "H5")
    game.act("Ada", "back")
    assert game.at("Ada") == "D5"
    game.tick()
    assert not game.move("Ada", "E5", Pace.CRAWL).of("creaked")
    assert game.act("Ada", "stand").of("creaked")


@pytest.mark.parametrize(("perception", "told"), [(SURE, ["groaned"]), (HOPELESS, [])])
def test_ice_that_holds_is_news_only_if_it_was_heard(perception, told):
    game = sheet(3)
    game.add("Ada", "E5", perception=perception)
    ticks = (game.fork(seed).tick() for seed in range(50))
    events = public_events(next(events for events in ticks if not events.of("broke")))
    assert [(kind_of(event), event.roll) for event in events[:-1]] == [(kind, None) for kind in told]


def test_open_rolls_show_the_secret_dice():
    game = walker(perception=HOPELESS)
    game.rule(open_rolls=True)
    assert [event.roll.dc for event in public_events(game.move("Ada", "H5")) if event.roll] == [10]


def test_crossed_ice_is_tested_only_under_the_option_even_where_a_move_ended():
    for option, hole in ((False, []), (True, ["E5"])):
        game = sheet(8)
        game.freeze("E5", 0.5)
        game.rule(test_crossed_ice=option)
        game.add("Ada", "C5", perception=HOPELESS)
        game.move("Ada", "E5")
        game.move("Ada", "G5")
        assert [event.at.name for event in game.tick().of("broke")] == hole
        assert not game["Ada"].in_water


def test_the_weakest_square_counts_once():
    game = sheet(8)
    game.freeze("F6", 3)
    game.freeze("E6", 5)
    game.add("Horse", "E5", size=Size.LARGE)
    assert [roll.modifier for roll in game.tick().rolls("ice")] == [-8]


def test_a_shared_square_has_one_roll_for_the_largest():
    game = sheet(0.5)
    game.add("Pip", "E5", size=Size.SMALL)
    game.add("Ada", "E5")
    assert [event.who.name for event in game.tick().of("broke", "held", "groaned")] == ["Ada"]
    assert game["Pip"].in_water


def test_a_load_size_counts_for_the_roll_but_not_for_the_hole():
    game = sheet(5)
    game.add("Mule", "E5")
    game.edit("Mule", load_size=Size.GARGANTUAN)
    assert game.tick().rolls("ice")[0].modifier == -12
    assert game.squares_where(lambda cell: cell.terrain == Terrain.WATER) == {square("E5")}


@pytest.mark.parametrize("trait", [Trait.FLYING, Trait.INCORPOREAL, Trait.WATER_WALK, Trait.ICE_WALKING])
def test_some_creatures_are_no_load(trait):
    assert over_thin_ice(trait).tick().kinds == ["round_ended"]


@pytest.mark.parametrize(("size", "side"), [(5, 1), (6, 2), (7, 3), (8, 4), (9, 6)])
def test_a_hole_is_the_creatures_space_with_a_fragile_ring(size, side):
    game = over_thin_ice(size=Size(size))
    game.tick()
    hole = set(product(range(9, 9 + side), repeat=2))
    assert game.squares_where(lambda cell: cell.terrain == Terrain.WATER) == hole
    assert game.squares_where(lambda cell: cell.fragile) == set(product(range(8, 10 + side), repeat=2)) - hole


def test_a_prone_creature_leaves_its_full_hole():
    game = over_thin_ice(size=Size.LARGE)
    game.act("Ada", "prone")
    game.tick()
    assert len(game.squares_where(lambda cell: cell.terrain == Terrain.WATER)) == 4


def test_a_tiny_hole_swallows_nothing_bigger():
    game = sheet(0.5)
    game.add("Cat", "E5", size=Size.TINY, swim=SURE)
    game.edit("Cat", load_size=Size.MEDIUM)
    game.add("Elf", "E5", Trait.ICE_WALKING)
    game.tick()
    assert (game["Cat"].depth, game["Elf"].depth) == (Depth.SURFACE, None)
    assert game.cell("F6").fragile


def test_bystanders_fall_only_with_no_footing_left():
    game = over_thin_ice(size=Size.HUGE)
    game.add("Cat", "K11", size=Size.DIMINUTIVE)
    game.add("Yak", "L12", Trait.ICE_WALKING, size=Size.LARGE)
    game.tick()
    assert game["Cat"].in_water and not game["Yak"].in_water


def test_a_creature_partly_ashore_keeps_its_footing():
    game = over_thin_ice(size=Size.LARGE)
    game.paint("J10:J11", Terrain.SHORE)
    assert game.tick().of("broke") and not game["Ada"].in_water


def test_breaks_in_one_round_do_not_affect_each_other():
    game = over_thin_ice(swim=SURE)
    game.freeze("K10", 5)
    game.add("Bo", "K10")
    assert len(game.tick().rolls("ice")) == 1
    assert [roll.modifier for roll in game.tick().rolls("ice")] == [-4]


def test_fragility_does_not_stack_and_lasts_until_refrozen():
    game = sheet(5)
    game.do(Shatter(area("D5")))
    game.do(Shatter(area("F5")))
    game.tick(20)
    game.add("Ada", "E5")
    assert odds.risks(game.truth)[0].over == 1
    game.freeze("E5", 5)
    assert not odds.risks(game.truth)


def test_fragility_can_be_ruled_to_pass():
    game = over_thin_ice(swim=SURE)
    game.rule(fragile_rounds=2)
    assert [bool(game.tick() and game.cell("K10").fragile) for _ in range(3)] == [True, True, False]


def test_an_object_loads_the_ice_and_makes_no_checks():
    game = over_thin_ice(Trait.OBJECT)
    with refused(Why.WRONG_PLACE):
        game.edit("Ada", condition=Condition.PRONE)
    assert [event.roll.check for event in game.tick(12) if event.roll] == ["ice"]
    game.edit("Ada", condition=Condition.SUNK)
    assert game["Ada"].depth is Depth.SUNK


def test_gauging_marks_the_ice_within_fifteen_feet():
    game = sheet(5)
    game.freeze("K10", 3)
    game.add("Ada", "J10", size=Size.SMALL, survival=4)
    (event,) = public_events(game.act("Ada", "gauge", die=16))
    assert (event.least, event.most, event.roll) == (Size.SMALL, Size.MEDIUM, None)
    marks = [game.seen.chart.cell(square(at)).gauged for at in ("K10", "M10", "L12", "N10", "M12")]
    assert marks == [Size.SMALL, Size.MEDIUM, Size.MEDIUM, 0, 0]
    with refused(Why.NO_STANDARD):
        game.act("Ada", "gauge", "P10")


def test_a_failed_gauge_cannot_be_retried_by_that_creature():
    game = sheet(5)
    game.add("Ada", "J10", survival=4)
    game.add("Bo", "J10")
    assert game.act("Ada", "gauge", die=15).kinds == ["unsure"]
    game.tick()
    with refused(Why.NO_TARGET):
        game.act("Ada", "gauge")
    with refused(Why.BAD_TARGET):
        game.act("Ada", "gauge", "Q10")
    assert game.act("Ada", "gauge", "P10", die=20).of("gauged")
    assert "gauge" in game.verbs("Bo")
