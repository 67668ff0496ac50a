"""Encounters and whole databases, made by the bot's own classes."""

import time
from contextlib import asynccontextmanager

from bot.rules.model.actions import Add
from bot.rules.model.sheet import Sheet
from bot.rules.reducer import apply
from bot.store.database import Database
from bot.store.games import Games
from bot.store.records import Entry, Game, Record
from bot.table import new_games
from bot.table.deadlines import Deadlines
from bot.table.table import Table


def open_lake(creatures, player=None):
    """A default lake with a fresh seed. The first creature is the player's."""
    opening = new_games.open_lake(new_games.seed_or_secret(None), None, None, None, river=False)
    return populate(opening, creatures, player)


def populate(opening, creatures, player=None):
    encounter, atlas, _ = opening
    for add in (Add(Sheet("Scout", hp=40), owner=player), Add(Sheet("Guard", hp=40), count=creatures - 1)):
        encounter, _ = apply(encounter, atlas, add)
    return opening._replace(encounter=encounter)


@asynccontextmanager
async def open_table(path):
    database = Database(path)
    await database.open()
    try:
        await database.run("PRAGMA synchronous = OFF")  # Only for this connection, which is not timed.
        table = Table(Games(database), Deadlines(), time.time)
        await table.open()
        yield table
    finally:
        await database.close()


async def store_games(table, channels, lakes, gm, timer=None):
    """One game in each channel, with nothing waiting to be posted."""
    first = await table.games.last_id() + 1
    for number, (channel, lake) in enumerate(zip(channels, lakes, strict=False), first):
        record = Record((gm.id,), timer=timer)
        game = Game(number, channel.id, channel.guild.id, record, lake.encounter, lake.atlas)
        await table.games.save(game, Entry(lake.events, gm.id), new_step=True, post=None, closed_at=None)


def add_channels(standin, count):
    """Ten to a server."""
    return [channel for _ in range(count // 10) for channel in standin.add_guild(10).channels]
