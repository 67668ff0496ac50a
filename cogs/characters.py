"""/character"""

import asyncio

import discord
from discord import Interaction, app_commands

from bot.discord_io.handlers import saved_characters
from bot.discord_io.interactions import player_in
from bot.discord_io.replies import Reply
from bot.parsing.names import read_name
from bot.parsing.numbers import SIZES, read_options, revised
from bot.rules.model.sheet import Sheet
from bot.sheets import LARGEST_FILE, read_file
from bot.views import characters
from cogs import autocomplete
from cogs.base import NUMBER_OPTIONS, FloeCog, SizeName, answered, download

_WHICH = "Which character (your last one)"


class Characters(FloeCog):
    group = app_commands.Group(name="character", description="Your saved characters")

    @group.command(description="Save a character from a name and whatever numbers you give")
    @app_commands.describe(name="Its name", **NUMBER_OPTIONS)
    @answered
    async def new(
        self,
        interaction: Interaction,
        name: str,
        size: SizeName | None = None,
        hp: int | None = None,
        con: int | None = None,
        strength: int | None = None,
        speed: int | None = None,
        swim: int | None = None,
        climb: int | None = None,
        perception: int | None = None,
        survival: int | None = None,
        numbers: str | None = None,
        traits: str | None = None,
    ) -> Reply:
        body = {"size": size and SIZES[size], "hp": hp, "con": con, "strength": strength, "speed": speed}
        skills = {"swim": swim, "climb": climb, "perception": perception, "survival": survival}
        sheet = revised(Sheet(read_name(name)), numbers, traits, **body, **skills)
        return await saved_characters.create(
            self.services, interaction, sheet, read_options(numbers, **body, **skills)
        )

    @group.command(
        name="import", description="Read a character from a file, or with none from a pasted stat block"
    )
    @app_commands.describe(
        file="A stat block, a typed sheet, or a file from Hero Lab, PCGen, Myth-Weavers or Foundry"
    )
    @answered
    async def import_(self, interaction: Interaction, file: discord.Attachment | None = None) -> Reply:
        if file is None:
            return characters.PASTE_FORM
        reading = await asyncio.to_thread(read_file, await download(file, LARGEST_FILE))
        return await saved_characters.keep(self.services, interaction, reading)

    @group.command(description="Change a saved character: in a form, or with the options")
    @app_commands.describe(
        character=_WHICH, numbers=NUMBER_OPTIONS["numbers"], traits=NUMBER_OPTIONS["traits"]
    )
    @app_commands.autocomplete(character=autocomplete.characters)
    @answered
    async def edit(
        self,
        interaction: Interaction,
        character: str | None = None,
        numbers: str | None = None,
        traits: str | None = None,
    ) -> Reply:
        chosen = saved_characters.choose(await self.services.characters.of(player_in(interaction)), character)
        if numbers is None and traits is None:
            return characters.edit_form(chosen)
        return await saved_characters.amend(
            self.services,
            interaction,
            chosen,
            revised(chosen.sheet, numbers, traits),
            typed=read_options(numbers),
        )

    @group.command(description="Show a saved character")
    @app_commands.describe(character=_WHICH)
    @app_commands.autocomplete(character=autocomplete.characters)
    @answered
    async def show(self, interaction: Interaction, character: str | None = None) -> Reply:
        saved = await self.services.characters.of(player_in(interaction))
        chosen = saved_characters.choose(saved, character)
        return characters.character_message(chosen, "Character", [one for one in saved if one is not chosen])

    @group.command(description="Erase a saved character")
    @app_commands.describe(character="Its whole name")
    @app_commands.autocomplete(character=autocomplete.characters)
    @answered
    async def delete(self, interaction: Interaction, character: str) -> Reply:
        return await saved_characters.delete(self.services, interaction, character)
