"""Replies about a server's settings and data."""

from discord import ButtonStyle

from bot.views import button_ids
from bot.views.message import RED, Button, Message, card

HOW_TO_START = (
    "Starting an encounter takes Manage Server or {role}. Ask an admin to give you the role, "
    "or to choose one with /server gm-role."
)


def gm_role_message(role_id: int | None) -> Message:
    role = f"<@&{role_id}>" if role_id else "a role named GM, DM, Game Master or Dungeon Master"
    return card(None, f"Encounters can now be started by anyone with {role}, or with Manage Server.")


def forget_warning(until: float) -> Message:
    text = (
        "This erases every encounter, log, saved character, saved scene and setting of this server. "
        "It cannot be undone."
    )
    message = card("Erase everything?", text, RED)
    message.rows = [[Button("Erase everything", button_ids.Forget(until), ButtonStyle.danger)]]
    return message


def forgotten_message() -> Message:
    return card(None, "Everything that I kept for this server is erased.")
