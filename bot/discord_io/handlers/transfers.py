"""Exporting a game, and importing one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import nullcontext
from tempfile import TemporaryFile

from discord import Interaction

from bot.discord_io.handlers import starting
from bot.discord_io.interactions import where
from bot.discord_io.replies import Reply
from bot.discord_io.services import Services
from bot.rules.model.errors import RefusedError
from bot.store.records import Game
from bot.table import exporting, importing, permissions
from bot.table.table import Table
from bot.table.workers import run_long
from bot.views.gm.export import archive_messages, export_message

_NO_EARLIER = "This channel has no earlier encounter. One is kept for 30 days after it ends."


async def export_game(services: Services, interaction: Interaction, *, previous: bool) -> Reply:
    table, channel_id = services.table, where(interaction)
    async with nullcontext(await _earlier(table, channel_id)) if previous else table.hold(channel_id) as game:
        permissions.require_gm(game, interaction.user.id)
        log = await table.games.whole_log(game)
    if files := await asyncio.to_thread(exporting.plain_files, game, log):
        return export_message(files)
    return archive_messages(exporting.archive_parts(await run_long(lambda: exporting.archive(game, log))))


async def import_game(services: Services, interaction: Interaction, parts: AsyncIterator[bytes]) -> Reply:
    await starting.require_open_table(services, interaction)
    with TemporaryFile() as file:
        async for part in parts:
            await asyncio.to_thread(file.write, part)
        run = run_long if importing.is_archive(file) else asyncio.to_thread
        return await starting.start(services, interaction, *await run(lambda: importing.read_export(file)))


async def _earlier(table: Table, channel_id: int) -> Game:
    if (game := await table.games.latest_in(channel_id, skip=1)) is None:
        raise RefusedError(_NO_EARLIER)
    return game
