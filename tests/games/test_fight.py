"""An ambush by two ice elementals under a stream, and the rest of what a fight asks of the commands."""

import pytest

from bot.rules.model.position import Depth
from bot.rules.model.sizes import Size
from bot.rules.world.visibility import gm_sight
from tests.club import labels, text_of
from tests.rules.scenes import square


async def place(club, name):
    creature = await club.creature(name)
    return creature.at.name, creature.depth


async def cell(club, name):
    game = await club.game()
    return gm_sight(game.encounter, game.atlas).chart.cell(square(name))


async def test_the_ambush_takes_fifteen_gm_commands_at_most(club):
    (brakka, lia, pip, oren), typed = club.players, []

    async def gm(command, **options):
        typed.append(command)
        return await club.run(club.gm, command, **options)

    async def end_round():
        round_ = (await club.game()).encounter.round
        while (await club.game()).encounter.round == round_:
            board = await club.run(club.gm, "gm tick")
        return board

    await gm("thinice start", thickness="8 in", width=100, length=100, water="river", seed=4)
    await gm("thinice paint", area="A9:D14, E14", thickness="shore")
    await gm("thinice paint", area="F8:G9", thickness="-7.5in")
    seats = {"Brakka": "D9", "Lia": "D11", "Pip": "D12", "Oren": "C13"}
    for player, (name, at) in zip(club.players, seats.items(), strict=True):
        await club.run(player, "join", name=name, at=at)
    await gm("gm add", name="Ice elemental", count=2, at="H11", under=True)
    assert "elemental" not in text_of(await end_round())
    assert await place(club, "Ice elemental 1") == ("H11", Depth.TRAPPED)  # The current does not take it.

    await gm("act", action="glide", creature="foes")
    await club.run(brakka, "move", to="E9")
    await club.run(lia, "effect", name="Enlarge Person", on="Oren", lasts="3 rounds")
    await club.run(lia, "act", action="cast")
    assert (await club.creature("Oren")).size is Size.LARGE
    await gm("move", creature="foes", to="party")
    await gm("move", creature="Brakka", to="e 5", pace="pushed")
    assert await place(club, "Brakka") == ("F9", None)
    board = await end_round()
    assert (await club.creature("Brakka")).in_water  # Half an inch cannot hold a Medium creature.
    assert not [label for label in labels(board) if "elemental" in label]

    await gm("gm edit", creature="Pip", condition="prone", note="The elemental sweeps Pip's legs away.")
    assert "sweeps" in text_of(club.last_post) and "edits" not in text_of(club.last_post)
    await gm("thinice blast", at="Lia", size=15, damage=7, shape="cone", toward="east")
    assert (await cell(club, "E11")).thickness == 700  # Half of 7 is 3 hp, which is an inch.
    await club.run(pip, "effect", name="fly", on="Pip", lasts="5 min")
    await end_round()

    await gm("gm add", name="Summoned dog", at="E12", player=oren)
    await club.run(lia, "move", to="B14", pace="teleport")
    report = await gm("thinice blast", at="I12", size=20, damage=48)
    assert report.ephemeral and "It breaks on" in text_of(report)
    await gm("gm edit", creature="foes", damage=48)
    warned = await end_round()
    assert "One round is left of enlarge person" in text_of(warned)
    await end_round()
    assert (await club.creature("Oren")).size is Size.MEDIUM

    summary = text_of(await gm("gm end"))
    assert "Summoned dog" in summary and "elemental" not in summary
    assert len(typed) <= 15


@pytest.fixture
async def field(club):
    await club.run(club.gm, "thinice start", thickness="2 ft", width=60, length=60, seed=1)
    for player, name in zip(club.players, ("Ana", "Cy"), strict=False):
        await club.run(player, "join", name=name)
    await club.run(club.gm, "gm add", name="Wolf", at="K11")
    return club


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("effect", {"name": "fly", "on": "Ana", "lasts": "soon"}, "not a length of time"),
        ("effect", {"name": "fly", "on": "Ana", "lasts": "3"}, "needs a unit"),
        ("effect", {"name": "fly", "on": "Wolf", "lasts": "3 rounds"}, "is a foe"),
        ("effect", {"name": "doom", "lasts": "3 rounds"}, "only the GM"),
        ("effect", {"name": "fly", "on": "Ana", "lasts": "off"}, "no “fly”"),
        ("move", {"to": "e 10", "pace": "pushed", "creature": "Cy"}, "Only the GM"),
        ("move", {"to": "e", "pace": "step"}, "costs extra"),
        ("act", {"action": "delay"}, "under initiative"),
        ("thinice blast", {"at": "C3", "size": 20, "damage": 9}, "GM"),
    ],
)
async def test_a_players_bad_input_names_its_cause(field, command, options, cause):
    assert cause in await field.refused(field.players[0], command, **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"shape": "cone"}, "which way"), ({"size": 12}, "whole squares"), ({"toward": "n"}, "every way")],
)
async def test_a_blast_that_cannot_be_placed_names_its_cause(field, options, cause):
    blast = {"at": "C3", "size": 20, "damage": 9} | options
    assert cause in await field.refused(field.gm, "thinice blast", **blast)


async def test_notes_and_labels_stay_text(field):
    await field.run(field.gm, "gm edit", creature="Ana, Cy", damage=1, note="**@everyone** [x](y)")
    assert r"\*\*" in text_of(field.last_post) and "@everyone" not in text_of(field.last_post)
    await field.run(field.players[0], "effect", name="__haste__", on="Cy", lasts="2 rounds")
    assert r"\_\_haste\_\_ (2 rounds)" in text_of(await field.run(field.gm, "map"))


async def test_a_clock_is_on_the_board_and_stops_a_wait(field):
    await field.run(field.gm, "effect", name="The wreck sinks", lasts="20 minutes")
    assert "The wreck sinks (20 minutes)" in text_of(field.last_post)
    assert "Time is up" in text_of(await field.run(field.gm, "gm wait", time="2 hours"))
    assert (await field.game()).encounter.seconds == 20 * 60


@pytest.fixture
async def in_order(field):
    for name, rolled in (("Cy", 21), ("Ana", 12), ("Wolf", 3)):
        await field.run(field.gm, "gm edit", creature=name, initiative=rolled)
    return field


def pinged(club):
    return club.last_post.content


async def test_everyone_has_exactly_one_turn(in_order):
    ana, cy = in_order.players[:2]
    for user in (cy, ana, in_order.gm):
        await in_order.run(user, "act", action="done")
    assert "had their turn" in await in_order.refused(cy, "move", to="n 5")


@pytest.mark.parametrize(("command", "options"), [("gm remove", {}), ("gm edit", {"condition": "dead"})])
async def test_the_next_player_is_pinged_when_a_turn_is_cut_short(in_order, command, options):
    await in_order.run(in_order.gm, command, creature="Cy", **options)
    assert f"<@{in_order.players[0].id}>" in pinged(in_order)


async def test_a_delay_keeps_its_new_place(in_order):
    ana, cy = in_order.players[:2]
    await in_order.run(cy, "act", action="delay", target="Ana")
    assert pinged(in_order) == f"<@{ana.id}>"
    await in_order.run(ana, "act", action="done")
    assert pinged(in_order) == f"<@{cy.id}>"
    await in_order.run(in_order.gm, "gm tick")
    assert pinged(in_order) == f"<@{ana.id}>"


async def test_a_timer_waits_for_a_wolf_that_comes_last(in_order):
    await in_order.run(in_order.gm, "gm timer", every="60s")
    for user in reversed(in_order.players[:2]):
        await in_order.run(user, "act", action="done")
    assert (await in_order.game()).encounter.round == 1
    await in_order.run(in_order.gm, "act", action="done")
    assert (await in_order.game()).encounter.round == 2
