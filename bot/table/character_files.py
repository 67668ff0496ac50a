"""Reading a character from an attached file."""

from bot.parsing.decoding import decode_text
from bot.rules.model.errors import RefusedError
from bot.sheets import Reading, check_file, read_text
from bot.sheets.refusals import WHAT_TO_SEND


def read_file(data: bytes) -> Reading:
    check_file(data)
    text = decode_text(data)
    try:
        return read_text(text)
    except RefusedError:
        if "\0" not in text:
            raise
        raise RefusedError(
            f"That file is not text that I can read: save it as UTF-8. {WHAT_TO_SEND}"
        ) from None
