"""Expected sheets, written as the rows of a table."""

from pathlib import Path

from bot.rules.model.sheet import Sheet, Trait
from bot.rules.model.sizes import Size

FIXTURES = Path(__file__).parent / "fixtures"
SKILLS = ("swim", "climb", "perception", "survival", "acrobatics", "stealth", "heal")
COLUMNS = (
    *("speed", "swim_speed", "climb_speed", "fly_speed", "hp", "level", "strength", "con"),
    *("fortitude", "reflex", "initiative", *SKILLS, "cold_resistance", "breath"),
)


def expect(name, size, row, traits=""):
    """A sheet, and the fields that must be listed as assumed: those with a star. A dash is None."""
    cells = dict(zip(COLUMNS, row.replace("|", " ").split(), strict=True))
    numbers = {column: None if cell == "-" else int(cell.rstrip("*")) for column, cell in cells.items()}
    assumed = {column for column, cell in cells.items() if cell.endswith("*")}
    if traits.endswith("*"):
        assumed.add("traits")
    named = frozenset(Trait[trait.upper()] for trait in traits.rstrip("*").split())
    return Sheet(name, Size[size.upper()], traits=named, **numbers), assumed


def load(fixture):
    return (FIXTURES / fixture).read_text(encoding="utf-8")


def edit(fixture, *replacements):
    text = load(fixture)
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text
