"""What is erased, when, and what never is."""

from bot.store.servers import Servers
from tests.process.hall import SAFE_ICE

DAY = 24 * 60 * 60
NAME = "Unmistakable"


async def seat(club, channel=None):
    await club.run(club.gm, "thinice start", channel=channel, **SAFE_ICE)
    await club.run(club.players[0], "character new", name=NAME)
    await club.run(club.players[0], "join", channel=channel)


def is_on_disk(club, text=NAME):
    files = club.settings.database_path.parent.iterdir()
    return any(text.encode() in file.read_bytes() for file in files)


async def forget(club):
    await club.press(club.admin, await club.run(club.admin, "server forget"), "Erase everything")


async def test_ids_are_stored_and_profiles_are_not(club):
    await seat(club)
    assert is_on_disk(club)
    assert not any(is_on_disk(club, name) for name in ("Player 1", "Club"))


async def test_forget_erases_one_server_down_to_the_bytes(club):
    other = club.env.create_guild("Other")
    lake = other.create_text_channel("lake")
    gm = other.add_member(club.env.create_user("Other GM"), roles=[other.create_role("GM")])
    await club.run(gm, "thinice start", channel=lake)
    await seat(club)
    await club.run(club.gm, "gm timer", every="60s")
    await forget(club)
    posts = len(club.posts())
    await club.env.advance_time(120)
    assert (await club.game(), is_on_disk(club), len(club.posts())) == (None, False, posts)
    assert await club.game(lake)


async def test_an_ended_game_is_erased_after_thirty_days_across_a_restart(club):
    await seat(club)
    await club.run(club.gm, "gm end")
    await club.env.advance_time(29.9 * DAY)
    await club.restart()
    assert await club.game()
    await club.env.advance_time(0.2 * DAY)
    assert await club.game() is None
    assert await club.run(club.players[0], "character show")


async def test_a_running_game_never_expires_even_if_it_once_ended(club):
    await seat(club)
    await club.run(club.gm, "gm end")
    await club.run(club.gm, "gm undo")
    await club.env.advance_time(400 * DAY)
    await club.restart()
    assert await club.creature(NAME)


async def test_a_server_is_erased_thirty_days_after_it_removes_the_bot(club):
    await seat(club)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.env.advance_time(29.9 * DAY)
    assert await club.game()
    await club.env.advance_time(0.2 * DAY)
    assert (await club.game(), is_on_disk(club)) == (None, False)


async def test_a_removal_during_downtime_is_noticed(club):
    await seat(club)
    await club.env.bot.close()
    del club.env.backend.guilds[club.guild.id]
    await club.restart()
    await club.env.advance_time(30.1 * DAY)
    assert (await club.game(), is_on_disk(club)) == (None, False)


async def test_a_server_that_invited_the_bot_back_during_downtime_keeps_its_games(club):
    await seat(club)
    services = club.env.bot.services
    await Servers(services.database).mark_left(club.guild.id, services.table.now() - 40 * DAY)
    await club.restart()
    await club.env.advance_time(31 * DAY)
    assert await club.creature(NAME)


async def test_purging_an_old_game_keeps_the_unsent_posts_of_the_next(club):
    await seat(club)
    await club.run(club.gm, "gm end")
    await club.run(club.gm, "thinice start", **SAFE_ICE)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await club.run(club.gm, "thinice blast", at="C3", size=5, damage=1)
    posts = len(club.posts())
    await club.env.advance_time(31 * DAY)
    assert await club.env.bot.services.table.games.latest_in(club.channel.id, skip=1) is None
    await club.run(club.gm, "gm map")
    assert len(club.posts()) == posts + 1
