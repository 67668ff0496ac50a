"""Discord, or the disk, lets the real process down."""

import asyncio
import resource
import sqlite3
from contextlib import closing
from itertools import pairwise

import pytest

from bot.rules.model.events import Pause
from bot.store.database import examine
from bot.store.records import Trouble
from tests.process.hall import edits_in, open_games, rounds_ended, rounds_shown, sends_to
from tests.standin.faults import ALWAYS, CALLBACKS

pytestmark = pytest.mark.slow


async def test_posts_outlast_passing_faults_once_each_and_in_order(hall):
    faults = hall.faults

    async def play_through(spoil):
        channel = await hall.open_table()
        spoil(sends_to(channel))
        await hall.post_news(channel)
        for _ in range(2):
            await hall.gm.slash(channel, "gm tick")
        await hall.reach(channel, 3)
        assert rounds_shown(channel) == [1, 1, 2, 3]

    spoilers = [
        lambda route: faults.fail(route, 429, times=2),
        lambda route: faults.fail(route, 500),
        lambda route: faults.fail(route, 500, accepted=True),
        lambda route: faults.fail(route, 503),
        lambda route: faults.fail(route, 403, code=40333),
        lambda route: faults.fail(route, 403, code=40004),
        lambda route: faults.fail(route, 403, code=400001),
        lambda route: faults.fail(route, 400, code=400001),
        lambda route: faults.fail(route, 403),
        lambda route: faults.drop(route),
        lambda route: faults.drop(route, accepted=True),
        lambda route: faults.delay(route, 1.2),
        # aiohttp's error for this one prints the request's headers, which hold the token.
        lambda route: faults.drop(route, last_words=b"not HTTP\r\n\r\n"),
    ]
    await asyncio.gather(*map(play_through, spoilers))
    assert not any(fault.times for fault in faults.waiting)
    assert "Bot [token]" in hall.bot.output


async def test_retries_back_off_while_other_tables_go_on(hall):
    stuck, free = await hall.open_table(every="1 hour"), await hall.open_table(every="1 hour")
    hall.faults.fail(sends_to(stuck), 503, times=2)
    await hall.restart_overdue([stuck, free])
    await hall.reach(free, 2)
    await hall.reach(stuck, 2)
    tries = [request for request in hall.standin.requests if str(stuck.id) in request.path][-3:]
    first, second = (later.at - earlier.at for earlier, later in pairwise(tries))
    assert [request.status for request in tries] == [503, 503, 200]
    assert first > 0.9 and second > 1.9


async def test_a_reply_that_goes_wrong_is_posted_once_and_not_overtaken(hall):
    channel, faults = await hall.open_table(), hall.faults
    spoilers = [
        lambda: faults.drop(CALLBACKS),
        lambda: faults.fail(CALLBACKS, 403, code=40333),
        lambda: faults.drop(CALLBACKS, accepted=True),
        lambda: faults.fail(CALLBACKS, 404, code=10062),
        lambda: faults.delay(CALLBACKS, 0.3),
    ]
    for number, spoil in enumerate(spoilers, start=1):
        spoil()
        spoiled = asyncio.create_task(hall.gm.slash(channel, "gm tick"))
        await hall.until(lambda: not faults.waiting[-1].times)
        await hall.gm.slash(channel, "gm tick")
        await hall.reach(channel, 1 + 2 * number)
        spoiled.cancel()
    assert rounds_shown(channel) == list(range(1, 12))


async def test_play_goes_on_through_gateway_reconnects(hall):
    channel, gateway = await hall.open_table(), hall.standin.gateway
    await asyncio.gather(gateway.reconnect(), hall.gm.slash(channel, "gm tick"))
    await gateway.disconnect()
    await hall.until(lambda: gateway.resumes == 2)
    await hall.gm.slash(channel, "gm tick")
    await hall.reach(channel, 3)
    assert rounds_shown(channel) == [1, 2, 3]


async def test_slow_work_is_acknowledged_within_three_seconds(hall):
    channel = await hall.open_table()
    hall.standin.deadline = 3
    with closing(sqlite3.connect(hall.database)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        asked = asyncio.gather(hall.gm.slash(channel, "gm tick"), hall.gm.slash(channel, "gm tick"))
        await hall.until(lambda: sum(post.loading for post in channel.messages_by_id.values()) == 2)
    print("Acknowledged after", [f"{reply.acknowledged_seconds:.2f} s" for reply in await asked])
    await hall.reach(channel, 3)
    assert rounds_shown(channel) == [1, 2, 3]


async def test_a_full_disk_changes_nothing_and_play_resumes_when_there_is_room(hall):
    channel = await hall.open_table()
    await hall.standin.settle()
    limits = resource.prlimit(hall.bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(hall.bot.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    refused = await hall.gm.slash(channel, "gm tick")
    assert refused.private and "disk may be full" in refused.text
    assert (await hall.gm.slash(channel, "map")).message.files
    resource.prlimit(hall.bot.pid, resource.RLIMIT_FSIZE, limits)
    await hall.gm.slash(channel, "gm tick")
    await hall.reach(channel, 2)
    [(_, log)] = await hall.read([channel])
    assert (rounds_shown(channel), rounds_ended(log), examine(hall.database)) == ([1, 2], [1], 1)
    assert "Traceback" not in hall.bot.output


async def test_a_deleted_board_and_an_archived_thread_stop_nothing(hall):
    channel = await hall.open_table(every="1 hour")
    thread = await hall.open_table(hall.guild.add_channel(parent=channel), every="1 hour")
    for post in channel.messages:
        post.delete()
    thread.set_thread(archived=True)
    await hall.restart_overdue([channel, thread])
    await hall.reach(channel, 2)
    await hall.reach(thread, 2)
    assert not any(game.record.timer.paused for game, _ in await hall.read([channel, thread]))


async def test_a_deleted_channel_or_server_stops_only_its_own_timers(hall):
    places = [hall.guild.add_channel() for _ in range(3)]
    places += [hall.guild.add_channel(parent=places[0]), hall.standin.add_guild().channels[0]]
    channel, unseen, spared, thread, elsewhere = [
        await hall.open_table(place, every="1 hour") for place in places
    ]
    channel.delete()
    elsewhere.guild.delete()
    await hall.gm.slash(spared, "gm tick")
    await hall.standin.settle()
    await hall.bot.stop()
    unseen.delete()
    await hall.restart_overdue([unseen, spared])
    await hall.reach(spared, 3)
    await hall.until(lambda: f"refuses posts in {unseen.id}" in hall.bot.output)
    games = [game for game, _ in await hall.read([channel, thread, unseen, elsewhere, spared])]
    assert [game.record.timer.paused for game in games] == [*[Pause.FAULT] * 4, None]
    assert [game.record.trouble for game in games[:3]] == [Trouble.CHANNEL_GONE] * 3
    async with open_games(hall.database) as stored:
        assert not await stored.unsent_posts()


async def test_a_lasting_refusal_pauses_the_timer_and_tells_the_gm_what_to_grant(hall):
    def withholding(permission):
        return lambda channel, barred: channel.set_permissions(**{permission: not barred})

    bars = {
        "Grant me View Channel in": withholding("view_channel"),
        "Grant me Send Messages in this": withholding("send_messages"),
        "Grant me Embed Links in": withholding("embed_links"),
        "Grant me Attach Files in": withholding("attach_files"),
        "Grant me Send Messages in Threads in": withholding("send_messages_in_threads"),
        "Unlock it": lambda thread, barred: thread.set_thread(locked=barred),
    }
    places = [hall.guild.add_channel() for _ in bars]
    places[4:] = [hall.guild.add_channel(parent=parent) for parent in places[4:]]
    for place, bar in zip(places, bars.values(), strict=True):
        bar(await hall.open_table(place, every="1 hour"), True)
    await hall.restart_overdue(places)
    await hall.until(lambda: hall.bot.output.count("refuses posts") == len(bars))
    await asyncio.gather(
        *map(lambda place, advice: recover(hall, place, advice, bars[advice]), places, bars, strict=False)
    )
    for game, _ in await hall.read(places):
        assert (game.record.trouble, game.record.timer.paused) == (None, None)


async def recover(hall, channel, advice, bar):
    told = await hall.gm.slash(channel, "gm tick")
    await hall.until(lambda: told.followups)
    assert advice in told.text and "timer is paused" in told.text and told.followups[0].private
    assert rounds_shown(channel) == [1, 1]
    bar(channel, False)
    await hall.gm.slash(channel, "gm timer", every="1 hour")
    await hall.until(lambda: len(channel.messages) == 5)
    assert rounds_shown(channel) == [1, 1, 2, 3, 3]


async def test_a_post_that_automod_blocks_does_not_block_the_next(hall):
    channel = await hall.open_table()
    hall.faults.fail(sends_to(channel), 400, code=200000, times=ALWAYS)
    told = await hall.post_news(channel)
    await hall.until(lambda: "AutoMod" in told.text)
    hall.faults.clear()
    await hall.gm.slash(channel, "gm tick")
    await hall.reach(channel, 2)
    assert rounds_shown(channel) == [1, 2]


async def test_a_private_thread_needs_a_mention_before_and_during_play(hall):
    thread = hall.guild.add_channel(parent=hall.guild.channels[0], private=True)
    refused = await hall.gm.slash(thread, "thinice start")
    assert "Mention me here" in refused.text and "Grant" not in refused.text
    thread.mention_bot()
    await hall.open_table(thread)
    thread.remove_bot()
    told = await hall.gm.slash(thread, "gm add", name="Mule")
    await hall.until(lambda: told.followups)
    assert "Mention me here" in told.text and "Grant" not in told.text
    thread.mention_bot()
    await thread.wait_for("Mule")


async def test_posts_keep_within_a_channels_rate_limit(hall):
    channel = await hall.open_table()
    await hall.gm.slash(channel, "gm add", name="Mule", count=5, hidden=True)
    hall.faults.channel_limit = (2, 0.5)
    reveals = (
        hall.gm.slash(channel, "gm edit", creature=f"Mule {number}", hidden=False) for number in "12345"
    )
    await asyncio.gather(*reveals)
    await hall.until(lambda: len(channel.messages) == 6)
    sends = [request for request in hall.standin.requests if str(channel.id) in request.path][-5:]
    assert [request.status for request in sends] == [200] * 5
    assert sends[-1].at - sends[0].at > 0.9


async def test_an_edit_outlasts_passing_faults_and_a_board_that_refuses_it_is_replaced(hall):
    async def boards_after(spoil):
        thread = await hall.open_table(hall.guild.add_channel(parent=hall.guild.channels[0]))
        spoil(thread)
        for name in ("Mule", "Goat"):
            await hall.gm.slash(thread, "gm add", name=name)
        assert (await thread.wait_for("Goat")).text.count("arrives") == 2
        return len(thread.messages)

    spoilers = [
        lambda thread: hall.faults.fail(edits_in(thread), 503),
        lambda thread: hall.faults.drop(edits_in(thread), accepted=True),
        lambda thread: thread.messages[0].delete(),
        lambda thread: thread.set_thread(archived=True),
    ]
    assert await asyncio.gather(*map(boards_after, spoilers)) == [1, 1, 1, 2]


async def test_a_removal_during_a_gateway_gap_is_noticed(hall):
    gone = await hall.open_table(hall.standin.add_guild().channels[0], every="1 hour")
    kept = await hall.open_table(every="1 hour")
    gap = asyncio.create_task(hall.standin.gateway.reconnect(resumable=False))
    await asyncio.sleep(0)
    gone.guild.delete()
    await gap
    await asyncio.sleep(4)  # discord.py waits 2 s after the last server before it calls a shard ready.
    assert [game.record.timer.paused for game, _ in await hall.read([gone, kept])] == [Pause.FAULT, None]
    with closing(sqlite3.connect(hall.database)) as connection:
        assert connection.execute("SELECT guild_id FROM servers WHERE left_at").fetchall() == [
            (gone.guild.id,)
        ]


async def test_play_goes_on_after_a_fresh_gateway_login(hall):
    channel = await hall.open_table(every="10s")
    await hall.standin.gateway.reconnect(resumable=False)
    await hall.reach(channel, 2)
    await hall.gm.slash(channel, "gm tick")
    await hall.reach(channel, 3)
    assert rounds_shown(channel) == [1, 1, 2, 3]
