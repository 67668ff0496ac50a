"""One board a round: what is edited, what is news, and who is called."""

import pytest

from tests.club import labels, open_club, text_of

MINUTE, DAY = 60, 24 * 60 * 60


async def seat(club):
    await club.run(club.gm, "thinice start", thickness="2 ft", width=100, length=100, seed=1)
    for player in club.players:
        await club.run(player, "join")
    return club


@pytest.fixture
async def lake(club):
    return await seat(club)


def mentions(users):
    return " ".join(user.mention for user in users)


def edits(club):
    return [one for one in club.env.http_requests if one.method == "PATCH" and "/channels/" in one.path]


async def test_six_quiet_rounds_leave_seven_messages_at_two_requests_an_action(lake):
    for number in range(6):
        for player in lake.players:
            before = len(lake.env.http_requests)
            moved = await lake.run(player, "move", to="s 5" if number % 2 else "n 5")
            done = await lake.press(player, lake.last_post, "Done")
            assert moved.ephemeral and done.ephemeral and not moved.attachments
            assert len(lake.env.http_requests) - before == 4
        await lake.press(lake.gm, lake.last_post, "End round")
    assert len(lake.posts()) == 7
    assert not any(post.content for post in lake.posts())


async def test_the_board_shows_the_round_so_far_and_a_fresh_map(lake):
    await lake.run(lake.gm, "gm tick")
    board = lake.last_post
    picture = await board.attachments[0].read()
    await lake.run(lake.players[0], "move", to="n 10")
    await lake.press(lake.players[1], board, "Done")
    text = text_of(lake.last_post)
    assert lake.last_post.id == board.id
    assert "**Player 1** moves 10 ft" in text and "**Player 2** is done" in text and "arrives" not in text
    assert "Still to act: Player 1, Player 3, Player 4" in text
    assert [await one.read() != picture for one in lake.last_post.attachments] == [True]


async def test_news_is_posted_and_outlasts_the_edits_that_follow(lake):
    await lake.run(lake.players[0], "act", action="prone")
    await lake.run(lake.gm, "gm add", name="Yeti", hidden=True)
    await lake.run(lake.gm, "gm edit", creature="Yeti", hidden=False)
    await lake.run(lake.players[1], "act", action="done")
    _, news = lake.posts()
    assert text_of(news).count("comes into view") == 1
    assert all(name in text_of(news).split("This round")[1] for name in ("prone", "is done"))


async def test_the_gms_words_and_blasts_are_news(lake):
    await lake.run(lake.gm, "gm edit", creature="Player 1", note="The wind drops.")
    await lake.run(lake.gm, "thinice blast", at="C3", size=5, damage=1)
    _, words, blast = lake.posts()
    assert "The wind drops." in words.embeds[0].description and "strikes at C3" in blast.embeds[0].description


async def test_under_initiative_each_turn_is_a_new_message_that_pings(lake):
    await lake.run(lake.gm, "gm rules", initiative=True)
    waiting = {player.mention: player for player in lake.players}
    for _ in lake.players[1:]:
        board = lake.last_post
        player = waiting.pop(board.content)
        await lake.run(player, "act", action="prone")
        assert lake.last_post.id == board.id
        await lake.press(player, (await lake.press(player, board, "My turn")), "Done")
    assert [lake.last_post.content] == list(waiting)


async def test_a_warning_keeps_its_buttons_while_others_act(lake):
    at = (await lake.creature("Player 1")).at
    await lake.run(lake.gm, "gm edit", creature="Player 1", numbers="perception +40")
    await lake.run(lake.gm, "thinice paint", area=f"A1:T{at.y - 1}", thickness="0.5 in")
    assert not (await lake.run(lake.players[0], "move", to="n 20")).ephemeral
    await lake.run(lake.players[1], "act", action="done")
    assert "creaks" in text_of(lake.last_post)
    await lake.press(lake.players[0], lake.last_post, "Player 1: Back off")
    assert not any(label.startswith("Player 1") for label in labels(lake.last_post))


@pytest.mark.parametrize(("minutes", "count"), [(9, 1), (11, 2)])
async def test_a_board_over_ten_minutes_old_is_posted_afresh(lake, minutes, count):
    await lake.env.advance_time(minutes * MINUTE)
    await lake.run(lake.players[0], "act", action="done")
    assert len(lake.posts()) == count
    assert "arrives" in text_of(lake.last_post) and "is done" in text_of(lake.last_post)


async def test_a_deleted_board_is_posted_afresh_and_then_edited(lake):
    await lake.env.bot.http.delete_message(lake.channel.id, lake.last_post.id)
    for player in lake.players[:2]:
        await lake.run(player, "act", action="done")
    [board] = lake.posts()
    assert text_of(board).count("is done") == 2


async def test_edits_are_merged_and_outlast_a_restart(tmp_path):
    async with open_club(tmp_path / "floe.sqlite3", edits_per_minute=1) as club:
        await seat(club)
        assert len(edits(club)) == 1 and "Player 4" not in text_of(club.last_post)
        await club.env.advance_time(MINUTE + 1)
        assert len(edits(club)) == 2 and "Player 4" in text_of(club.last_post)
        for player in club.players[:2]:
            await club.run(player, "act", action="done")
        await club.restart()
        await club.env.advance_time(1)
        [board] = club.posts()
        assert len(edits(club)) == 3 and text_of(board).count("is done") == 2


async def test_a_rounds_end_does_not_wait_for_an_edit_and_tells_what_that_would_have(tmp_path):
    async with open_club(tmp_path / "floe.sqlite3", edits_per_minute=1) as club:
        await seat(club)
        board = await club.run(club.gm, "gm tick")
        assert not board.ephemeral and "**Player 4** (Medium) arrives" in text_of(board)


@pytest.mark.parametrize(("every", "seconds", "is_slow"), [("1 day", DAY, True), ("60s", MINUTE, False)])
async def test_only_a_slow_timed_round_calls_those_who_must_act(lake, every, seconds, is_slow):
    await lake.run(lake.gm, "gm edit", creature="Player 4", nonlethal=99)
    await lake.run(lake.gm, "gm timer", every=every)
    await lake.run(lake.players[3], "join", name="Mule")
    await lake.run(lake.gm, "gm remove", creature="Player 3")
    await lake.env.advance_time(seconds + 1)
    assert "Round 2" in text_of(lake.last_post)
    called = mentions([*lake.players[:2], lake.players[3]]) if is_slow else ""
    assert lake.last_post.content == called
    await lake.run(lake.players[0], "act", action="done")
    assert lake.last_post.content == called
    assert not edits(lake)[-1].json["allowed_mentions"].get("users")


async def test_with_no_timer_a_round_that_took_hours_calls_the_players_to_the_next(lake):
    await lake.env.advance_time(DAY)
    assert (await lake.run(lake.gm, "gm tick")).content == mentions(lake.players)
    assert not (await lake.run(lake.gm, "gm tick")).content


async def test_removing_the_last_player_to_act_ends_the_round(lake):
    await lake.run(lake.gm, "gm timer", every="1 day")
    for player in lake.players[:3]:
        await lake.run(player, "act", action="done")
    await lake.run(lake.gm, "gm remove", creature="Player 4")
    assert "Round 2" in text_of(lake.last_post)


async def test_undoing_the_end_brings_the_timer_back(lake):
    await lake.run(lake.gm, "gm timer", every="60s")
    await lake.run(lake.gm, "gm end")
    await lake.env.advance_time(10 * MINUTE)
    assert "🏁" in text_of(lake.last_post)
    board = text_of(await lake.run(lake.gm, "gm undo"))
    assert "undoes the end of the encounter" in board and "Round ends" in board
    await lake.env.advance_time(MINUTE + 1)
    assert "Round 2" in text_of(lake.last_post)


async def test_an_undo_says_what_it_undid(lake):
    async def gm(command, **options):
        return text_of(await lake.run(lake.gm, f"gm {command}", **options))

    await lake.run(lake.players[0], "move", to="n 10")
    await gm("timer", every="1 hour")
    undone = await gm("undo")
    assert "undoes **Player 1**'s move" in undone and "10 ft" not in undone
    assert "redoes **Player 1**'s move" in await gm("redo")
    await gm("tick")
    assert "undoes the end of the round" in await gm("undo", reroll=True)
    assert "undoes the reroll" in await gm("undo")
    await gm("add", name="Yeti", hidden=True)
    undone = await gm("undo")
    assert "behind the screen" in undone and "Yeti" not in undone
    assert "undoes 2 steps, from **Player 4**'s arrival" in await gm("undo", steps=2)


async def test_a_gm_who_acts_for_a_player_is_named(lake):
    await lake.run(lake.players[0], "act", action="done")
    assert "The GM acts" not in text_of(lake.last_post)
    await lake.run(lake.gm, "act", action="done", creature="Player 2")
    assert "The GM acts for **Player 2**.\n**Player 2** is done" in text_of(lake.last_post)


async def test_scenery_is_left_off_the_roster_until_someone_pulls_it(lake):
    def roster():
        return [line for line in text_of(lake.last_post).splitlines() if line.startswith("`")]

    await lake.run(lake.gm, "gm add", name="sled", at=(await lake.creature("Player 1")).at.name)
    assert len(roster()) == 4
    await lake.run(lake.players[0], "act", action="hitch", target="Sled")
    assert len(roster()) == 5


async def test_advice_is_on_the_board_where_a_plight_begins_and_on_no_other(lake):
    def boards_with(advice):
        return [advice in text_of(post) for post in lake.posts()]

    await lake.run(lake.gm, "gm edit", creature="Player 1", at="K10", numbers="swim +40", traits="darkvision")
    await lake.run(lake.gm, "thinice paint", area="L10", thickness="open water")
    await lake.run(lake.gm, "gm edit", creature="Player 1", condition="trapped")
    await lake.run(lake.gm, "gm tick")
    assert boards_with("Swim for it") == [True, False]
    pad = await lake.press(
        lake.players[0], await lake.press(lake.players[0], lake.last_post, "My turn"), "Swim"
    )
    assert "The climb is DC 20" in text_of(pad)
    await lake.run(lake.gm, "gm edit", creature="Player 2", note="The wind drops.")
    await lake.run(lake.gm, "gm tick")
    assert boards_with("The climb is DC 20") == [False, True, False, False]


async def test_a_private_answer_has_nobody_elses_buttons(lake):
    await lake.run(lake.gm, "gm edit", creature="Player 1", at="K10", numbers="perception +40")
    await lake.run(lake.gm, "thinice paint", area="A1:T9", thickness="0.5 in")
    await lake.run(lake.players[0], "move", to="n 20")
    assert labels(await lake.run(lake.players[1], "act", action="prone")) == ["My turn", "Done"]


async def test_a_board_with_everything_on_it_is_still_posted(lake):
    await lake.run(lake.gm, "gm add", name="*" * 28, count=12, at="C3", numbers="swim -20")
    for number in range(12):
        await lake.run(lake.gm, "effect", name=f"{number}{'_' * 58}", lasts="2 hours")
    await lake.run(lake.gm, "thinice paint", area="A1:T20", thickness="broken")
    assert "Round 1" in text_of(lake.last_post) and "plunges" in text_of(lake.last_post)


async def test_undoing_a_round_that_ended_early_names_the_action_that_goes_with_it(lake):
    await lake.run(lake.gm, "gm timer", every="1 hour")
    await lake.run(lake.players[0], "move", to="T1")
    await lake.run(lake.gm, "gm tick")
    assert "undoes the end of the round" in text_of(await lake.run(lake.gm, "gm undo"))
    for player in lake.players[1:]:
        await lake.run(player, "act", action="done")
    assert "**Player 4**'s last action and the end of the round" in text_of(
        await lake.run(lake.gm, "gm undo")
    )
