"""Faults of the bot's own, which no stand-in can cause."""

import sqlite3

from bot.views.channel import posts
from tests.club import open_club, text_of
from tests.process.hall import SAFE_ICE


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


async def test_a_post_that_cannot_be_drawn_does_not_block_the_next(database, monkeypatch):
    async with open_club(database) as club:
        await club.run(club.gm, "thinice start", **SAFE_ICE)
        with monkeypatch.context() as patch:
            patch.setattr(posts, "post_message", raising(ValueError()))
            assert (await club.gm.slash(club.channel, "gm tick")).acknowledged
        assert "Round 3" in text_of(await club.run(club.gm, "gm tick"))


async def test_a_timed_round_that_cannot_be_saved_is_tried_again(database, monkeypatch):
    async with open_club(database) as club:
        await club.run(club.gm, "thinice start", **SAFE_ICE)
        await club.run(club.gm, "gm timer", every="60s")
        with monkeypatch.context() as patch:
            patch.setattr(
                club.env.bot.services.table.games, "save", raising(sqlite3.OperationalError("full"))
            )
            await club.env.advance_time(100)
        assert (await club.game()).encounter.round == 1
        await club.env.advance_time(30)
        assert "Round 2" in text_of(club.last_post)


async def test_play_leaves_nothing_behind(club):
    await club.run(club.gm, "thinice start", **SAFE_ICE)
    await club.run(club.gm, "gm timer", every="60s")
    await club.env.advance_time(130)
    await club.run(club.gm, "gm tick")
    services = club.env.bot.services
    assert (await club.game()).encounter.round == 4
    assert not (
        services.busy
        or services.outbox.has_unsent(club.channel.id)
        or await services.table.games.unsent_posts()
    )
