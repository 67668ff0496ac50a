"""Getting each stored post into its channel, in order, however long it takes."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha256

import discord
from msgspec import msgpack

from bot.discord_io import components
from bot.discord_io.discord_errors import NETWORK_FAULTS, lasting_trouble
from bot.discord_io.post_queue import PostQueue, QueuedPost
from bot.rules.model.errors import RefusedError
from bot.store.games import DamagedError
from bot.store.records import Post, PostKey, Trouble
from bot.table import round_timer
from bot.table.deadlines import Deadlines
from bot.table.table import Table
from bot.table.table_view import view_of
from bot.table.workers import is_crowded
from bot.views import posts
from bot.views.message import Message

log = logging.getLogger(__name__)

LONGEST_BACKOFF_SECONDS = 300
LONGEST_WAIT_FOR_TURN_SECONDS = 1.0
HOLDS_POSTS = (Trouble.NO_PERMISSION, Trouble.LOCKED)


class Outbox:
    def __init__(self, client: discord.Client, table: Table, retries: Deadlines) -> None:
        self._client, self._table, self._retries = client, table, retries
        self._lines: dict[int, PostQueue] = {}

    async def open(self) -> None:
        for key in await self._table.games.unsent_posts():
            self._lines.setdefault(key.channel_id, PostQueue()).add(key, None)
            self._retries.set(key.channel_id, self._table.now())

    def accept(self, post: Post) -> None:
        self._lines.setdefault(post.game.channel_id, PostQueue()).add(post.key, post)

    def has_unsent(self, channel_id: int) -> bool:
        return channel_id in self._lines

    def prepare(self, post: Post, message: Message) -> None:
        """Send this for the post, rather than draw it afresh."""
        if queued := self._line(post.game.channel_id).find(post.key):
            queued.message = message

    async def draw_ahead(self, post: Post) -> None:
        if queued := self._line(post.game.channel_id).find(post.key):
            await self._draw(queued, post)

    async def reply_with(self, post: Post, send: Callable[[Message], Awaitable[bool]]) -> bool:
        """Offer a post to `send` if its turn comes soon. Unless that succeeds, it keeps its place."""
        queued = self._line(post.game.channel_id).take(post.key)
        if queued is None:
            return False
        try:
            message = await self._draw(queued, post)
            is_sent = message is not None and await _await_turn(queued) and await send(message)
            if is_sent:
                await self._strike_off(queued)
            return is_sent
        except sqlite3.OperationalError:
            return False
        finally:
            queued.taken = False

    async def flush(self, channel_id: int) -> None:
        """A passing fault is retried later; a lasting one at the channel's next command."""
        line = self._line(channel_id)
        while queued := line.take_first():
            try:
                if not await self._deliver(queued):
                    line.release_memory()
                    return
                line.failures = 0
            except Exception as error:
                line.release_memory()
                self._retry_later(channel_id, line, error)
                return
            finally:
                queued.taken = False

    async def drop_erased(self, channel_id: int) -> None:
        """The channel may have a later game, whose posts must stay."""
        if self.has_unsent(channel_id):
            kept = await self._table.games.ids_in(channel_id)
            for queued in [one for one in self._line(channel_id).waiting if one.key.game_id not in kept]:
                self._remove(queued)

    async def note_trouble(self, channel_id: int, trouble: Trouble | None) -> None:
        with suppress(RefusedError):  # The channel has no game.
            async with self._table.hold(channel_id) as game:
                await round_timer.note_trouble(self._table, game, trouble)

    def _line(self, channel_id: int) -> PostQueue:
        return self._lines.get(channel_id) or PostQueue()

    async def _draw(self, queued: QueuedPost, post: Post) -> Message | None:
        """Nothing if it cannot be drawn, which trying again would not change."""
        try:
            queued.message = queued.message or await _compose(post)
        except Exception:
            log.exception("A post in %s cannot be drawn", post.game.channel_id)
        return queued.message

    async def _read(self, key: PostKey) -> Post | None:
        try:
            return await self._table.games.post(key)
        except DamagedError:
            log.exception("A post in %s cannot be read", key.channel_id)
            return None

    async def _deliver(self, queued: QueuedPost) -> bool:
        """False if the post must wait for someone to let the bot in."""
        post = queued.post or await self._read(queued.key)
        message = await self._draw(queued, post) if post else None
        trouble = await self._send(post, message) if post and message else Trouble.BLOCKED
        if trouble:
            await self.note_trouble(queued.key.channel_id, trouble)
        if trouble not in HOLDS_POSTS:
            await self._strike_off(queued)
        return trouble not in HOLDS_POSTS

    async def _send(self, post: Post, message: Message) -> Trouble | None:
        channel = self._client.get_partial_messageable(post.game.channel_id, guild_id=post.game.guild_id)
        try:
            await channel.send(**components.arguments(message), nonce=_nonce(post))
        except discord.HTTPException as error:
            if (trouble := lasting_trouble(error)) is None:
                raise
            log.warning("Discord refuses posts in %s: %s", channel.id, error)
            return trouble
        return None

    async def _strike_off(self, queued: QueuedPost) -> None:
        """The next post waits for this, so that a crash can repeat only a channel's latest."""
        with suppress(sqlite3.OperationalError):  # The game's next post strikes off this one too.
            await self._table.games.mark_sent(queued.key)
        self._remove(queued)

    def _remove(self, queued: QueuedPost) -> None:
        channel_id = queued.key.channel_id
        line = self._line(channel_id)
        line.remove(queued)
        if not line.waiting:
            self._lines.pop(channel_id, None)

    def _retry_later(self, channel_id: int, line: PostQueue, error: Exception) -> None:
        delay = min(2**line.failures, LONGEST_BACKOFF_SECONDS)
        line.failures += 1
        self._retries.set(channel_id, self._table.now() + delay)
        level = logging.WARNING if isinstance(error, NETWORK_FAULTS) else logging.ERROR
        log.log(level, "Posting in %s failed (%r); retrying in %s s", channel_id, error, delay)


async def _compose(post: Post) -> Message:
    view = view_of(post.game)
    if is_crowded(post.game.encounter) or posts.has_picture(post.events):
        return await asyncio.to_thread(posts.post_message, view, post.events)
    return posts.post_message(view, post.events)


async def _await_turn(queued: QueuedPost) -> bool:
    if not queued.is_first.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(queued.is_first.wait(), LONGEST_WAIT_FOR_TURN_SECONDS)
    return queued.is_first.is_set()


def _nonce(post: Post) -> str:
    """Discord drops a repeat of a nonce for a few minutes, which covers a retry or a quick restart."""
    game = post.game
    # A restored backup counts through the same numbers again, with other events.
    identity = (game.channel_id, game.id, game.record.epoch, game.record.posts, post.events)
    return sha256(msgpack.encode(identity)).hexdigest()[:25]
