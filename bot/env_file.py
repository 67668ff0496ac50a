"""Reading settings from a .env file."""

from io import StringIO
from pathlib import Path

from dotenv import load_dotenv

from bot.parsing.decoding import decode_text
from bot.settings import SetupError


def read_env_file(path: Path) -> None:
    """Add the file's settings to the environment. Notepad and PowerShell do not always save it as UTF-8."""
    if path.is_file():
        text = decode_text(path.read_bytes())
        if "\0" in text:
            raise SetupError(f"Cannot read {path} as text. Save it as UTF-8.")
        load_dotenv(stream=StringIO(text, newline=None))
