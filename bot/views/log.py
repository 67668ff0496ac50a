"""The log, a page at a time."""

from bot.store.records import Entry
from bot.views import button_ids
from bot.views.message import SLATE, Button, Message, card, joined
from bot.views.wording.events import tell

LOG_LINES = 25


def log_message(entries: list[Entry], page: button_ids.LogPage) -> Message:
    """`entries` end where the page does. An event that does not fit shows that there is an older page."""
    told = [(entry, event) for entry in entries for event in entry.events]
    lines: list[str] = []
    for entry, event in reversed(told[-LOG_LINES:]):
        is_secret = event.secret or (event.roll and event.roll.secret)
        text = joined(" ", is_secret and "🔒", tell(event).replace("\n", " "))
        line = f"`R{event.round}` " + (f"(undone) ~~{text}~~" if entry.undone else text)
        if sum(map(len, lines)) + len(line) > 3_900:
            break
        lines.insert(0, line)
    message = card("The GM's log" if page.secret else "Log", "\n".join(lines) or "Nothing to show.", SLATE)
    if len(told) > len(lines):
        message.rows = [
            [Button("Older", button_ids.LogPage(page.skip + len(lines), page.round, page.secret))]
        ]
    return message
