"""How a scene's endings meet initiative, death, mounts and the GM's clocks."""

from bot.rules.model import actions as do
from bot.rules.model.creature import Side
from bot.rules.model.plot import Ending, Plot
from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from tests.rules.scenes import sheet


def errand():
    """The ward is already ashore, and Ada is a step from it."""
    game = sheet(60)
    game.paint("A1:C26", Terrain.SHORE)
    game.add("Wren", "B5", owner=None)
    game.add("Ada", "D5", initiative=50)
    game.encounter.plot = Plot(
        title="An errand",
        read_aloud="Go.",
        aim="Come back.",
        notes=(),
        endings={ending: ending.value for ending in Ending},
        ward=game["Wren"].id,
        safety=game.encounter.site.bounds,
        deadline="The moon sets",
    )
    return game


def test_nobody_is_called_to_a_turn_once_the_scene_is_won():
    game = errand()
    game.rule(initiative=True)
    game.paint("D6:D26", Terrain.SHORE)
    assert game.move("Ada", "D26").kinds[-2:] == ["concluded", "ended"]


def test_a_party_that_is_all_dead_has_not_won():
    game = errand()
    game.edit("Ada", condition=do.Condition.DEAD)
    assert game.encounter.plot.ending is Ending.FALLEN


def test_the_deadline_holds_however_its_name_is_typed_again():
    game = errand()
    game.do(do.Affect((), "the Moon sets", 6))
    game.tick(2)
    assert game.encounter.plot.ending is Ending.LATE


def test_the_rider_of_a_flier_is_out_of_reach():
    game = errand()
    game.add("Roc", "E5", Trait.FLYING, size=Size.LARGE)
    game.act("Ada", "ride", "Roc")
    game.add("Wolf", "E4", owner=None)
    game.edit("Wolf", side=Side.FOE)
    game.tick()
    assert game.encounter.plot.ending is None
