"""Reading a character from an attached file."""

from bot.parsing.decoding import decode_text
from bot.sheets import Reading, check_file, read_text


def read_file(data: bytes) -> Reading:
    check_file(data)
    return read_text(decode_text(data))
