"""The opening scene makes way for the GM's own start, but only while nobody has played it."""

import pytest

from bot.practice.running import set_table


@pytest.mark.parametrize(
    ("first", "makes_way"),
    [("/help", True), ("/gm map", True), ("/join", False), ("/thinice paint area:J9 thickness:3in", False)],
)
async def test_starting_over_the_opening_scene(club, first, makes_way):
    channel = await set_table(club.env)
    await channel.send(channel.members[0], first, [])
    before = (await club.game(channel.handle)).encounter
    await channel.send(channel.members[0], "/iceberg start across:100", [])
    assert ((await club.game(channel.handle)).encounter != before) is makes_way
