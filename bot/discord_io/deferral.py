"""One interaction: who is asking, where, and answering them within Discord's three seconds."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import aiohttp
import discord

from bot.discord_io import components
from bot.store.characters import Player
from bot.store.records import Post
from bot.views.message import Form, Message

# The rest of the three seconds is for the trip here, a busy event loop and the trip back.
DEFER_AFTER_SECONDS = 1.5
_ALREADY_ANSWERED = 40060


@dataclass(frozen=True)
class Public:
    """A reply for the whole channel that changed nothing."""

    message: Message


@dataclass(frozen=True)
class Replacement:
    """A reply that takes the place of the private message that was clicked."""

    message: Message


# A bare message is private. A post is the reply itself, if it is next in its channel's line.
Reply = Message | Public | Replacement | Form | Post


def where(interaction: discord.Interaction) -> int:
    assert interaction.channel_id
    return interaction.channel_id


def player_in(interaction: discord.Interaction) -> Player:
    assert interaction.guild_id
    return Player(interaction.guild_id, interaction.user.id)


def is_on_private_message(interaction: discord.Interaction) -> bool:
    return bool(interaction.message and interaction.message.flags.ephemeral)


class Responder:
    """Defers if the work runs long. A deferral is private, since secrets may follow it."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[None] | None = None
        self._has_responded = False
        self._alarm = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)

    def cancel(self) -> None:
        self._alarm.cancel()

    async def send_openly(self, message: Message) -> bool:
        """False, with nothing sent, if it is too late for the answer to be public."""
        if is_in_time := self._commit_to_answering():
            await self.send(message, public=True)
        return is_in_time

    async def send(self, message: Message, *, public: bool = False) -> None:
        response = self._interaction.response
        if self._commit_to_answering():
            await self._respond(
                lambda: response.send_message(**components.arguments(message), ephemeral=not public)
            )
            return
        if self._deferral:
            await self._deferral
        await self._interaction.followup.send(**components.arguments(message), ephemeral=True)

    async def replace(self, message: Message) -> None:
        response = self._interaction.response
        if is_on_private_message(self._interaction) and self._commit_to_answering():
            await self._respond(lambda: response.edit_message(**components.arguments(message, editing=True)))
        else:
            await self.send(message)

    async def ask(self, form: Form) -> None:
        if self._commit_to_answering():
            await self._respond(lambda: self._interaction.response.send_modal(components.modal(form)))
        else:
            await self.send(Message(content="I was too slow to open the form. Please try again."))

    def _commit_to_answering(self) -> bool:
        """True if the interaction's one response is still to be made."""
        self._alarm.cancel()
        return self._deferral is None and not self._has_responded

    def _defer(self) -> None:
        response = self._interaction.response
        self._deferral = asyncio.create_task(
            self._respond(lambda: response.defer(ephemeral=True, thinking=True))
        )

    async def _respond(self, request: Callable[[], Awaitable[object]]) -> None:
        """Discord takes only one response, so it is safe to repeat one whose connection dropped."""
        self._has_responded = True
        try:
            try:
                await request()
            except aiohttp.ClientConnectionError:
                await request()
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise
