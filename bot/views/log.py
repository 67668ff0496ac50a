"""The log, a page at a time."""

from bot.store.records import Entry
from bot.views import button_ids
from bot.views.message import SLATE, Button, Message, card, joined
from bot.views.wording.events import tell

LOG_LINES = 25


def log_message(entries: list[Entry], page: button_ids.LogPage) -> Message:
    told = [(entry, event) for entry in entries for event in entry.events]
    end = max(0, len(told) - page.skip)
    lines: list[str] = []
    for entry, event in reversed(told[max(0, end - LOG_LINES) : end]):
        is_secret = event.secret or (event.roll and event.roll.secret)
        text = joined(" ", is_secret and "🔒", tell(event).replace("\n", " "))
        line = f"`R{event.round}` " + (f"(undone) ~~{text}~~" if entry.undone else text)
        if sum(map(len, lines)) + len(line) > 3_900:
            break
        lines.insert(0, line)
    message = card("The GM's log" if page.secret else "Log", "\n".join(lines) or "Nothing to show.", SLATE)
    if end > len(lines):
        message.rows = [
            [Button("Older", button_ids.LogPage(page.skip + len(lines), page.round, page.secret))]
        ]
    return message
