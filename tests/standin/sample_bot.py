"""The floor bot with one of every kind of interaction, for the stand-in's own tests."""

import asyncio
import io
import os

import aiohttp
import aiosqlite
import discord
from discord import app_commands, ui

from benchmarks.floor import FloorBot

sample = app_commands.Group(name="sample", description="Try the stand-in.")


class Form(ui.Modal, title="Form"):
    name = ui.Label(text="Name", component=ui.TextInput())
    size = ui.Label(text="Size", component=ui.TextInput(default="Medium"))

    async def on_submit(self, interaction):
        await interaction.response.send_message(f"{self.name.component.value} {self.size.component.value}")


class Controls(ui.View):
    @ui.button(label="Open")
    async def open_form(self, interaction, button):
        await interaction.response.send_modal(Form())

    @ui.select(placeholder="Pace", options=[discord.SelectOption(label="run")])
    async def choose(self, interaction, menu):
        await interaction.response.edit_message(content=menu.values[0])


@sample.command()
async def controls(interaction):
    await interaction.response.send_message("Choose", view=Controls())


@sample.command()
async def who(interaction, other: discord.Member | None = None, role: discord.Role | None = None):
    roles = [role.name for role in getattr(interaction.user, "roles", ())]
    powers = interaction.permissions.manage_guild, interaction.app_permissions.attach_files
    await interaction.response.send_message(f"{roles} {powers} {other} {role}")


@sample.command()
async def read(interaction, file: discord.Attachment):
    await interaction.response.defer(ephemeral=True)
    await interaction.edit_original_response(content=(await file.read()).decode())
    await interaction.followup.send("Done")


@sample.command()
async def post(interaction, channel: str, nonce: str | None = None, count: int = 1):
    """Send 40 KB to a channel, and say how it went."""
    await interaction.response.defer(ephemeral=True)
    target = interaction.client.get_partial_messageable(int(channel))
    for _ in range(count):
        file = discord.File(io.BytesIO(b"\r\n--" * 10_000), "map.png", description="A map")
        outcome = await attempt(target.send("Round", file=file, nonce=nonce))
    await interaction.edit_original_response(content=outcome)


@sample.command()
async def edit(interaction, message: str):
    outcome = await attempt(interaction.channel.get_partial_message(int(message)).edit(attachments=[]))
    await interaction.response.send_message(outcome, ephemeral=True)


@post.autocomplete("nonce")
async def suggest(interaction, typed):
    return [app_commands.Choice(name=typed.upper(), value=typed)]


async def attempt(request):
    try:
        await request
    except discord.HTTPException as error:
        return f"{error.status} {error.code}"
    except aiohttp.ClientConnectionError:
        return "dropped"
    return "ok"


async def serve():
    async with aiosqlite.connect(os.environ["FLOE_DATABASE"]) as database, FloorBot(database) as bot:
        bot.tree.add_command(sample)
        await bot.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    discord.utils.setup_logging()
    asyncio.run(serve())
