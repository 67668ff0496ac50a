"""The real `floe run` at the stand-in, and ways to look into its database."""

import re
import time
from contextlib import asynccontextmanager
from itertools import groupby

from msgspec.structs import replace

from bot.rules.model.events import RoundEnded
from bot.store.database import Database
from bot.store.games import Games
from bot.store.records import Entry
from tests.standin.server import StandIn

# Nothing breaks this, so no round needs a decision.
SAFE_ICE = {"thickness": "24 in", "width": 30, "length": 30}
# For the tests that are not about Discord's three seconds, on however busy a machine.
PATIENT_SECONDS = 30


@asynccontextmanager
async def open_hall(folder, *, checked=True, edits_per_minute=1_000_000):
    async with StandIn(checked=checked) as standin:
        standin.deadline = PATIENT_SECONDS
        hall = Hall(standin, folder / "floe.sqlite3")
        hall.bot = await standin.start_bot(
            "bot",
            "run",
            database=hall.database,
            FLOE_ACTIONS_PER_SECOND="1000",
            FLOE_EDITS_PER_MINUTE=edits_per_minute,
        )
        yield hall
        assert standin.token not in hall.bot.output


class Hall:
    def __init__(self, standin, database):
        self.standin, self.faults, self.database = standin, standin.faults, database
        self.gm = standin.add_user("GM", roles=["GM"])
        self.guild = standin.add_guild()
        self.bot = None

    async def open_table(self, channel=None, *, every=None):
        channel = channel or self.guild.add_channel()
        await self.gm.slash(channel, "thinice start", **SAFE_ICE)
        await self.reach(channel, 1)
        if every:
            await self.gm.slash(channel, "gm timer", every=every)
            await self.until(lambda: len(channel.messages) == 2)
        return channel

    async def post_news(self, channel):
        """A command that is answered in private, and whose post is a new message that names a Mule."""
        await self.gm.slash(channel, "gm add", name="Mule", hidden=True)
        return await self.gm.slash(channel, "gm edit", creature="Mule", hidden=False)

    async def until(self, find):
        return await self.standin.wait_for(find, PATIENT_SECONDS)

    async def reach(self, channel, number):
        await self.until(lambda: number in rounds_shown(channel))

    async def make_overdue(self, channels, seconds=3600):
        """While the bot is stopped: as if it had been down this long past each deadline."""
        async with open_games(self.database) as games:
            for channel in channels:
                game = await games.latest_in(channel.id)
                timer = replace(
                    game.record.timer, deadline=time.time() - seconds, remind_at=None, idle_rounds=0
                )
                await games.save(
                    game.amended(timer=timer), Entry([]), new_step=False, post=None, closed_at=None
                )

    async def restart_overdue(self, channels, seconds=3600):
        await self.bot.stop()
        await self.make_overdue(channels, seconds)
        await self.bot.start()

    async def read(self, channels):
        """Stop the bot, and give each channel's game with its log."""
        assert await self.bot.stop() == 0
        async with open_games(self.database) as games:
            stored = [await games.latest_in(channel.id) for channel in channels]
            return [(game, await games.log(game, public=False)) for game in stored]


@asynccontextmanager
async def open_games(path):
    database = Database(path)
    try:
        await database.open()
        yield Games(database)
    finally:
        await database.close()


def sends_to(channel):
    return f"POST /channels/{channel.id}/messages"


def edits_in(channel):
    return f"PATCH /channels/{channel.id}/messages/*"


def rounds_shown(channel):
    """The round of each post, oldest first."""
    return [int(found[1]) for post in channel.messages if (found := re.search(r"Round (\d+)", post.text))]


def rounds_ended(log):
    return [event.round for entry in log for event in entry.events if isinstance(event, RoundEnded)]


def without_repeats(values):
    return [value for value, _ in groupby(values)]


def assert_one_line(result, words):
    status, output = result
    assert status == 1
    assert output.startswith("floe: ") and words in output and len(output.splitlines()) == 1, output
