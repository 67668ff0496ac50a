"""Who is told what, when a command or a button touches a hidden creature."""

import pytest

from tests.club import button, labels, text_of
from tests.guards.tables import seat


@pytest.fixture
async def fight(club):
    await seat(club)
    await club.run(club.gm, "gm add", name="Wolf", at="G7")
    return club


async def hide_a_troll(club, **options):
    await club.run(club.gm, "gm add", name="Troll", at="A8", hidden=True, numbers="stealth +100", **options)


async def test_a_player_who_is_handed_a_foe_keeps_it_under_the_ice_and_learns_no_secret(fight):
    player = fight.players[2]
    await hide_a_troll(fight)
    await fight.run(fight.gm, "gm add", name="ice elemental", at="H1")
    await fight.run(fight.gm, "gm edit", creature="Ice", player=player, side="foe")
    assert "🔒" not in text_of(await fight.run(player, "act", action="glide"))
    await fight.run(player, "move", to="s 5")


@pytest.mark.parametrize("names", ["foes", "Lia, enemies"])
async def test_the_foes_are_commanded_in_private_whether_or_not_any_is_hidden(fight, names):
    await fight.run(fight.gm, "gm edit", creature="Wolf", initiative=50)
    for command, options in (
        ("effect", {"name": "fly", "on": names}),
        ("move", {"to": "n 5", "creature": names}),
        ("act", {"action": "done", "creature": names}),
    ):
        reply = await fight.run(fight.gm, command, **options)
        assert reply.ephemeral and "🔒" in text_of(reply)


async def test_the_table_is_not_told_of_a_foe_that_could_not_do_what_a_hidden_one_did(fight):
    await hide_a_troll(fight)
    await fight.run(fight.gm, "act", action="prone", creature="Wolf")
    board = text_of(fight.last_post)
    assert "Wolf is prone" in text_of(await fight.run(fight.gm, "act", action="prone", creature="foes"))
    assert text_of(fight.last_post) == board


async def test_the_end_round_button_tells_the_gm_what_befell_the_hidden(fight):
    await hide_a_troll(fight, con=2)
    await fight.run(fight.gm, "gm edit", creature="Troll", hp=-1, bonus=-50)
    await fight.run(fight.gm, "gm tick")  # It bleeds from the round after it drops.
    board = fight.last_post
    [aside] = (await fight.gm.click(board, custom_id=button(board, "End round")["custom_id"])).followups
    assert aside.ephemeral and "**Troll** is dead" in text_of(aside)


async def test_with_no_party_the_word_does_not_mean_a_foe(club):
    await club.run(club.gm, "thinice start", thickness="1 ft", width=40, length=40)
    await hide_a_troll(club)
    assert "nobody here" in await club.refused(club.gm, "gm edit", creature="party", damage=5)


async def test_a_gms_controls_open_on_their_own_creature_or_on_whoever_is_up(fight):
    async def controls():
        return await fight.press(fight.gm, fight.last_post, "My turn")

    assert "**Wolf** G7" in text_of(await controls())
    await fight.run(fight.gm, "gm add", name="Yeti", at="A7")
    await fight.run(fight.gm, "gm edit", creature="Yeti", initiative=50)
    assert "**Yeti** A7" in text_of(pad := await controls()) and "Done" in labels(pad)


@pytest.mark.parametrize("names", ["foes", "Wolf, Lia"])
async def test_deeds_and_targets_are_suggested_for_several_creatures(fight, names):
    await fight.run(fight.gm, "gm edit", creature="Wolf", at="B3")
    await hide_a_troll(fight)
    assert "prone" in await fight.suggest(fight.gm, "act", "action", creature=names)
    assert "Brakka" in await fight.suggest(fight.gm, "act", "target", action="aid", creature=names)
    assert await fight.suggest(fight.players[0], "act", "action", creature=names) == []


@pytest.mark.parametrize(("stuck", "free", "at"), [("Troll", "Wolf", "G6"), ("Wolf", "Troll", "A7")])
async def test_the_seen_and_the_hidden_do_not_hold_each_other_up(fight, stuck, free, at):
    await hide_a_troll(fight)
    await fight.run(fight.gm, "gm edit", creature=stuck, nonlethal=99, numbers="con 99")
    assert f"{stuck} is unconscious" in text_of(await fight.run(fight.gm, "move", creature="foes", to="n 5"))
    assert (await fight.creature(free)).at.name == at


async def test_the_board_shows_what_can_be_seen_of_a_secret_edit(fight):
    await fight.run(fight.gm, "gm edit", creature="Wolf", damage=99)
    await fight.run(fight.gm, "gm edit", creature="Wolf", hp=11)
    assert "G7 · foe · dead" not in text_of(fight.last_post)
    await fight.run(fight.gm, "gm edit", creature="Wolf", traits="flying, darkvision")
    board = text_of(fight.last_post)
    assert "· flying" in board and "11" not in board and "darkvision" not in board
