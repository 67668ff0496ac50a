"""Twins that differ only in secrets look the same to the players until something is revealed."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.rules.model import actions as do
from bot.rules.model.cells import raw
from bot.rules.model.creature import Side
from bot.rules.model.errors import RuleError, Why
from bot.rules.model.sheet import Sheet, Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.verbs.chances import options
from bot.rules.world.visibility import public_events
from tests.marks import mostly_slow
from tests.rules.random_play import random_action
from tests.rules.scenes import HOPELESS, SURE, berg, kind_of, refused, sheet, square

# What the characters can truly learn a secret from.
PLAY = do.CreatureAction | do.Push | do.Chase | do.Affect | do.Blast | do.EndRound | do.Add | do.Spot
PLAY |= do.Follow
REVEALING = {"creaked", "groaned", "broke", "gauged", "pounded", "smashed", "chopped", "chopped_through"}
REVEALING |= {"saw_crevasse", "crust_gave", "appeared"}


def thickness():
    return sheet(8), sheet(30)


def thin_patches():
    plain, patchy = sheet(8), sheet(8)
    for patch in ("A9:Z9", "Q1:R26", "L15"):
        patchy.freeze(patch, 3)
    return plain, patchy


def crevasses():
    plain, riven = berg(), berg()
    for game in plain, riven:
        game.paint("A17:Z26", Terrain.WATER)
        game.paint("H10:H14", Terrain.CLIFF, 20)
    for crack in ("A8:Z8", "R9:S16"):
        riven.paint(crack, Terrain.CREVASSE, 100, hidden=True)
    return plain, riven


def lurkers():
    empty, haunted = berg(), berg()
    for name, at in (("Lia", "M13"), ("Troll", "N13"), ("Wolf", "L14")):
        haunted.add(name, at, hidden=True, owner=None, stealth=100)
    haunted.act("Lia", "tie", "Troll")
    haunted.move("Troll+Wolf", "A1")
    return empty, haunted


def lurkers_under_ice():
    empty, haunted = sheet(5), sheet(5)
    pike = Sheet("Pike", swim_speed=5, stealth=100, traits=frozenset({Trait.NO_BREATH}))
    haunted.do(do.Add(pike, square("L12"), count=3, side=Side.FOE, under_ice=True))
    haunted.move("Pike 1", "Z26")
    return empty, haunted


def view(game):
    sight = game.seen
    choices = [options(sight, creature) for creature in sight.encounter.creatures]
    return sight.encounter, raw(sight.chart.window(sight.chart.bounds)).tobytes(), choices


def outcome(game, action):
    """What the players are told and can then see, and whether any of it is a true discovery."""
    try:
        events = public_events(game.do(action))
    except RuleError as error:
        return (error.why, error.details), False
    is_revealing = any(kind_of(event) in REVEALING or getattr(event, "breaks_ice", False) for event in events)
    return (events, view(game)), is_revealing


@pytest.mark.parametrize("twins", [thickness, thin_patches, crevasses, lurkers, lurkers_under_ice])
@pytest.mark.parametrize("seed", mostly_slow(range(6)))
@pytest.mark.thorough
def test_twins_look_alike_until_something_is_revealed(twins, seed):
    """An action that reveals a difference is taken back, so that play goes on."""
    rng, games, compared = Random(seed), twins(), 0
    for game in games:
        game.add("Ada", "M13", perception=HOPELESS, survival=10, count=3)
        game.rule(initiative=seed % 2 == 1)
    for number in range(150):
        action = random_action(rng, games[0].encounter, games[0].atlas)
        if not isinstance(action, PLAY):
            continue
        action = replace(action, hidden=False) if isinstance(action, do.Add) else action
        action = do.EndRound() if isinstance(action, do.EndRound) else action  # Only the GM knows how many.
        before = [game.encounter for game in games]
        (one, one_reveals), (other, other_reveals) = (outcome(game, action) for game in games)
        if one != other and (one_reveals or other_reveals):
            games[0].encounter, games[1].encounter = before
            continue
        assert one == other, f"Step {number}: {action}"
        compared += 1
    assert compared > 30


def test_a_hidden_creature_cannot_be_aimed_at():
    _, game = lurkers()
    game.add("Ada", "M12")
    for attempt in lambda: game.move("Ada", "Troll"), lambda: game.act("Ada", "break", "Troll"):
        with refused(Why.GONE):
            attempt()


def test_a_hidden_creature_never_takes_a_seen_ones_ice_roll():
    alone, shadowed = sheet(3), sheet(3)
    shadowed.add("Yeti", "E5", hidden=True, owner=None, size=Size.LARGE)
    for game in alone, shadowed:
        game.add("Ada", "E5")
    rolls = [
        [one.roll for one in game.tick().of("broke", "held", "groaned") if one.who.name == "Ada"]
        for game in (alone, shadowed)
    ]
    assert rolls[0] == rolls[1] != []


def test_whatever_is_tied_to_a_creature_appears_with_it():
    _, game = lurkers()
    assert [event.who.name for event in game.edit("Troll", hidden=False).of("appeared")] == ["Troll", "Lia"]


def test_a_hidden_party_that_halts_does_not_halt_a_seen_one():
    game = berg()
    game.paint("A15:Z15", Terrain.CREVASSE, 50, hidden=True)
    game.add("Ada", "A1", count=2, speed=5)
    game.add("Troll", "A14", count=2, hidden=True, owner=None, perception=SURE)
    game.move("Ada 1+Ada 2", "Z1")
    assert game.move("Troll 1+Troll 2", "A26").of("saw_crevasse")
    assert game["Ada 1"].has_order


def test_a_wait_stops_at_the_same_minute_whoever_is_hidden():
    games = lurkers()
    for game in games:
        game.add("Ada", "A20", Trait.ENDURE_ELEMENTS)
    one, other = (public_events(game.do(do.Wait(2_000, 20))) for game in games)
    assert one == other


def test_only_the_gm_hears_that_nothing_is_under_way():
    told = sheet(8).do(do.EndRound(5))
    assert told.of("nothing_under_way") and list(map(kind_of, public_events(told))) == ["round_ended"]


def test_a_paint_is_announced_only_where_the_players_can_see_it():
    game = sheet(8)
    game.add("Ada", "C3", survival=SURE)
    game.act("Ada", "gauge")
    assert not public_events(game.freeze("D3:K20", 1))
    game.paint("H5", Terrain.WATER)
    (told,) = public_events(game.freeze("D3:K20", 1))
    assert told.area.name == "H5"


def test_pounding_on_untested_ice_from_above_is_no_gauge():
    game = sheet(8)
    game.add("Ada", "C3")
    (told,) = public_events(game.act("Ada", "break"))
    assert (kind_of(told), told.roll) == ("pounded", None)
    assert not game.squares_where(lambda cell: cell.gauged)
