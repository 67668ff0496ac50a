"""What the Join button offers."""

from bot.rules.model.sheet import Sheet
from bot.views import button_ids
from bot.views.message import MOST_CHOICES, Menu, Message, card

_SKILLS = ("swim", "climb", "perception", "survival")


def join_menu(saved: list[Sheet], ready: list[Sheet]) -> Message:
    text = "Your saved characters come first, then ready ones of level 3. `/character import` saves one."
    message = card("Who will you play?", text)
    commoner = ("Just me: Medium, with +0 in everything", button_ids.JoinAs(None))
    choices: list[tuple[str, button_ids.Control]] = [
        (_label(sheet), button_ids.JoinAs(sheet.name)) for sheet in (*saved, *ready)
    ]
    message.rows = [Menu("Choose a character", button_ids.Pick(), [*choices, commoner][:MOST_CHOICES])]
    return message


def _label(sheet: Sheet) -> str:
    skills = ", ".join(f"{skill.title()} {getattr(sheet, skill):+}" for skill in _SKILLS)
    return f"{sheet.name}: {sheet.size.label}, {skills}"
