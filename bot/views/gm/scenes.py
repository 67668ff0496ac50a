"""A scene's private notes, and replies about saved scenes."""

from discord import Embed

from bot.rules.model.encounter import Encounter
from bot.store.scenes import MOST_SCENES
from bot.views.message import SLATE, Message, bold, card, plain, plural


def notes_embeds(encounter: Encounter) -> list[Embed]:
    """For the GM alone. There are none outside a scene."""
    if not (encounter.plot and encounter.plot.notes):
        return []
    notes = "\n".join(f"- {plain(note)}" for note in encounter.plot.notes)
    embed = Embed(title="🔒 Your notes", description=notes[:2_000], colour=SLATE)
    return [embed.set_footer(text="To play it alone, press Join yourself. /help shows these notes again.")]


def as_saved_scene(message: Message, name: str, encounter: Encounter) -> Message:
    """The reply to a start, with the scene's name and the seed of its dice."""
    message.embeds[-1].title = f"🔒 {plain(name)}"
    message.embeds[-1].description = (
        f"{message.embeds[-1].description}\nThat seed made the map. "
        f"To repeat this game's dice, start the scene with `seed:{encounter.dice.rerolls}`."
    )
    return message


def saved_message(name: str, encounter: Encounter, *, replaced: bool, lost_its_aim: bool) -> Message:
    warning = "The scene is already won or lost, so its aim and notes are left out too.\n" * lost_its_aim
    text = (
        f"{bold(name)} {'replaces your earlier scene of that name' if replaced else 'is saved'}: the map, "
        f"the rulings and {plural(len(encounter.creatures), 'creature')}. Players' creatures are left out.\n"
        f"{warning}Start it in any channel of this server with `/scene start`. You can keep {MOST_SCENES}."
    )
    return card("🔒 Scene saved", text, SLATE)


def deleted_message(name: str) -> Message:
    return card(None, f"Your scene {bold(name)} is deleted.", SLATE)
