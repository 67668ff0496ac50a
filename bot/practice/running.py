"""`floe practice`: set the table, serve its page, and keep its clock going."""

import asyncio
import tempfile
import time
from pathlib import Path
from typing import Any, override

import simcord

from bot.app import Floe, create_bot
from bot.practice.channel import Channel
from bot.practice.server import serve
from bot.settings import Settings
from bot.signals import call_on_stop

TICK_SECONDS = 0.25
# A process that was suspended carries on where it stopped, instead of replaying the gap.
LONGEST_TICK_SECONDS = 5.0
# simcord's default of 5 s is meant to fail a stuck test, and is too short for a slow computer.
SETTLE_SECONDS = 60.0
HINT = (
    "**This is a practice table.** Nothing here reaches Discord, and nothing is kept.\n"
    "Press **Join** and pick an adventurer, then **Go to Wren**. **End round** tests the ice. "
    "**Viewing as** shows what a player sees, `/scene start` has more scenes, and `/help` has the rest."
)


async def practise() -> None:
    """Serve the practice table until a signal ends it."""
    stop = asyncio.Event()
    call_on_stop(stop.set)
    with tempfile.TemporaryDirectory(prefix="floe-practice-") as folder:
        bot = create_bot(Settings(database_path=Path(folder, "practice.db"), edits_per_minute=1_000_000))
        try:
            async with simcord.run(
                bot, shard_count=1, check_errors=False, settle_timeout=SETTLE_SECONDS
            ) as env:
                channel = await set_table(env)
                async with serve(channel) as address:
                    print(f"The practice table is at {address}\nPress Ctrl+C to stop.", flush=True)
                    await keep_time(channel, stop)
        finally:
            await bot.close()


class PracticeChannel(Channel):
    """A channel holds one game, so an opening scene that nobody has played makes way for the GM's own."""

    async def open_scene(self) -> None:
        gm = self.members[0]
        await gm.slash(self.handle, "scene start", name="The Miller's Daughter")
        await gm.send(self.handle, HINT)
        self._opening = await self._progress()

    @override
    async def run(
        self, member: simcord.MemberActor, command: str, options: dict[str, Any]
    ) -> simcord.InteractionResult:
        is_start = command.endswith(" start") and member is self.members[0]
        if is_start and await self._progress() == self._opening:
            await member.slash(self.handle, "gm end")
        return await super().run(member, command, options)

    async def _progress(self) -> tuple[int, int] | None:
        assert isinstance(self.env.bot, Floe)
        game = await self.env.bot.services.table.find(self.handle.id)
        return (game.id, game.record.last_step) if game else None


async def set_table(env: simcord.Env) -> Channel:
    """Seat a GM and two players at the opening scene."""
    guild = env.create_guild("Practice")
    gm_role = guild.create_role("GM")
    gm = guild.add_member(env.create_user("GM"), roles=[gm_role])
    players = [guild.add_member(env.create_user(name)) for name in ("Player 1", "Player 2")]
    channel = PracticeChannel(env, guild.create_text_channel("frozen-lake"), [gm, *players], [gm_role])
    await channel.open_scene()
    return channel


async def keep_time(channel: Channel, stop: asyncio.Event) -> None:
    """Move the simulated clock in step with the real one."""

    def lag() -> float:
        return time.monotonic() - channel.env.now().timestamp()

    # Not a fixed step, because the simulated clock also moves by itself when the bot sleeps.
    usual = lag()
    while not stop.is_set():
        await asyncio.sleep(TICK_SECONDS)
        async with channel.turn:
            usual = max(usual, lag() - LONGEST_TICK_SECONDS)
            await channel.env.advance_time(max(lag() - usual, 0))
