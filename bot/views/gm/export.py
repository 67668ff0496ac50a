"""The reply to /gm export."""

from collections.abc import Iterable, Iterator

from bot.table.exporting import ARCHIVE, Part
from bot.views.message import SLATE, File, Message, card


def export_message(files: dict[str, bytes]) -> Message:
    text = (
        "Both files hold secrets. `/gm import` continues `encounter.json` in any free channel, roll for roll."
    )
    return _with_files(text, files)


def archive_messages(parts: Iterable[Part]) -> Iterator[Message]:
    """One for each part, since Discord also limits the size of a whole message."""
    whole = "It holds secrets, and `rolls.csv`. `/gm import` continues it in any free channel, roll for roll."
    for part in parts:
        one_of_several = (
            f"Part {part.number} of {part.out_of}. They hold secrets. Give them all to `/gm import`. "
            f"To read `rolls.csv`, join them in order as `{ARCHIVE}`."
        )
        yield _with_files(one_of_several if part.out_of > 1 else whole, {part.name: part.data})


def _with_files(text: str, files: dict[str, bytes]) -> Message:
    message = card("🔒 Export", text, SLATE)
    message.files = [File(name, data) for name, data in files.items()]
    return message
