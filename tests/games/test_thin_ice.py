"""Thin ice from the first step to rescue or drowning."""

import pytest

from bot.rules.model.creature import Health
from bot.rules.model.position import Depth
from bot.views.message import AMBER, DEEP_BLUE, RED
from tests.club import accepted, button, components, labels, refusal, text_of
from tests.scenes.joining import join_by_menu


async def trap(club, player, numbers="hp 40, con 12, swim -30", traits="darkvision"):
    """Brakka is three sizes over, which always breaks, and cannot make DC 15."""
    await club.run(club.gm, "thinice start", thickness="0.5 in", seed=1)
    await club.run(player, "character new", name="Brakka", numbers=numbers, traits=traits)
    await club.join(player, "E5")
    return await club.run(club.gm, "gm tick")


async def test_a_gm_needs_three_commands_and_no_square_to_reach_a_break(club):
    await club.run(club.gm, "thinice start", thickness="3in", seed=2)
    await club.run(club.gm, "gm add", name="Scout", perception=-20)
    await club.run(club.gm, "gm tick", rounds=50)
    *held, broke = [roll for roll in await club.rolls() if roll["check"] == "ice"]
    assert (broke["modifier"], broke["dc"], broke["outcome"]) == ("-4", "11", "failure")
    assert all(roll["outcome"] == "success" for roll in held)
    assert "gives way under **Scout**" in text_of(club.last_post)


async def test_a_rounds_end_is_one_message_of_warnings_breaks_trapped_and_board(club):
    gm, player = club.gm, club.players[0]
    await club.run(gm, "thinice start", thickness="0.5 in", seed=1)
    await club.run(gm, "thinice paint", area="R5", thickness="3 in")
    await club.run(gm, "gm add", name="Brakka", at="E5", swim=-30, con=16, player=player)
    await club.run(gm, "gm add", name="Lia", at="R5", perception=30)
    for _ in range(20):
        before = len(club.posts())
        post = await club.run(gm, "gm tick")
        if "groans but holds" in text_of(post):
            break
        await club.run(gm, "gm undo", reroll=True)
    assert len(club.posts()) == before + 1
    assert [embed.colour.value for embed in post.embeds[:3]] == [AMBER, RED, DEEP_BLUE]
    assert post.embeds[3].title == "Thin ice · Round 2"
    assert [file.filename for file in post.attachments] == ["map.png"]
    assert post.attachments[0].description
    assert post.content == player.mention
    assert "Breath: 32 rounds left" in text_of(post)
    assert "Cold bites in 10 rounds" in text_of(post)


async def test_the_prompt_pings_only_the_trapped_player(club):
    await trap(club, club.players[0])
    response = [one for one in club.env.http_requests if one.path.endswith("/callback")][-1]
    mentions = response.json["data"]["allowed_mentions"]
    assert ([int(user) for user in mentions["users"]], mentions["parse"]) == ([club.players[0].id], [])


async def test_a_player_crosses_falls_in_and_gets_out_by_buttons_alone(club):
    gm, player = club.gm, club.players[0]
    await club.run(gm, "thinice start", thickness="1 ft", width=60, length=30, seed=3)
    await club.run(gm, "thinice paint", area="H1:H6", thickness="0.5 in")
    await club.run(player, "character new", name="Lia", swim=-30, climb=19, perception=30)
    await join_by_menu(club, player, "Lia")
    pad = await club.press(player, club.last_post, "My turn")
    assert pad.ephemeral
    pad = await club.press(player, pad, "➡️")
    assert "creak" in text_of(club.last_post)
    await club.press(player, pad, "Done")
    await club.press(gm, club.last_post, "End round")
    assert (await club.creature("Lia")).depth is Depth.TRAPPED
    await club.run(gm, "gm edit", creature="Lia", numbers="swim +9")
    swum = await club.press(player, club.last_post, "Swim to the opening (100%)")
    out = await club.press(player, swum, "Climb out (100%)")
    lia = await club.creature("Lia")
    assert (lia.depth, lia.prone) == (None, True)
    assert "climbs out" in text_of(out)


async def test_the_controls_reach_any_square_by_form_and_any_deed_by_menu(club):
    player = club.players[0]
    await club.run(club.gm, "thinice start", thickness="1 ft", seed=3)
    await club.join(player, "C3", name="Lia")
    pad = await club.press(player, club.last_post, "My turn")
    form = await player.click(pad, label="Go to…")
    pad = accepted(await player.submit_modal(form, {"0": "e3"}))
    assert (await club.creature("Lia")).at.name == "E3"
    menu = next(one for one in components(pad) if "options" in one)
    chop = next(option for option in menu["options"] if option["label"].startswith("Chop"))
    accepted(await player.select(pad, [chop["value"]]))
    assert "chops at the ice" in text_of(club.last_post)


async def test_stale_controls_say_why_and_come_back_fresh(club):
    player = club.players[0]
    await club.run(club.gm, "thinice start", thickness="1 ft", seed=3)
    await club.join(player, "C3", name="Lia")
    pad = await club.press(player, club.last_post, "My turn")
    await club.run(club.gm, "gm tick")
    pad = await club.press(player, pad, "➡️")
    assert "from round 1" in pad.content
    assert (await club.creature("Lia")).at.name == "C3"
    await club.press(player, pad, "➡️")
    assert (await club.creature("Lia")).at.name == "F3"


async def test_an_arrow_into_the_water_looks_like_one(club):
    await club.run(club.gm, "thinice start", thickness="1 ft", seed=3)
    await club.run(club.gm, "thinice paint", area="D3", thickness="open water")
    await club.join(club.players[0], "C3")
    pad = await club.press(club.players[0], club.last_post, "My turn")
    assert labels(pad)[-8:-5] == ["⬅️", "🔄", "🌊"]


async def test_a_prompt_offers_a_swimmer_the_shore_and_a_friend_the_rope(club):
    await club.run(club.gm, "thinice start", seed=3)
    await club.run(club.gm, "thinice paint", area="K10:S20", thickness="open water")
    await club.run(club.gm, "thinice paint", area="J15", thickness="shore")
    await club.run(club.gm, "gm add", name="Lia", at="O15", swim=30, player=club.players[0])
    await club.join(club.players[1], "J15", name="Pip")
    post = await club.run(club.gm, "gm tick")
    await club.press(club.players[0], post, "Lia: Swim for land")
    await club.press(club.players[1], post, "Pip: Throw Lia a rope")
    assert (await club.creature("Lia")).at.name == "L15"


async def test_a_sled_in_the_water_prompts_its_team_to_cut_loose(club):
    await club.run(club.gm, "thinice start", thickness="1 ft", seed=3)
    await club.run(club.gm, "gm add", name="mule", at="E3")
    await club.run(club.gm, "gm add", name="sled", at="C3")
    await club.run(club.gm, "act", action="hitch", creature="mule")
    await club.run(club.gm, "thinice paint", area="C3:D4", thickness="broken")
    await club.press(club.gm, club.last_post, "Mule: Cut Sled loose")
    assert (await club.creature("Sled")).puller is None


async def test_fast_forward_never_spends_a_players_breath(club):
    await trap(club, club.players[0])
    await club.run(club.gm, "gm tick", rounds=30)
    assert (await club.game()).encounter.round == 3


@pytest.mark.parametrize("seed", range(4))
async def test_the_far_shore_is_reached_over_the_ice(club, seed):
    await club.run(club.gm, "thinice start", thickness="1-2 ft", seed=seed)
    await club.run(club.players[0], "join", name="Lia")
    await club.run(club.players[0], "move", to="far shore")
    lia = await club.creature("Lia")
    assert {square.y for square in lia.order.route} == {lia.at.y}


async def test_buttons_outlive_a_restart_and_a_second_click_changes_nothing(club):
    player = club.players[0]
    prompt = await trap(club, player)
    await club.restart()
    await club.env.advance_time(3600)
    await club.press(player, prompt, "Break the ice")
    before = await club.game()
    again = await player.click(prompt, custom_id=button(prompt, "Break the ice")["custom_id"])
    assert "already acted" in refusal(again)
    assert await club.game() is before


@pytest.mark.parametrize(
    ("commands", "cause"),
    [(["gm tick"], "from round 2"), (["gm tick", "gm undo"], "before an undo")],
)
async def test_a_stale_click_says_why(club, commands, cause):
    prompt = await trap(club, club.players[0])
    for command in commands:
        await club.run(club.gm, command)
    before = await club.game()
    for user, label in ((club.gm, "End round"), (club.players[0], "Done")):
        assert cause in refusal(await user.click(prompt, label=label))
    assert await club.game() is before


async def test_a_trapped_creature_drowns_on_the_books_schedule(club):
    await trap(club, club.players[0], numbers="hp 400, con 6, swim -30")
    await club.run(club.gm, "gm edit", creature="Brakka", bonus=-50)
    story = []
    while (await club.creature("Brakka")).health is not Health.DEAD:
        story.append(text_of(await club.run(club.gm, "gm tick", rounds=200)))
    checks = [roll for roll in await club.rolls() if roll["check"] == "breath"]
    # It fell in as round 1 ended, holds for 12 rounds, fails in the 14th, and is dead two rounds later.
    assert [(roll["round"], roll["dc"]) for roll in checks] == [("14", "10")]
    assert (await club.game()).encounter.round == 17
    assert "**Brakka** is dead" in story[-1]
    assert "dead" in text_of(await club.run(club.gm, "gm end"))


@pytest.mark.thorough
async def test_a_hundred_creatures_stay_within_discords_limits(club):
    gm = club.gm
    await club.run(gm, "thinice start", thickness="1.5 in", width=300, length=300, seed=5)
    for player in club.players:
        name = f"{player.name[-1]} {'*_Wide_name_*' * 2}"
        await club.run(gm, "gm add", name=name, count=25, player=player, perception=20, hp=3)
    for _ in range(12):
        post = await club.run(gm, "gm tick")
    assert len((await club.game()).encounter.creatures) == 100
    assert "more: see" in text_of(post)
    assert "My turn" in labels(post)
    await club.press(club.players[0], post, "My turn")
    await club.press(club.players[0], post, "Done")
    for command in ("map", "status", "log", "gm map", "gm odds", "gm export", "gm undo", "gm end"):
        await club.run(gm, command)


@pytest.mark.thorough
async def test_the_same_seed_and_actions_give_the_same_game_in_any_channel(club):
    channels = [club.channel, club.guild.create_text_channel("other")]
    for channel in channels:
        await club.run(club.gm, "thinice start", channel=channel, thickness="1-5 in", water="river", seed=7)
        await club.run(club.gm, "gm add", channel=channel, name="Guard", count=4)
        await club.run(club.gm, "move", channel=channel, to="far shore", creature="party")
        for _ in range(12):
            await club.run(club.gm, "gm tick", channel=channel)
    first, second = [await club.rolls(channel) for channel in channels]
    assert first == second
    assert {"perception", "ice"} <= {roll["check"] for roll in first}


@pytest.mark.parametrize(
    ("options", "holds", "dc", "chance"),
    [
        ({"thickness": "3 in", "size": "medium"}, "Small", 20, "70%"),
        ({"thickness": "3 in", "size": "medium", "prone": True}, "Small", 20, "0%"),
        ({"thickness": "4 in", "size": "large", "fragile": True}, "Small", 25, "90%"),
        ({"thickness": "4 ft", "size": "colossal"}, "Gargantuan", 40, "70%"),
    ],
)
async def test_anyone_can_ask_what_ice_holds(club, options, holds, dc, chance):
    text = text_of(await club.run(club.players[0], "thinice check", **options))
    assert all(f"**{fact}**" in text for fact in (holds, dc, chance))


async def test_the_text_map_has_a_character_for_each_square(club):
    await club.run(club.gm, "thinice start", width=60, length=40, seed=1)
    reply = await club.run(club.players[0], "map", format="text")
    grid, key = (await reply.attachments[0].read()).decode().split("\n\n", 1)
    assert [len(row) for row in grid.splitlines()] == [12] * 8
    assert "A1" in key
    assert "East: " in text_of(reply)


async def test_a_party_that_was_stopped_is_told_so_and_goes_on_together(club):
    await club.run(club.gm, "thinice start", thickness="1 ft", seed=3)
    await club.run(club.gm, "thinice paint", area="D1", thickness="3 in")
    for player, name, square in zip(club.players, ("Brakka", "Lia"), ("C1", "C5"), strict=False):
        await club.run(club.gm, "gm add", name=name, at=square, perception=30, player=player)
    halted = await club.run(club.gm, "move", to="e 15", creature="party")
    assert "**Lia** waits with the party" in text_of(halted)
    assert "Lia: Continue" in labels(halted)
    await club.run(club.gm, "act", action="continue", creature="party")
    assert [one.at.name for one in (await club.game()).encounter.creatures] == ["F1", "F5"]


async def test_under_initiative_the_gms_done_button_ends_a_monsters_turn(club):
    await club.run(club.gm, "thinice start", thickness="1 ft", seed=3)
    await club.run(club.gm, "gm add", name="wolf", numbers="init +40")
    await club.run(club.players[0], "join", name="Lia")
    await club.run(club.gm, "gm rules", initiative=True)
    assert "Lia's turn" in text_of(await club.press(club.gm, club.last_post, "Done"))


async def test_armour_class_is_not_taken_for_acrobatics(club):
    assert "Leave it out" in await club.refused(club.players[0], "character new", name="Lia", numbers="AC 18")
