"""Characters from the files and stat blocks that players already have, and ready-made creatures."""

from bot.sheets.draft import Reading
from bot.sheets.formats import LARGEST_FILE, read_file, read_text
from bot.sheets.presets import PRESETS

__all__ = ["LARGEST_FILE", "PRESETS", "Reading", "read_file", "read_text"]
