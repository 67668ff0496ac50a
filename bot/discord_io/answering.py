"""The road that every command, button and form takes: admit it, do its work, reply, and post."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from discord import Interaction

from bot.discord_io import channel_access
from bot.discord_io.deferral import Responder
from bot.discord_io.discord_errors import NETWORK_FAULTS
from bot.discord_io.interactions import where
from bot.discord_io.outbox import HOLDS_POSTS
from bot.discord_io.replies import Public, Replacement, Reply, WithAside
from bot.discord_io.services import Services
from bot.rules.model.errors import RefusedError, RuleError
from bot.store.records import Post
from bot.table.table_view import view_of
from bot.table.workers import is_crowded
from bot.views.channel import post_failures, posts
from bot.views.message import Form, Message
from bot.views.wording import refusals

log = logging.getLogger(__name__)

RESTARTING = "I am restarting. Nothing changed; try again in a moment."

type Work = Callable[[], Awaitable[Reply]]


async def answer(services: Services, interaction: Interaction, work: Work) -> None:
    services.keep(asyncio.current_task())
    responder, was_open = Responder(interaction), not services.is_closing
    try:
        with _logging_faults(interaction):
            await _send(services, responder, await _attempt(services, interaction, work))
    finally:
        responder.cancel()
    if was_open:
        await services.outbox.flush(where(interaction))
        with _logging_faults(interaction):
            await _tell_of_trouble(services, interaction, responder)


async def _attempt(services: Services, interaction: Interaction, work: Work) -> Reply:
    try:
        _admit(services, interaction)
        return await work()
    except (RefusedError, RuleError) as error:
        return refusals.refusal(error)
    except sqlite3.OperationalError as error:
        log.error("The database refused a write: %s", error)
        return Message(content=refusals.NOT_SAVED)
    except Exception:
        log.exception("An interaction in %s failed", interaction.channel_id)
        return Message(content=refusals.FAULT)


def _admit(services: Services, interaction: Interaction) -> None:
    if services.is_closing:
        raise RefusedError(RESTARTING)
    if interaction.guild_id is None:
        raise RefusedError(refusals.SERVER_ONLY)
    if not services.throttle.allows(interaction.user.id, services.now()):
        raise RefusedError(refusals.TOO_FAST)


async def _send(services: Services, responder: Responder, reply: Reply) -> None:
    match reply:
        case Post():
            if not (posts.is_news(reply) and await services.outbox.reply_with(reply, responder.send_openly)):
                await responder.send(await _answer_to_actor(reply))
        case WithAside():
            await _send(services, responder, reply.post)
            await responder.send(reply.aside)
        case Public():
            await responder.send(reply.message, public=True)
        case Replacement():
            await responder.replace(reply.message)
        case Form():
            await responder.ask(reply)
        case Message():
            await responder.send(reply)
        case _:
            for message in reply:
                await responder.send(message)


async def _answer_to_actor(post: Post) -> Message:
    view = view_of(post.game)
    if not is_crowded(post.game.encounter) and posts.is_quickly_answered(view, post.events):
        return posts.answer_message(view, post.events)
    return await asyncio.to_thread(posts.answer_message, view, post.events)


async def _tell_of_trouble(services: Services, interaction: Interaction, responder: Responder) -> None:
    """A GM is told at each command while it lasts, and once afterwards if it left a mark."""
    game = await services.table.find(where(interaction))
    if not (game and (trouble := game.record.trouble) and interaction.user.id in game.record.gms):
        return
    is_over = not services.outbox.has_unsent(game.channel_id)
    paused = bool(game.timer and game.timer.paused)
    if paused or not is_over or trouble not in HOLDS_POSTS:
        remedy = await channel_access.remedy(interaction)
        await responder.send(post_failures.trouble_notice(trouble, remedy, timer_paused=paused))
    if is_over:
        await services.outbox.note_trouble(game.channel_id, None)


@contextmanager
def _logging_faults(interaction: Interaction) -> Iterator[None]:
    """An answer that fails must not keep the action's post from the channel."""
    try:
        yield
    except (*NETWORK_FAULTS, sqlite3.OperationalError) as error:
        log.warning("Answering in %s failed: %r", interaction.channel_id, error)
    except Exception:
        log.exception("Answering in %s failed", interaction.channel_id)
