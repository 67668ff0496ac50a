"""Responding to one interaction within Discord's three seconds, by a deferral if need be."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.discord_io import components
from bot.discord_io.discord_errors import ALREADY_ANSWERED, NETWORK_FAULTS, lasting_trouble, retrying
from bot.discord_io.interactions import is_on_private_message
from bot.views.channel import post_failures
from bot.views.message import Form, Message

log = logging.getLogger(__name__)

# The rest of the three seconds is for the trip here, a busy event loop and the trip back.
DEFER_AFTER_SECONDS = 1.5
_SHORTEST_TRY_SECONDS = 0.3

type Callback = discord.InteractionCallbackResponse[discord.Client]


class Responder:
    """Defers if the work or an upload runs long, and before sending any file but a picture."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._response = interaction, interaction.response
        self._deferral: asyncio.Task[None] | None = None
        self._has_responded = False
        self._message_id = 0  # Of the response, once Discord has said.
        self._alarm = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer_slow_work)

    def cancel(self) -> None:
        self._alarm.cancel()

    async def send_openly(self, message: Message) -> int | None:
        """The message's id, or 0 if that was lost. Nothing is sent if it is too late to answer in public."""
        if self._has_responded:
            return None
        await self.send(message, public=True)
        return self._message_id

    async def send(self, message: Message, *, public: bool = False) -> None:
        if deferral := self._deferral:
            self._deferral = None
            await deferral
            await self._finish_deferral(message)
        elif self._has_responded:
            await self._follow_up(message)
        elif not await self._responds_in_time(message, partial(self._respond_with, message, public=public)):
            if message.pings:  # A mention that an edit adds notifies nobody.
                await self._respond_with(Message(content=message.content, pings=message.pings), public=public)
            else:
                await self._respond(lambda: self._response.defer(ephemeral=not public, thinking=True))
            await self._finish_deferral(message)

    async def replace(self, message: Message) -> None:
        def edit() -> Awaitable[Callback | None]:
            return self._response.edit_message(**components.arguments(message, editing=True))

        if self._has_responded or not is_on_private_message(self._interaction):
            await self.send(message)
        elif not await self._responds_in_time(message, partial(self._respond, edit)):
            await self._respond(self._response.defer)
            await self._finish_deferral(message)

    async def _responds_in_time(self, message: Message, respond: Callable[[], Awaitable[None]]) -> bool:
        """Deferring costs a second trip, so a picture is tried at once, and given up if it is slow."""
        if not message.files:
            await respond()
            return True
        if all(file.name.endswith((".png", ".jpg")) for file in message.files):
            deadline = max(self._alarm.when(), asyncio.get_running_loop().time() + _SHORTEST_TRY_SECONDS)
            with suppress(*NETWORK_FAULTS):
                async with asyncio.timeout_at(deadline):
                    await respond()
                return True
        return False

    async def ask(self, form: Form) -> None:
        if not self._has_responded:
            await self._respond(lambda: self._response.send_modal(components.modal(form)))
        else:
            await self.send(Message(content="I was too slow to open the form. Please try again."))

    def _defer_slow_work(self) -> None:
        """It is private, since secrets may follow it."""
        self._has_responded = True
        self._deferral = asyncio.create_task(
            self._respond(lambda: self._response.defer(ephemeral=True, thinking=True))
        )

    async def _respond_with(self, message: Message, *, public: bool) -> None:
        await self._respond(
            lambda: self._response.send_message(**components.arguments(message), ephemeral=not public)
        )

    async def _respond(self, request: Callable[[], Awaitable[Callback | None]]) -> None:
        """Discord takes only one response, so it is safe to repeat one whose connection dropped."""

        async def respond() -> None:
            if callback := await request():
                self._message_id = callback.message_id or 0

        self._alarm.cancel()
        self._has_responded = True
        try:
            await retrying(respond)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise

    async def _finish_deferral(self, message: Message) -> None:
        edit = self._interaction.edit_original_response
        await self._upload(message, lambda shown: edit(**components.arguments(shown, editing=True)))

    async def _follow_up(self, message: Message) -> None:
        send = self._interaction.followup.send
        await self._upload(message, lambda shown: send(**components.arguments(shown), ephemeral=True))

    async def _upload(self, message: Message, request: Callable[[Message], Awaitable[object]]) -> None:
        """If Discord will not take its files, the rest of the message goes with the cause."""
        try:
            await retrying(lambda: request(message))
        except NETWORK_FAULTS as error:
            if not message.files:
                raise
            log.warning("An upload in %s failed: %r", self._interaction.channel_id, error)
            await self._upload(post_failures.without_files(message, lasting_trouble(error)), request)
