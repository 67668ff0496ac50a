"""Saving and changing a player's characters, by command or by form."""

import asyncio
from collections.abc import Collection

from discord import Interaction

from bot.discord_io.interactions import player_in
from bot.discord_io.replies import Replacement
from bot.discord_io.services import Services
from bot.parsing.names import fold, pick, read_name
from bot.parsing.numbers import LABELS, SIZES, read_numbers, revised
from bot.rules.model.errors import RefusedError
from bot.rules.model.sheet import Sheet
from bot.sheets import Reading, read_text
from bot.sheets.estimates import estimate_missing, follow_changes
from bot.store.records import Character
from bot.views import button_ids
from bot.views.characters import character_message, deleted_message, edit_form, key_of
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


async def create(
    services: Services, interaction: Interaction, sheet: Sheet, given: Collection[str]
) -> Message:
    """A slip of the keyboard must not replace an imported character."""
    reading = estimate_missing(sheet, given)
    character = Character(reading.sheet, reading.assumed)
    if await _saved(services, interaction, key_of(character)):
        raise RefusedError(
            f"You already have a character named {sheet.name}. Change it with /character edit."
        )
    await services.characters.save(player_in(interaction), character)
    return character_message(character, "Saved")


async def keep(services: Services, interaction: Interaction, reading: Reading) -> Message:
    """Importing a character again is how it levels up."""
    character = Character(reading.sheet, reading.assumed)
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


async def amend(
    services: Services,
    interaction: Interaction,
    old: Character,
    sheet: Sheet,
    typed: Collection[str] = (),
    removed: Collection[str] = (),
) -> Message:
    """A number that is typed is no longer assumed. One that is removed is as if it had never been given."""
    assumed = {field: why for field, why in old.assumed.items() if field not in {*typed, *removed}}
    cleared = estimate_missing(sheet, LABELS.keys() - removed)
    followed = follow_changes(old.sheet, cleared.sheet, assumed)
    new = Character(followed.sheet, followed.assumed | cleared.assumed)
    await services.characters.change(player_in(interaction), old, new)
    return character_message(new, "Saved. Copies already in an encounter do not change")


async def delete(services: Services, interaction: Interaction, name: str) -> Message:
    """It cannot be undone, so the start of a name is not enough."""
    chosen = choose(await services.characters.of(player_in(interaction)), name)
    if fold(name) != fold(chosen.sheet.name):
        raise RefusedError(f"Nothing was erased. To erase {chosen.sheet.name} for good, give its whole name.")
    await services.characters.delete(player_in(interaction), chosen)
    await services.database.scrub()
    return deleted_message(chosen.sheet.name)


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
    name, size, body, skills, traits = answers
    numbers = f"{body}\n{skills}"
    sheet = revised(
        character.sheet, numbers, f"none, {traits}", name=read_name(name), size=pick(size, SIZES, "size")
    )
    removed = LABELS.keys() - read_numbers(numbers)
    return Replacement(await amend(services, interaction, character, sheet, removed=removed))
