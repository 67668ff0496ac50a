"""A simulated channel, and what its members can do in it."""

import asyncio
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext.commands import AutoShardedBot
from simcord import ChannelHandle, Env, InteractionResult, MemberActor, RoleHandle

from bot.practice.command_line import Choices, Commands, InputError, Upload, read_command


class Channel:
    def __init__(
        self,
        env: Env,
        handle: ChannelHandle,
        members: Sequence[MemberActor],
        roles: Sequence[RoleHandle] = (),
    ) -> None:
        self.env, self.handle, self.members, self.roles = env, handle, members, roles
        # simcord refuses an operation that overlaps another.
        self.turn = asyncio.Lock()
        # The command that each reply answers, by the reply's id.
        self.captions: dict[int, str] = {}
        self._forms: dict[tuple[int, str], InteractionResult] = {}
        self._chats = 0

    @property
    def revision(self) -> int:
        """Grows whenever a message may have been sent, edited or deleted."""
        return len(self.env.http_requests) + len(self.captions) + self._chats

    def commands(self, member: MemberActor) -> Commands:
        assert isinstance(self.env.bot, AutoShardedBot)
        available = member.available_commands(self.handle)
        return {
            command.qualified_name: command
            for command in self.env.bot.tree.walk_commands()
            if isinstance(command, app_commands.Command) and command.qualified_name in available
        }

    def choices(self, uploads: Sequence[Upload] = ()) -> Choices:
        return Choices(self.members, self.roles, uploads)

    async def send(self, member: MemberActor, text: str, uploads: Sequence[Upload]) -> dict[str, Any] | None:
        """Run a command or post a chat message. Like `press`, gives the form that it opens, if any."""
        if not text.startswith("/"):
            async with self.turn:
                await member.send(self.handle, text, attachments=uploads)
            self._chats += 1
            return None
        line = read_command(text, self.commands(member))
        options = self.choices(uploads).values(line)
        async with self.turn:
            result = await self.run(member, line.name, options)
        if result.response:
            self.captions[result.response.id] = f"{member.name} used /{line.name}"
        return self._form_of(member, result)

    async def run(self, member: MemberActor, command: str, options: dict[str, Any]) -> InteractionResult:
        return await member.slash(self.handle, command, **options)

    async def press(
        self, member: MemberActor, message_id: int, control: str, chosen: str | None
    ) -> dict[str, Any] | None:
        """Press a button, or choose from a menu."""
        async with self.turn:
            message = discord.utils.get(self.handle.history(viewer=member), id=message_id)
            if message is None:
                raise InputError("That message is gone.")
            if chosen is None:
                result = await member.click(message, custom_id=control)
            else:
                result = await member.select(message, [chosen], custom_id=control)
        return self._form_of(member, result)

    async def submit(self, member: MemberActor, form: str, answers: dict[str, str]) -> None:
        if (member.id, form) not in self._forms:
            raise InputError("That form is not open.")
        async with self.turn:
            self._form_of(member, await member.submit_modal(self._forms[member.id, form], answers))

    def _form_of(self, member: MemberActor, result: InteractionResult) -> dict[str, Any] | None:
        if not result.acknowledged:
            raise InputError("The application did not respond.")
        if form := result.modal:
            self._forms[member.id, form["custom_id"]] = result
        return form
