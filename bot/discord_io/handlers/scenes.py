"""Starting, saving and deleting scenes."""

import asyncio

from discord import Interaction

from bot.discord_io.handlers import starting
from bot.discord_io.interactions import player_in, where
from bot.discord_io.services import Services
from bot.parsing.names import fold, pick, read_name
from bot.rules.model.errors import RefusedError
from bot.scenes.saving import open_prep, prep_of
from bot.scenes.scripts import ready_scripts
from bot.scenes.staging import stage
from bot.table import permissions
from bot.table.new_games import seed_or_secret
from bot.views.gm import scenes
from bot.views.message import Message


async def choices(services: Services, interaction: Interaction) -> dict[str, str]:
    """The name of each scene that the user can start, by its label in the autocomplete."""
    saved = await services.scenes.names(player_in(interaction))
    scripts = await asyncio.to_thread(ready_scripts)
    ready = {f"{title}: {script.blurb}": title for title, script in scripts.items()}
    return {f"{name} (yours)": name for name in saved} | ready


async def start(services: Services, interaction: Interaction, typed: str, seed: int | None) -> Message:
    await starting.require_open_table(services, interaction)
    # Discord sends a choice's label instead of its value if it is edited or pasted.
    labelled = await choices(services, interaction)
    name = labelled.get(typed) or pick(typed, {name: name for name in labelled.values()}, "scene")
    if script := ready_scripts().get(name):
        opening = await asyncio.to_thread(stage, script, seed_or_secret(seed))
        return await starting.start(services, interaction, opening)
    opening = open_prep(await services.scenes.load(player_in(interaction), name), seed_or_secret(seed))
    reply = await starting.start(services, interaction, opening)
    return scenes.as_saved_scene(reply, name, opening.encounter)


async def save(services: Services, interaction: Interaction, typed: str) -> Message:
    game, gm = await services.table.game(where(interaction)), player_in(interaction)
    permissions.require_gm(game, gm.user_id)
    name = read_name(typed)
    if fold(name) in map(fold, await asyncio.to_thread(ready_scripts)):
        raise RefusedError("A ready scene has that name. Choose another.")
    earlier = [one.casefold() for one in await services.scenes.names(gm)]
    prep = await asyncio.to_thread(prep_of, game)
    await services.scenes.save(gm, name, prep)
    replaced, lost_its_aim = name.casefold() in earlier, prep.encounter.plot != game.encounter.plot
    return scenes.saved_message(name, prep.encounter, replaced=replaced, lost_its_aim=lost_its_aim)


async def delete(services: Services, interaction: Interaction, typed: str) -> Message:
    """It cannot be undone, so the start of a name is not enough."""
    gm = player_in(interaction)
    name = pick(typed, {name: name for name in await services.scenes.names(gm)}, "scene of yours")
    if fold(typed) != fold(name):
        raise RefusedError(f"Nothing was erased. To erase {name} for good, give its whole name.")
    await services.scenes.delete(gm, name)
    await services.database.scrub()
    return scenes.deleted_message(name)
