"""Messages and forms in the shapes that discord.py sends."""

from io import BytesIO
from typing import Any

import discord

from bot.views.button_ids import id_of
from bot.views.message import Button, Form, Menu, Message

LONGEST_LABEL = 80
LONGEST_CHOICE = 100


class _Rows(discord.ui.View):
    """Components that discord.py sends but never listens to. Their ids say all, so they need no memory."""

    def __init__(self, rows: list[list[Button] | Menu]) -> None:
        super().__init__(timeout=None)
        self._rows = [[_menu(row)] if isinstance(row, Menu) else [*map(_button, row)] for row in rows if row]

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": discord.ComponentType.action_row.value, "components": row} for row in self._rows]

    def is_finished(self) -> bool:
        return True


def arguments(message: Message, *, editing: bool = False) -> dict[str, Any]:
    """For `send`, or with `editing` for `edit`, which must also be told what to clear."""
    files = [discord.File(BytesIO(file.data), file.name, description=file.alt) for file in message.files]
    pings = [discord.Object(user) for user in message.pings]
    given: dict[str, Any] = {
        "content": message.content,
        "embeds": message.embeds,
        "attachments" if editing else "files": files,
        "view": _Rows(message.rows) if message.rows else None,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=pings, replied_user=False
        ),
    }
    return given if editing else {name: value for name, value in given.items() if value}


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=form.title, custom_id=id_of(form.control))
    for number, field in enumerate(form.fields):
        shown.add_item(
            discord.ui.TextInput(
                label=field.label,
                custom_id=str(number),
                default=field.text or None,
                placeholder=field.hint,
                style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
                required=field.required,
            )
        )
    shown.stop()
    return shown


def answers_in(data: Any) -> list[str]:
    """What was typed in a form, in the order of its fields."""
    inputs = [field for row in data["components"] for field in row.get("components") or [row["component"]]]
    typed = {field["custom_id"]: field.get("value") or "" for field in inputs}
    return [typed.get(str(number), "") for number in range(5)]


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": discord.ComponentType.button.value,
        "style": button.style.value,
        "label": button.label[:LONGEST_LABEL],
        "custom_id": id_of(button.control),
        "disabled": not button.enabled,
    }


def _menu(menu: Menu) -> dict[str, Any]:
    return {
        "type": discord.ComponentType.select.value,
        "custom_id": id_of(menu.control),
        "placeholder": menu.placeholder,
        "options": [
            {"label": label[:LONGEST_CHOICE], "value": id_of(control)} for label, control in menu.choices
        ],
    }
