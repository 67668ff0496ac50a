"""Rounds that end by themselves."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.rules.model.creature import Health
from cogs.scheduler import ROUNDS_AT_ONCE
from tests.club import labels, text_of

DAY = 24 * 60 * 60


@pytest.fixture
async def lake(club):
    await club.run(club.gm, "thinice start", thickness="1 ft", width=50, length=50, seed=1)
    for player in club.players[:2]:
        await club.run(player, "join")
    return club


async def round_in(club):
    return (await club.game()).encounter.round


@pytest.mark.parametrize(("every", "seconds"), [("10s", 10), ("2 min", 120), ("14 days", 14 * DAY)])
async def test_a_round_ends_at_its_deadline_and_not_before(lake, every, seconds):
    board = await lake.run(lake.gm, "gm timer", every=every)
    assert f"<t:{int(lake.env.now().timestamp()) + seconds}:R>" in text_of(board)
    await lake.env.advance_time(seconds - 1)
    assert await round_in(lake) == 1
    await lake.env.advance_time(2)
    assert await round_in(lake) == 2
    assert "Round 2" in text_of(lake.last_post)


@pytest.mark.parametrize("every", ["9s", "15 days"])
async def test_a_schedule_out_of_range_is_refused(lake, every):
    assert "10 seconds to 14 days" in await lake.refused(lake.gm, "gm timer", every=every)


async def test_a_timer_that_is_off_ends_nothing(lake):
    await lake.run(lake.gm, "gm timer", every="60s")
    await lake.run(lake.gm, "gm timer", every="off")
    await lake.env.advance_time(600)
    assert await round_in(lake) == 1


async def test_a_tick_by_hand_gives_the_next_round_its_full_time(lake):
    await lake.run(lake.gm, "gm timer", every="60s")
    await lake.env.advance_time(50)
    await lake.run(lake.gm, "gm tick")
    await lake.env.advance_time(50)
    assert await round_in(lake) == 2
    await lake.env.advance_time(11)
    assert await round_in(lake) == 3


async def test_after_downtime_one_round_runs(lake):
    await lake.run(lake.gm, "gm timer", every="60s")
    await lake.env.bot.close()
    await lake.env.advance_time(3600)
    await lake.restart()
    await lake.env.advance_time(1)
    assert await round_in(lake) == 2


async def test_one_reminder_pings_only_those_still_to_act(lake):
    await lake.run(lake.gm, "gm timer", every="1 day")
    await lake.run(lake.players[0], "act", action="done")
    before = len(lake.posts())
    await lake.env.advance_time(DAY - 60)
    assert [post.content for post in lake.posts()[before:]] == [lake.players[1].mention]


@pytest.mark.parametrize(("early", "expected"), [(True, 2), (False, 1)])
async def test_a_timed_round_can_end_when_all_are_done(lake, early, expected):
    await lake.run(lake.gm, "gm timer", every="1 day", early=early)
    first = await lake.press(lake.players[0], lake.last_post, "Done")
    assert "Still to act: Player 2" in text_of(first)
    await lake.press(lake.players[1], lake.last_post, "Done")
    assert await round_in(lake) == expected


async def test_ten_idle_rounds_pause_the_timer_and_ping_the_gm(lake):
    await lake.run(lake.gm, "gm timer", every="10s")
    await lake.env.advance_time(25)
    await lake.run(lake.players[0], "act", action="prone")
    await lake.env.advance_time(1000)
    assert await round_in(lake) == 14  # Round 3 had an action, and rounds 4 to 13 had none.
    assert lake.last_post.content == lake.gm.mention
    await lake.press(lake.gm, lake.last_post, "Resume timer")
    await lake.env.advance_time(11)
    assert await round_in(lake) == 15


async def test_the_timer_pauses_rather_than_drown_an_absent_players_character(lake):
    await lake.run(lake.gm, "gm edit", creature="Player 1", condition="trapped", numbers="con 2")
    await lake.run(lake.gm, "gm timer", every="10s")
    await lake.env.advance_time(1000)
    assert await round_in(lake) == 5
    assert not [roll for roll in await lake.rolls() if roll["check"] == "breath"]
    assert lake.last_post.content.startswith(lake.gm.mention)
    assert "Resume timer" in labels(lake.last_post)


async def test_the_timer_pauses_rather_than_let_the_cold_kill(lake):
    await lake.run(lake.gm, "thinice paint", area="A1:B2", thickness="open water")
    await lake.run(lake.gm, "gm edit", creature="Player 1", at="A1", hp=0, numbers="swim +30")
    await lake.run(lake.gm, "gm tick", rounds=5)
    await lake.run(lake.gm, "gm timer", every="10s")
    await lake.env.advance_time(1000)
    assert await round_in(lake) == 10
    assert (await lake.creature("Player 1")).health is Health.DISABLED


async def test_a_channel_that_refuses_posts_does_not_stop_anothers_timer(lake):
    other = lake.guild.create_text_channel("other")
    await lake.run(lake.gm, "thinice start", channel=other, thickness="1 ft")
    for channel in (lake.channel, other):
        await lake.run(lake.gm, "gm timer", channel=channel, every="10s")
    lake.env.inject_error("POST", f"/channels/{lake.channel.id}/messages", status=403, code=50013, times=None)
    await lake.env.advance_time(35)
    assert (await round_in(lake), (await lake.game(other)).encounter.round) == (2, 4)


async def test_a_round_that_would_end_early_pauses_too_rather_than_drown_the_absent(lake):
    await lake.run(lake.gm, "gm edit", creature="Player 1", condition="trapped", nonlethal=10, damage=1)
    await lake.run(lake.gm, "gm timer", every="1 day")
    reply = await lake.run(lake.players[1], "act", action="done")
    assert await round_in(lake) == 1
    assert reply.content == lake.gm.mention
    assert "Resume timer" in labels(reply)


async def test_busy_tables_do_not_keep_another_from_its_round(lake):
    scheduler, table = lake.env.bot.get_cog("Scheduler"), lake.env.bot.services.table
    busy = [lake.guild.create_text_channel(f"busy-{number}") for number in range(ROUNDS_AT_ONCE)]
    for channel in busy:
        await lake.run(lake.gm, "thinice start", channel=channel, width=30, length=30)
    async with AsyncExitStack() as holding:
        for channel in busy:
            await holding.enter_async_context(table.hold(channel.id))
        *waiting, free = (asyncio.create_task(scheduler._ring(one.id)) for one in (*busy, lake.channel))
        await asyncio.wait([free], timeout=5)
        assert free.done() and not any(task.done() for task in waiting)
    await asyncio.gather(*waiting)
