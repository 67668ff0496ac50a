"""Turning a file's bytes into text."""

lazy from bs4 import UnicodeDammit


def decode_text(data: bytes) -> str:
    """Go by the byte order mark if there is one, then try UTF-8, then Windows-1252. It never raises."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
