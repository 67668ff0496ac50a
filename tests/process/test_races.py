"""Whatever arrives at once has the result of some one-at-a-time order."""

import asyncio
import re
import time

import pytest

from bot.views.button_ids import JoinAs, Pick, id_of
from tests.process.hall import open_hall, rounds_ended, rounds_shown

pytestmark = pytest.mark.slow


async def test_of_fifty_clicks_on_one_button_one_counts(hall):
    channel = await hall.open_table()
    board = channel.messages[-1]
    replies = await asyncio.gather(*(hall.gm.click(board, "End round") for _ in range(50)))
    await hall.reach(channel, 2)
    [(_, log)] = await hall.read([channel])
    assert (rounds_ended(log), rounds_shown(channel)) == ([1], [1, 2])
    assert sum("Nothing changed" in reply.text for reply in replies) == 49


def join_as_commoner(player, menu):
    return player.select(menu, [id_of(JoinAs(None))], custom_id=id_of(Pick()))


async def test_fifty_players_joining_at_once_are_shown_in_the_order_they_were_seated(hall):
    channel = hall.guild.channels[0]
    await hall.gm.slash(channel, "thinice start", thickness="24 in")
    players = [hall.standin.add_user(f"Player{number:02}") for number in range(50)]
    board = await channel.wait_for("Round 1")
    menus = [(await player.click(board, "Join")).message for player in players]
    replies = await asyncio.gather(*map(join_as_commoner, players, menus, strict=True))
    await hall.until(lambda: "and 44 more" in board.text)
    [(game, _)] = await hall.read([channel])
    seated = game.encounter.creatures
    assert sorted(creature.owner for creature in seated) == sorted(player.id for player in players)
    told = re.findall(r"(Player\d+).*arrives", board.text)
    assert channel.messages == [board] and told == [creature.name for creature in seated[-8:]]
    print(f"Slowest of fifty answers: {max(reply.acknowledged_seconds for reply in replies):.2f} s")


async def test_a_click_that_races_the_timer_ends_the_round_once(hall):
    channels = [await hall.open_table(every="1 hour") for _ in range(12)]
    boards = [channel.messages[-1] for channel in channels]
    await hall.restart_overdue(channels)
    # Timed rounds are paced, so the first timers win, and the last lose.
    await asyncio.gather(*(hall.gm.click(board, "End round") for board in boards))
    await asyncio.gather(*(hall.reach(channel, 2) for channel in channels))
    await hall.standin.settle(0.3)
    for channel, (_, log) in zip(channels, await hall.read(channels), strict=True):
        assert (rounds_ended(log), rounds_shown(channel)) == ([1], [1, 1, 2])


async def test_a_hundred_channels_play_at_once(tmp_path):
    async with open_hall(tmp_path, checked=False) as hall:
        channels = await asyncio.gather(*(hall.open_table() for _ in range(100)))
        started = time.monotonic()
        await asyncio.gather(*(hall.gm.slash(channel, "gm tick") for channel in channels * 2))
        await asyncio.gather(*(hall.reach(channel, 3) for channel in channels))
        print(f"Two rounds in each of 100 channels: {time.monotonic() - started:.2f} s")
        for channel, (_, log) in zip(channels, await hall.read(channels), strict=True):
            assert (rounds_ended(log), rounds_shown(channel)) == ([1, 2], [1, 2, 3])
