"""Aiming blasts, and commands that name several creatures in a fight."""

import pytest

from bot.rules.gm.blasts import squares_of
from bot.rules.model.actions import Shape
from bot.rules.model.grid import Area, Direction
from bot.table.aiming import aim


@pytest.fixture
async def field(club):
    await club.run(club.gm, "thinice start", thickness="2 ft", width=100, length=100, seed=1)
    return club


@pytest.mark.parametrize("size", ["medium", "huge"])
async def test_a_cone_or_a_line_hits_its_goal_and_misses_its_caster(field, size):
    await field.run(field.gm, "gm add", name="Mage", at="J10", size=size)
    game, space = await field.game(), (await field.creature("Mage")).space

    def covered(shape, toward):
        spread = aim(game, field.gm.id, "Mage", 30, shape, toward)
        return set(squares_of(spread, game.encounter.site.bounds))

    for goal in space.grown(6).squares():
        for shape in (Shape.CONE, Shape.LINE) if 0 < space.feet_to(Area.at(goal)) <= 30 else ():
            squares = covered(shape, goal.name)
            assert goal in squares and squares.isdisjoint(space.squares()), (shape, goal.name)
    for direction in Direction:
        nearest, *_ = path = sorted(
            covered(Shape.LINE, direction.name), key=lambda at: space.feet_to(Area.at(at))
        )
        assert path == [nearest.toward(direction, squares) for squares in range(len(path))]
        assert (space.feet_to(Area.at(nearest)), space.feet_to(Area.at(path[-1]))) == (5, 30)


async def test_removing_the_foes_clears_away_the_dead_too(field):
    await field.run(field.gm, "gm add", name="Wolf", count=2)
    await field.run(field.gm, "gm edit", creature="foes", damage=99)
    await field.run(field.gm, "gm remove", creature="foes")
    assert (await field.game()).encounter.creatures == []


async def test_a_teleport_takes_along_a_companion_whose_turn_is_over(field):
    ana = field.players[0]
    await field.run(ana, "join", name="Ana")
    await field.run(field.gm, "gm add", name="Cat", at="Ana", player=ana)
    await field.run(field.gm, "gm edit", creature="Cat", initiative=50)
    await field.run(ana, "act", action="done", creature="Cat")
    await field.run(ana, "move", creature="Ana, Cat", to="C3", pace="teleport")
    assert (await field.creature("Cat")).feet_to(await field.creature("Ana")) == 5
