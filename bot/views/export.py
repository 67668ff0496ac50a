"""The reply to /gm export."""

from bot.views.message import SLATE, File, Message, card


def export_message(encounter: bytes, rolls: bytes) -> Message:
    text = (
        "Both files hold secrets. `/gm import` continues `encounter.json` in any free channel, roll for roll."
    )
    message = card("🔒 Export", text, SLATE)
    message.files = [File("encounter.json", encounter), File("rolls.csv", rolls)]
    return message
