"""Turning a run of posts into one message: an edit of the board, or a new board."""

import asyncio
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from bot.rules.events import Event
from bot.rules.gm.events import Drifted, Waited
from bot.rules.model.events import Imported, Redone, RoundEnded, Started, Undone
from bot.store.records import Board, Post
from bot.table.table_view import view_of
from bot.views.channel import posts
from bot.views.message import Message
from bot.views.wording.events import summed_up

# An edit marks no channel as unread, so a slow game needs new messages.
LONGEST_EDITED_SECONDS = 10 * 60
_MOST_IN_ACCOUNT = 12
_BEGINS_AN_ACCOUNT = (Started, Imported, RoundEnded, Undone, Redone, Waited, Drifted)


@dataclass(frozen=True)
class Draft:
    post: Post  # The last of those that it tells.
    board: Board  # With a message id, it is an edit.
    message: Message


async def draft(board: Board | None, untold: list[list[Event]], post: Post, now: float) -> Draft:
    """`untold` are the events of the quiet posts since the channel's board and before this post."""

    def draw() -> Draft:
        brief = Post(post.game, summed_up(post.events))
        return _drawn(brief, _board_after(board or Board(), untold, brief, now))

    return await asyncio.to_thread(draw)


async def afresh(edit: Draft, now: float) -> Draft:
    """For when the board that was to be edited is gone."""
    return await asyncio.to_thread(_drawn, edit.post, Board(account=edit.board.account, posted_at=now))


def begins_an_account(post: Post) -> bool:
    """Then nothing of the earlier board is kept."""
    return any(isinstance(event, _BEGINS_AN_ACCOUNT) for event in post.events)


def _drawn(post: Post, board: Board) -> Draft:
    return Draft(post, board, posts.post_message(view_of(post.game), post.events, board))


def _board_after(board: Board, untold: list[list[Event]], post: Post, now: float) -> Board:
    if begins_an_account(post):
        return Board(opening=list(chain(*untold, post.events)), posted_at=now)
    account = [*board.account, *untold, post.events][-_MOST_IN_ACCOUNT:]
    if posts.is_news(post):
        return Board(post.events, account, posted_at=now)
    if board.message_id and now - board.posted_at <= LONGEST_EDITED_SECONDS:
        return replace(board, account=account)
    return Board(account=account, posted_at=now)
