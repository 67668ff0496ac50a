"""Who may start, who is the GM, and who acts for whom."""

import pytest
from simcord import ChannelHandle

from bot.table.stale_buttons import stamp_of
from bot.views import button_ids
from tests.club import accepted, button, refusal, text_of
from tests.guards.probes import send_button, send_choice, send_form, state_of
from tests.guards.tables import SHEET, seat


async def test_who_may_start(club):
    wardens, player = club.guild.create_role("Wardens"), club.players[0]
    named = [
        club.member(name, club.guild.create_role(name)) for name in ("dm", "Game Master", "DUNGEON MASTER")
    ]
    warden = club.member("Warden", wardens)

    async def start(user):
        await club.run(user, "thinice start", channel=club.guild.create_text_channel("new"), **SHEET)

    for user in (club.gm, club.admin, *named):
        await start(user)
    for user in (player, warden):
        assert "/server gm-role" in await club.refused(user, "thinice start")
    await club.run(club.admin, "server gm-role", role=wardens)
    assert "Wardens" in await club.refused(club.gm, "iceberg start")
    await start(warden)
    await start(club.admin)
    await club.run(club.admin, "server gm-role")
    await start(club.gm)


async def test_the_everyone_role_lets_everyone_start(club):
    await club.run(club.admin, "server gm-role", role=club.guild.default_role)
    await club.run(club.players[0], "thinice start", **SHEET)


async def test_a_co_gm_has_the_gms_powers_until_removed(club):
    friend, _ = await seat(club)
    await club.run(club.gm, "gm share", user=friend)
    assert friend.mention in text_of(club.last_post)
    await club.run(friend, "gm tick")
    assert "first GM stays" in await club.refused(friend, "gm share", user=club.gm, remove=True)
    await club.run(club.gm, "gm share", user=friend, remove=True)
    await club.run(club.gm, "gm undo")
    assert "Only this encounter's GM" in await club.refused(friend, "gm map")


async def test_an_admin_sees_no_secret_without_taking_over_in_public(club):
    await seat(club)
    assert "/server takeover" in await club.refused(club.admin, "gm map")
    await club.run(club.admin, "server takeover")
    assert f"{club.admin.mention} takes over" in text_of(club.last_post)
    await club.run(club.admin, "gm map")
    for command in ("gm map", "gm undo", "gm export"):
        assert "Only this encounter's GM" in await club.refused(club.gm, command)


async def test_the_next_gm_of_a_channel_cannot_export_the_last_ones_game(club):
    await seat(club)
    await club.run(club.gm, "gm end")
    await club.run(club.admin, "thinice start", **SHEET)
    assert "Only this encounter's GM" in await club.refused(club.admin, "gm export", previous=True)
    assert (await club.run(club.gm, "gm export", previous=True)).attachments


async def test_a_creature_that_is_handed_over_leaves_its_old_players_buttons_dead(club):
    first, second = await seat(club)
    pad = await club.press(first, club.last_post, "My turn")
    await club.run(club.gm, "gm edit", creature="Brakka", player=second)
    assert "not yours" in refusal(await first.click(pad, custom_id=button(pad, "Go prone")["custom_id"]))
    await club.run(second, "act", action="prone", creature="Brakka")
    await club.run(club.gm, "gm edit", creature="Brakka", player=club.gm)
    assert "not yours" in await club.refused(second, "act", action="stand", creature="Brakka")


async def test_initiative_order_binds_players_and_names_no_hidden_creature(club):
    first, second = await seat(club)
    await club.run(club.gm, "gm edit", creature="Brakka", numbers="init 30")
    await club.run(club.gm, "gm add", name="Lurker", hidden=True, numbers="init 100, stealth 100")
    await club.run(club.gm, "gm rules", initiative=True)
    assert "Brakka's turn" in await club.refused(second, "move", to="n 5")
    done = button(club.posts()[0], "Done")["custom_id"]
    assert "Brakka's turn" in refusal(await send_button(second, club.channel, done))
    await club.run(club.gm, "act", action="prone", creature="Lia")
    await club.run(first, "act", action="done")
    await club.run(second, "act", action="stand")
    assert not any("Lurker" in text_of(post) for post in club.posts())


async def test_players_type_dice_only_where_the_gm_allows_it(club):
    player, _ = await seat(club)
    assert "/gm rules" in await club.refused(player, "thinice gauge", roll=20)
    await club.run(club.gm, "thinice gauge", roll=1, creature="Lia")
    await club.run(club.gm, "gm rules", real_dice=True)
    await club.run(player, "thinice gauge", roll=20)
    assert "Survival 20 + 0 = 20 vs DC 20 (typed die)" in text_of(await club.run(club.gm, "log", secret=True))


async def test_a_secret_roll_is_the_gms_alone(club):
    player, _ = await seat(club, thickness="1.5")
    await club.run(player, "thinice gauge")
    truth = text_of(await club.run(club.gm, "log", secret=True))
    seen = "".join(map(text_of, (*club.posts(), await club.run(player, "log"))))
    for roll in ("`Perception", "`Survival"):
        assert roll in truth and roll not in seen


async def test_a_replayed_id_works_once_and_only_in_its_own_game(club):
    player, _ = await seat(club)
    brakka = await club.creature("Brakka")
    cue = button_ids.Cue(stamp_of(await club.game()), brakka.id, brakka.deeds)
    prone = button_ids.id_of(button_ids.Do(cue, "prone"))
    accepted(await send_button(player, club.channel, prone))
    assert "already acted" in refusal(await send_button(player, club.channel, prone))
    await club.run(club.gm, "gm undo")
    assert "before an undo" in refusal(await send_button(player, club.channel, prone))
    await club.run(club.gm, "gm end")
    await seat(club)
    assert "new encounter" in refusal(await send_button(player, club.channel, prone))


async def test_a_forged_id_for_ones_own_creature_is_refused_without_a_fault(club):
    player, _ = await seat(club)
    await club.run(club.gm, "gm add", name="Lurker", hidden=True, numbers="stealth 100")
    before, lurker, huge = await state_of(club), (await club.creature("Lurker")).id, 10**30
    cue = f"[[1,1],{(await club.creature('Brakka')).id},0]"
    forged = ["", "null", "[]", '["tick"]', "[" * 100, '["logpage",-1,null,false]', f'["pad",{huge}]']
    targets = (lurker, huge, "[-99,-99]", f"[{huge},0]")
    forged += [
        f'["do",{cue},"{verb}",{aim}]' for verb in ("gauge", "break", "aid", "jump") for aim in targets
    ]
    for custom_id in [*forged, f'["seek",{cue},{lurker}]']:
        assert "Lurker" not in refusal(await send_button(player, club.channel, custom_id)), custom_id
    assert "recognise" in refusal(await send_choice(player, club.channel, "{}"))
    assert "No place" in refusal(await send_form(player, club.channel, f'["askwhere",{cue}]', ()))
    assert await state_of(club) == before


async def test_a_forged_square_just_off_the_map_is_refused(club):
    player, _ = await seat(club)
    cue = button_ids.Cue(stamp_of(await club.game()), (await club.creature("Brakka")).id, 0)
    refusal(await send_button(player, club.channel, button_ids.id_of(button_ids.Do(cue, "gauge", (-1, -1)))))


@pytest.mark.parametrize("kind", ["thread", "forum post"])
async def test_a_thread_or_a_forum_post_has_its_own_encounter(club, kind):
    player, _ = await seat(club)
    parent = club.channel if kind == "thread" else club.guild.create_forum_channel("games")
    thread = ChannelHandle(
        club.env, club.guild, club.env.backend.create_thread(parent.id, "side", club.admin.id)
    )
    before = await state_of(club)
    assert "no encounter here" in await club.refused(player, "join", channel=thread)
    await club.run(club.admin, "thinice start", channel=thread, **SHEET)
    await club.run(player, "join", channel=thread, name="Pip")
    await club.run(club.admin, "gm tick", channel=thread)
    assert "Round 2" in text_of(club.posts(thread)[-1])
    assert "Only this encounter's GM" in await club.refused(club.gm, "gm tick", channel=thread)
    assert await state_of(club) == before
