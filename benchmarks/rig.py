"""The real bot and the floor, each a process with a stand-in of its own, timed turn about."""

import asyncio
import io
import sqlite3
from contextlib import asynccontextmanager, closing
from statistics import median
from typing import NamedTuple

from PIL import Image

from tests.standin.server import StandIn

# Long enough for a process to finish with the answer to its last request.
REST_SECONDS = 0.002


class Sample(NamedTuple):
    seconds: float
    floor: float
    has_picture: bool
    requests: int


class Rig:
    def __init__(self, standin, floor, database):
        self.standin, self._database = standin, database
        self._floor_user, self._floor_channel = floor.add_user("Player"), floor.add_guild().channels[0]

    async def finish(self, interaction):
        """The reply, once the bot has also posted whatever follows from it."""
        reply = require_accepted(await interaction)
        async with asyncio.timeout(10):
            while True:
                await asyncio.sleep(REST_SECONDS)
                if not self._database.execute("SELECT 1 FROM outbox").fetchall():
                    return reply

    async def measure(self, interaction):
        """The reply, and its time beside that of the floor with a picture of the same size, or none."""
        reply = await self.finish(interaction)
        size = find_picture_size(reply)
        command, options = ("picture", {"width": size[0], "height": size[1]}) if size else ("floor", {})
        floor = await self.finish(self._floor_user.slash(self._floor_channel, command, **options))
        return reply, Sample(reply.seconds, floor.seconds, bool(size), len(reply.requests))


@asynccontextmanager
async def open_rig(folder, standin):
    async with StandIn(checked=False) as floor:
        await asyncio.gather(
            start_floe(standin, folder / "floe.db"),
            floor.start_bot("benchmarks.floor", database=folder / "floor.db"),
        )
        with closing(sqlite3.connect(folder / "floe.db")) as database:
            yield Rig(standin, floor, database)


async def start_floe(standin, database, **settings):
    return await standin.start_bot(
        "bot", "run", database=database, FLOE_ACTIONS_PER_SECOND="1000000", **settings
    )


def require_accepted(reply):
    """A refusal is quick, and must never pass for the real thing. It is the one reply with no embed."""
    assert reply.form or reply.choices or (reply.message and reply.message.embeds), f"Refused: {reply.text}"
    return reply


def find_picture_size(reply):
    files = reply.message.files if reply.message else {}
    return next(
        (Image.open(io.BytesIO(files[name])).size for name in files if name.endswith((".png", ".jpg"))), None
    )


def find_medians(samples):
    """The bot's, and the floor's."""
    return median(one.seconds for one in samples), median(one.floor for one in samples)
