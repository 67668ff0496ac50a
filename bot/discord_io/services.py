"""What every cog shares: the stores, the table, and the one way that an interaction is answered."""

import asyncio
import logging
import sqlite3
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import discord

from bot.discord_io.deferral import Public, Replacement, Reply, Responder, where
from bot.discord_io.outbox import HOLDS_POSTS, NETWORK_FAULTS, Outbox
from bot.rules.model.errors import RefusedError, RuleError
from bot.settings import Settings
from bot.store.characters import Characters
from bot.store.database import Database
from bot.store.games import Games
from bot.store.records import Game, Post
from bot.store.servers import Servers
from bot.table.deadlines import PURGE, Deadlines
from bot.table.table import Table
from bot.views import post_failures
from bot.views.message import Form, Message
from bot.views.wording import refusals

log = logging.getLogger(__name__)

QUEUED = Message(content="Done. It will appear in the channel in its turn.")
RESTARTING = "I am restarting. Nothing changed; try again in a moment."
GRACE_SECONDS = 0.8


def now() -> float:
    return discord.utils.utcnow().timestamp()


class Services:
    def __init__(self, client: discord.Client, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database_path)
        self.characters = Characters(self.database)
        self.servers = Servers(self.database)
        self.deadlines, self.retries = Deadlines(), Deadlines()
        self.table = Table(Games(self.database), self.deadlines, now)
        self.outbox = Outbox(client, self.table, self.retries)
        self.table.on_post = self.outbox.accept
        self.busy: set[asyncio.Task[object]] = set()
        self.is_closing = False
        self._minute, self._actions = 0, Counter[int]()

    async def open(self) -> None:
        await self.database.open()
        await self.table.open()
        await self.outbox.open()

    async def close(self) -> None:
        """Give work in hand a moment to finish. Whatever is cut short is in the outbox, or never happened."""
        self.is_closing = True
        if tasks := self.busy - {asyncio.current_task()}:
            for unfinished in (await asyncio.wait(tasks, timeout=GRACE_SECONDS))[1]:
                unfinished.cancel()
        await self.database.close()

    def keep(self, task: asyncio.Task[object] | None) -> None:
        if task:
            self.busy.add(task)
            task.add_done_callback(self.busy.discard)

    async def draw(self, game: Game, view: Callable[[], Message]) -> Message:
        """Off the event loop. Terrain that is first seen here is stored before anyone is shown it."""
        message = await asyncio.to_thread(view)
        await self.table.games.keep_chunks(game)
        return message

    async def forget(self, channel_ids: list[int]) -> None:
        """After games were erased from the store."""
        for channel_id in channel_ids:
            await self.table.forget(channel_id)
            await self.outbox.drop_erased(channel_id)

    async def plan_purge(self) -> None:
        if when := await self.servers.next_purge():
            self.deadlines.bring_forward(PURGE, when)

    async def serve(self, interaction: discord.Interaction, work: Callable[[], Awaitable[Reply]]) -> None:
        self.keep(asyncio.current_task())
        responder, was_open = Responder(interaction), not self.is_closing
        try:
            with _logging_faults(interaction):
                await self._answer(responder, await self._attempt(interaction, work))
        finally:
            responder.cancel()
        if was_open:
            await self.outbox.flush(where(interaction))
            with _logging_faults(interaction):
                await self._tell_of_trouble(interaction, responder)

    async def _attempt(self, interaction: discord.Interaction, work: Callable[[], Awaitable[Reply]]) -> Reply:
        try:
            self._admit(interaction)
            return await work()
        except (RefusedError, RuleError) as error:
            return refusals.refusal(error)
        except sqlite3.OperationalError as error:
            log.error("The database refused a write: %s", error)
            return Message(content=refusals.NOT_SAVED)
        except Exception:
            log.exception("An interaction in %s failed", interaction.channel_id)
            return Message(content=refusals.FAULT)

    def _admit(self, interaction: discord.Interaction) -> None:
        if self.is_closing:
            raise RefusedError(RESTARTING)
        if interaction.guild_id is None:
            raise RefusedError(refusals.SERVER_ONLY)
        if (minute := int(now() // 60)) != self._minute:
            self._minute, self._actions = minute, Counter()
        self._actions[interaction.user.id] += 1
        if self._actions[interaction.user.id] > 60 * self.settings.actions_per_second:
            raise RefusedError(refusals.TOO_FAST)

    async def _answer(self, responder: Responder, reply: Reply) -> None:
        match reply:
            case Post():
                if not await self.outbox.reply_with(reply, responder.send_openly):
                    await responder.send(QUEUED)
            case Public():
                await responder.send(reply.message, public=True)
            case Replacement():
                await responder.replace(reply.message)
            case Form():
                await responder.ask(reply)
            case Message():
                await responder.send(reply)

    async def _tell_of_trouble(self, interaction: discord.Interaction, responder: Responder) -> None:
        """A GM is told at each command while it lasts, and once afterwards if it left a mark."""
        game = await self.table.find(where(interaction))
        if not (game and (trouble := game.record.trouble) and interaction.user.id in game.record.gms):
            return
        is_over = not self.outbox.has_unsent(game.channel_id)
        paused = bool(game.record.timer and game.record.timer.paused)
        if paused or not is_over or trouble not in HOLDS_POSTS:
            missing = missing_here(interaction)
            await responder.send(post_failures.trouble_notice(trouble, missing, timer_paused=paused))
        if is_over:
            await self.outbox.note_trouble(game.channel_id, None)


@contextmanager
def _logging_faults(interaction: discord.Interaction) -> Iterator[None]:
    """An answer that fails must not keep the action's post from the channel."""
    try:
        yield
    except (*NETWORK_FAULTS, sqlite3.OperationalError) as error:
        log.warning("Answering in %s failed: %r", interaction.channel_id, error)
    except Exception:
        log.exception("Answering in %s failed", interaction.channel_id)


def missing_here(interaction: discord.Interaction) -> list[str]:
    in_thread = isinstance(interaction.channel, discord.Thread)
    return post_failures.missing_permissions(interaction.app_permissions, in_thread=in_thread)
