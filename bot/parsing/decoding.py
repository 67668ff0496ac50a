"""Turning a file's bytes into text."""

lazy from bs4 import UnicodeDammit


def decode_text(data: bytes) -> str:
    """Go by any byte order mark, then try UTF-8, Windows-1252 and Latin-1, which takes anything."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""
