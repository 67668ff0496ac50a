"""Getting each stored post into its channel, in order, however long it takes.

News is a new message. The quiet posts between are merged into edits of the latest one.
"""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import sha256
from itertools import islice

import discord
from msgspec import msgpack
from msgspec.structs import replace

from bot.discord_io import components, drafts
from bot.discord_io.discord_errors import NETWORK_FAULTS, lasting_trouble
from bot.discord_io.drafts import Draft
from bot.discord_io.post_queue import PostQueue
from bot.discord_io.throttle import EditPace
from bot.rules.events import Event
from bot.rules.model.errors import RefusedError
from bot.store.games import DamagedError
from bot.store.records import Board, Post, PostKey, Trouble
from bot.table import round_timer
from bot.table.deadlines import Deadlines
from bot.table.table import Table
from bot.views.channel import posts
from bot.views.message import Message

log = logging.getLogger(__name__)

LONGEST_BACKOFF_SECONDS = 300
LONGEST_WAIT_FOR_TURN_SECONDS = 1.0
HOLDS_POSTS = (Trouble.NO_PERMISSION, Trouble.LOCKED)
_MOST_MERGED = 50


class Outbox:
    def __init__(self, client: discord.Client, table: Table, retries: Deadlines, pace: EditPace) -> None:
        self._client, self._table, self._retries, self._pace = client, table, retries, pace
        self._lines: dict[int, PostQueue] = {}

    async def open(self) -> None:
        for key in await self._table.games.unsent_posts():
            self._lines.setdefault(key.channel_id, PostQueue()).add(key, None)
            self._retries.set(key.channel_id, self._table.now())

    def accept(self, post: Post) -> None:
        self._lines.setdefault(post.game.channel_id, PostQueue()).add(post.key, post)

    def has_unsent(self, channel_id: int) -> bool:
        return channel_id in self._lines

    async def draw_ahead(self, channel_id: int) -> None:
        """Draw the channel's next message now, for a `flush` that will follow."""
        line = self._line(channel_id)
        if line.waiting and not line.sending.locked():
            async with line.sending:
                await self._draw(line)

    async def reply_with(self, news: Post, send: Callable[[Message], Awaitable[int | None]]) -> bool:
        """Offer news to `send` if its turn comes soon. Unless that gives a message id, it keeps its place."""
        line = self._line(news.game.channel_id)
        try:
            async with asyncio.timeout(LONGEST_WAIT_FOR_TURN_SECONDS):
                await line.sending.acquire()
        except TimeoutError:
            return False
        try:
            if next((queued.key for queued in line.waiting if not queued.can_wait), None) != news.key:
                return False
            key, draft = await self._draw(line)
            if not (draft and key == news.key) or (message_id := await send(draft.message)) is None:
                return False
            await self._strike_off(line, key, replace(draft.board, message_id=message_id))
            return True
        except sqlite3.OperationalError:
            return False
        finally:
            line.sending.release()

    async def flush(self, channel_id: int) -> None:
        """A passing fault is retried later; a lasting one at the channel's next command."""
        line = self._line(channel_id)
        while line.waiting and not line.sending.locked():
            async with line.sending:
                try:
                    if not line.waiting or self._postpones(channel_id, line):
                        return
                    if not await self._deliver(line):
                        line.release_memory()
                        return
                    line.failures = 0
                except Exception as error:
                    line.release_memory()
                    self._retry_later(channel_id, line, error)
                    return

    async def drop_erased(self, channel_id: int) -> None:
        """The channel may have a later game, whose posts must stay."""
        if self.has_unsent(channel_id):
            kept, line = await self._table.games.ids_in(channel_id), self._line(channel_id)
            line.waiting, line.draft = deque(one for one in line.waiting if one.key.game_id in kept), None
            self._close_if_empty(channel_id)

    async def note_trouble(self, channel_id: int, trouble: Trouble | None) -> None:
        with suppress(RefusedError):  # The channel has no game.
            async with self._table.hold(channel_id) as game:
                await round_timer.note_trouble(self._table, game, trouble)

    def _line(self, channel_id: int) -> PostQueue:
        return self._lines.get(channel_id) or PostQueue()

    def _postpones(self, channel_id: int, line: PostQueue) -> bool:
        """Edits wait their turn, so that the channel's rate limit always has room for news."""
        due = self._pace.next_edit_at(channel_id)
        if is_early := due > self._table.now() and all(queued.can_wait for queued in line.waiting):
            self._retries.set(channel_id, due)
        return is_early

    async def _draw(self, line: PostQueue) -> tuple[PostKey, Draft | None]:
        """One message for the posts up to the first news, and the key of the last of them.

        There is no draft if it cannot be read or drawn, which trying again would not change.
        """
        if line.draft and posts.is_news(line.draft.post):
            return line.draft.post.key, line.draft
        first, last, untold = line.waiting[0].key, None, list[list[Event]]()
        for queued in list(islice(line.waiting, _MOST_MERGED)):
            post = queued.post or await self._read(queued.key)
            if post is None or queued.key.game_id != first.game_id:
                break
            untold += [last.events] if last else []
            last = post
            if not queued.can_wait and posts.is_news(post):
                break
        if last is None:
            return first, None
        board = None if drafts.begins_an_account(last) else await self._table.games.board_before(first)
        try:
            line.draft = await drafts.draft(board, untold, last, self._table.now())
        except Exception:
            log.exception("A post in %s cannot be drawn", first.channel_id)
            line.draft = None
        return last.key, line.draft

    async def _read(self, key: PostKey) -> Post | None:
        try:
            return await self._table.games.post(key)
        except DamagedError:
            log.exception("A post in %s cannot be read", key.channel_id)
            return None

    async def _deliver(self, line: PostQueue) -> bool:
        """False if the posts must wait for someone to let the bot in."""
        key, draft = await self._draw(line)
        shown = await self._show(draft) if draft else Trouble.BLOCKED
        if isinstance(shown, Trouble):
            await self.note_trouble(key.channel_id, shown)
        if shown not in HOLDS_POSTS:
            await self._strike_off(line, key, shown if isinstance(shown, Board) else None)
        return shown not in HOLDS_POSTS

    async def _show(self, draft: Draft) -> Board | Trouble:
        """A board that Discord will not let us edit, as when it was deleted, is posted afresh."""
        game = draft.post.game
        channel = self._client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)
        self._pace.count(channel.id, self._table.now())
        try:
            if message_id := draft.board.message_id:
                changes = components.arguments(draft.message, editing=True)
                del changes["content"]  # The mentions stay, for those who come to see why they were called.
                await channel.get_partial_message(message_id).edit(**changes)
                return draft.board
            sent = await channel.send(**components.arguments(draft.message), nonce=_nonce(draft.post))
            return replace(draft.board, message_id=sent.id)
        except discord.HTTPException as error:
            if (trouble := lasting_trouble(error)) is None:
                raise
            if draft.board.message_id:
                return await self._show(await drafts.afresh(draft, self._table.now()))
            log.warning("Discord refuses posts in %s: %s", channel.id, error)
            return trouble

    async def _strike_off(self, line: PostQueue, key: PostKey, board: Board | None) -> None:
        """The next message waits for this, so that a crash can repeat only a channel's latest."""
        with suppress(sqlite3.OperationalError):  # The game's next post strikes off this one too.
            await self._table.games.mark_sent(key, board)
        line.remove_through(key)
        self._close_if_empty(key.channel_id)

    def _close_if_empty(self, channel_id: int) -> None:
        if not self._line(channel_id).waiting:
            self._lines.pop(channel_id, None)

    def _retry_later(self, channel_id: int, line: PostQueue, error: Exception) -> None:
        delay = min(2**line.failures, LONGEST_BACKOFF_SECONDS)
        line.failures += 1
        self._retries.set(channel_id, self._table.now() + delay)
        level = logging.WARNING if isinstance(error, NETWORK_FAULTS) else logging.ERROR
        log.log(level, "Posting in %s failed (%r); retrying in %s s", channel_id, error, delay)


def _nonce(post: Post) -> str:
    """Discord drops a repeat of a nonce for a few minutes, which covers a retry or a quick restart."""
    game = post.game
    # A restored backup counts through the same numbers again, with other events.
    identity = (game.channel_id, game.id, game.record.epoch, game.record.posts, post.events)
    return sha256(msgpack.encode(identity)).hexdigest()[:25]
