"""The log, a page at a time."""

from itertools import accumulate

from bot.rules.events import Event
from bot.store.records import Entry
from bot.views.button_ids import LogPage
from bot.views.message import SLATE, Button, Message, card, joined
from bot.views.wording.events import tell

LOG_LINES = 25
_ROOM = 3_900


def events_needed(page: LogPage) -> tuple[int, int]:
    """How many of the latest to skip, and how many to read. One to spare shows that there are older ones."""
    most = min(page.skip, LOG_LINES) if page.is_newer else LOG_LINES + 1
    return page.skip - most if page.is_newer else page.skip, most


def log_message(entries: list[Entry], page: LogPage) -> Message:
    """A page is filled from the side that the reader came from, so that no line falls between two pages."""
    order = 1 if page.is_newer else -1
    told = [(entry, event) for entry in entries for event in entry.events][::order]
    lines = [_line(entry, event) for entry, event in told[:LOG_LINES]]
    lines = lines[: sum(used <= _ROOM for used in accumulate(len(line) + 1 for line in lines))][::order]
    newer = max(0, page.skip - len(lines)) if page.is_newer else page.skip
    message = card("The GM's log" if page.secret else "Log", "\n".join(lines) or "Nothing to show.", SLATE)
    buttons = []
    if page.is_newer or len(told) > len(lines):
        buttons.append(Button("Older", LogPage(newer + len(lines), page.round, page.secret)))
    if newer:
        buttons.append(Button("Newer", LogPage(newer, page.round, page.secret, is_newer=True)))
    message.rows = [buttons] if buttons else []
    return message


def _line(entry: Entry, event: Event) -> str:
    is_secret = event.secret or (event.roll and event.roll.secret)
    text = joined(" ", is_secret and "🔒", tell(event).replace("\n", " "))
    return f"`R{event.round}` " + (f"(undone) ~~{text}~~" if entry.undone else text)
