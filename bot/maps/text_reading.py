"""Reading the rows of a map.txt, as the GM's map writes them or as someone typed them."""

import re
from statistics import mode
from typing import NamedTuple

import numpy as np

from bot.maps.text import FIRST_SQUARE, RIVER_FLOWS, WIDEST_TEXT_MAP
from bot.parsing.decoding import decode_text
from bot.rules.model.cells import CELL, INCH, Cell, Cells
from bot.rules.model.errors import RefusedError
from bot.rules.model.grid import Direction
from bot.rules.model.terrain import Terrain

LARGEST_TEXT_MAP = 2**20

_INCHES = (0.5, 1.5, 3, 5, 9, 18, 36, 60)  # Well within each row of the thin ice table.
_CELLS = {
    **{one.row.character: Cell(one) for one in (Terrain.WATER, Terrain.SHORE, Terrain.TREE, Terrain.BOULDER)},
    **{str(row): Cell(Terrain.ICE, round(inches * INCH)) for row, inches in enumerate(_INCHES, 1)},
}
_CHARACTERS = "".join(_CELLS)
_KEY = "Use 1 to 8 for ice, thinnest first, = for shore, ~ for water, * for a tree and @ for a boulder."
_PADDING = " \t\xa0\ufeff\u200b\x1a"  # What editors leave round a line.


class Drawing(NamedTuple):
    cells: Cells
    flow: Direction | None  # If the notes under the rows name one.


class _Row(NamedTuple):
    line: int
    indent: int
    text: str

    def refuse(self, place: int, fault: str) -> RefusedError:
        return RefusedError(f"That map's line {self.line}, column {self.indent + place + 1}: {fault}")


def read_text_map(data: bytes) -> Drawing:
    text = decode_text(data)
    rows = _find_rows(text)
    for row in rows:
        if unknown := row.text.lstrip(_CHARACTERS):
            raise row.refuse(len(row.text) - len(unknown), f"{unknown[0]!r} is no square of a lake. {_KEY}")
    width = mode(len(row.text) for row in rows) if rows else 0
    for row in rows:
        if len(row.text) != width:
            fault = f"this row has {len(row.text):,} squares, not {width:,}. Make every row the same length."
            raise row.refuse(min(len(row.text), width), fault)
    if max(width, len(rows)) > WIDEST_TEXT_MAP:
        raise RefusedError(f"That map is too large. The limit is {WIDEST_TEXT_MAP} squares a side.")
    kinds = [[_CHARACTERS.index(character) for character in row.text] for row in rows]
    cells = np.array(list(_CELLS.values()), CELL)[np.array(kinds, np.intp)]
    if not cells["thickness"].any():
        raise RefusedError(f"That map has no ice. {_KEY}")
    flow = re.search(rf"{RIVER_FLOWS}\s({'|'.join(Direction)})\.", text)
    return Drawing(cells, flow and Direction(flow[1]))


def _find_rows(text: str) -> list[_Row]:
    """The rows end at the first words after a blank line. A blank line alone might be double spacing."""
    rows: list[_Row] = []
    follows_blank = False
    for number, line in enumerate(text.splitlines(), 1):
        content = line.strip(_PADDING)
        is_prose = follows_blank and 2 * sum(map(content.count, _CHARACTERS)) < len(content)
        if len(rows) > WIDEST_TEXT_MAP or (rows and (is_prose or content.startswith(FIRST_SQUARE))):
            break
        follows_blank = not content or content.startswith("```")
        if not follows_blank:
            rows.append(_Row(number, line.index(content), content))
    return rows
