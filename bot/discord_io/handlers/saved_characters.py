"""Saving and changing a player's characters, by command or by form."""

import asyncio

from discord import Interaction

from bot.discord_io.interactions import player_in
from bot.discord_io.replies import Replacement
from bot.discord_io.services import Services
from bot.parsing.names import pick, read_name, tidy
from bot.parsing.numbers import SIZES, revised
from bot.rules.model.errors import RefusedError
from bot.rules.model.sheet import Sheet
from bot.sheets import Reading, read_text
from bot.store.records import Character
from bot.views import button_ids
from bot.views.characters import character_message, edit_form, key_of
from bot.views.message import Form, Message


def choose(saved: list[Character], name: str | None) -> Character:
    """By name, or the last one used."""
    if not saved:
        raise RefusedError(
            "You have no saved character here. Make one with /character import or /character new."
        )
    return (
        saved[0] if name is None else pick(name, {one.sheet.name: one for one in saved}, "character of yours")
    )


async def create(services: Services, interaction: Interaction, sheet: Sheet) -> Message:
    """A slip of the keyboard must not replace an imported character."""
    character = Character(sheet)
    if await _saved(services, interaction, key_of(character)):
        raise RefusedError(
            f"You already have a character named {sheet.name}. Change it with /character edit."
        )
    await services.characters.save(player_in(interaction), character)
    return character_message(character, "Saved, with an average human's numbers for any that you left out")


async def keep(services: Services, interaction: Interaction, reading: Reading) -> Message:
    """Importing a character again is how it levels up."""
    character = Character(revised(reading.sheet, name=tidy(reading.sheet.name) or "Unnamed"), reading.assumed)
    replaced = (
        ", replacing your earlier one" if await _saved(services, interaction, key_of(character)) else ""
    )
    await services.characters.save(player_in(interaction), character)
    return character_message(character, f"Saved{replaced}. Read from the {reading.layout}")


async def _saved(services: Services, interaction: Interaction, key: int) -> Character | None:
    return next(
        (one for one in await services.characters.of(player_in(interaction)) if key_of(one) == key), None
    )


async def _find(services: Services, interaction: Interaction, key: int) -> Character:
    if character := await _saved(services, interaction, key):
        return character
    raise RefusedError("You have no such character now. /character show lists yours.")


async def amend(services: Services, interaction: Interaction, old: Character, sheet: Sheet) -> Message:
    new = old.with_sheet(sheet)
    await services.characters.change(player_in(interaction), old, new)
    return character_message(new, "Saved. Copies already in an encounter do not change")


async def import_pasted(
    services: Services, interaction: Interaction, _: button_ids.Paste, answers: list[str]
) -> Message:
    return await keep(services, interaction, await asyncio.to_thread(read_text, "\n".join(answers)))


async def open_editor(services: Services, interaction: Interaction, revise: button_ids.Revise) -> Form:
    return edit_form(await _find(services, interaction, revise.key))


async def save_edits(
    services: Services, interaction: Interaction, revise: button_ids.Revise, answers: list[str]
) -> Replacement:
    character = await _find(services, interaction, revise.key)
    return Replacement(await amend(services, interaction, character, _from_form(character.sheet, answers)))


def _from_form(sheet: Sheet, answers: list[str]) -> Sheet:
    name, size, body, skills, traits = answers
    return revised(
        sheet, f"{body}\n{skills}", f"none, {traits}", name=read_name(name), size=pick(size, SIZES, "size")
    )
