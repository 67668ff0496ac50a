"""Messages and forms in the shapes that discord.py sends."""

from io import BytesIO
from typing import Any

import discord

from bot.views.button_ids import id_of
from bot.views.message import Button, Form, Menu, Message, fit_together

LONGEST_LABEL = 80
LONGEST_CHOICE = 100


def arguments(message: Message, *, editing: bool = False) -> dict[str, Any]:
    """For `send`, or with `editing` for `edit`, which must also be told what to clear."""
    files = [discord.File(BytesIO(file.data), file.name, description=file.alt) for file in message.files]
    pings = [discord.Object(user) for user in message.pings]
    given: dict[str, Any] = {
        "content": message.content,
        "embeds": fit_together(message.embeds),
        "attachments" if editing else "files": files,
        "view": _view(message.rows) if message.rows else None,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=pings, replied_user=False
        ),
    }
    return given if editing else {name: value for name, value in given.items() if value}


def modal(form: Form) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=form.title, custom_id=id_of(form.control))
    for number, field in enumerate(form.fields):
        box = discord.ui.TextInput[discord.ui.Modal](
            custom_id=str(number),
            default=field.text or None,
            placeholder=field.hint,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            required=field.required,
        )
        shown.add_item(discord.ui.Label(text=field.label, component=box))
    shown.stop()
    return shown


def answers_in(data: Any) -> list[str]:
    """What was typed in a form, in the order of its fields."""
    inputs = [label["component"] for label in data["components"] if "component" in label]
    typed = {field["custom_id"]: field.get("value") or "" for field in inputs}
    return [typed.get(str(number), "") for number in range(5)]


def _view(rows: list[list[Button] | Menu]) -> discord.ui.View:
    """Stopped, so that discord.py neither keeps it nor times it out. cogs/buttons.py hears the clicks."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for item in [_menu(row, number)] if isinstance(row, Menu) else [_button(one, number) for one in row]:
            view.add_item(item)
    view.stop()
    return view


def _button(button: Button, row: int) -> discord.ui.Item[discord.ui.View]:
    return discord.ui.Button(
        style=button.style,
        label=button.label[:LONGEST_LABEL],
        custom_id=id_of(button.control),
        disabled=not button.enabled,
        row=row,
    )


def _menu(menu: Menu, row: int) -> discord.ui.Item[discord.ui.View]:
    options = [
        discord.SelectOption(label=label[:LONGEST_CHOICE], value=id_of(control))
        for label, control in menu.choices
    ]
    return discord.ui.Select(
        custom_id=id_of(menu.control), placeholder=menu.placeholder, options=options, row=row
    )
