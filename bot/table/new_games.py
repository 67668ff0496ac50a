"""New encounters, ready to be started."""

import secrets
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from bot.maps.art import pack_art, read_picture
from bot.maps.text_reading import read_text_map
from bot.rules.book.iceberg import roll_figures
from bot.rules.events import Event
from bot.rules.model.dice import LARGEST_SEED, Dice
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RefusedError
from bot.rules.model.events import FigureRolled, Started
from bot.rules.model.grid import SQUARE_FEET, Direction
from bot.rules.model.sites import WIDEST_LAKE, BergKind
from bot.rules.world.atlas import Atlas
from bot.terrain import make_berg, make_drawn_lake, make_lake

USUAL_LAKE = 150
NARROWEST_LAKE = 30


class Opening(NamedTuple):
    encounter: Encounter
    atlas: Atlas
    events: list[Event]


class BergWish(NamedTuple):
    """Whatever is None is rolled."""

    kind: BergKind | None = None
    across: int | None = None
    height: int | None = None
    depth: int | None = None


def seed_or_secret(seed: int | None) -> int:
    return secrets.randbelow(LARGEST_SEED) if seed is None else seed


def open_lake(
    seed: int,
    thickness: tuple[int, int] | None,
    width: int | None,
    length: int | None,
    *,
    river: bool | None,
    current: Direction | None = None,
    text_map: bytes | None = None,
    picture: bytes | None = None,
) -> Opening:
    """With `river` unsaid, it is a river if it has a current, or if its text map names one."""
    if current and river is False:
        raise RefusedError("A lake has no current. Leave out water, or choose river.")
    if text_map is not None and (thickness, width, length) != (None, None, None):
        raise RefusedError("A map has its own size and ice. Leave out thickness, width and length.")
    drawing = None if text_map is None else read_text_map(text_map)
    flow = current or (drawing.flow if drawing else None)
    if river is not None:
        flow = (flow or Direction.S) if river else None
    art = None if picture is None else read_picture(picture)
    if drawing:
        lake, atlas = make_drawn_lake(seed, drawing.cells, flow)
    else:
        is_sheet = thickness is not None and thickness[0] == thickness[1]
        columns, rows = _count_squares(
            width, length, SQUARE_FEET if is_sheet else NARROWEST_LAKE, art.size if art else None
        )
        lake, atlas = make_lake(
            seed, columns=columns, rows=rows, river=bool(flow), thickness=thickness, flow=flow or Direction.S
        )
    if art:
        lake = replace(lake, art=pack_art(art, lake.bounds))
    return Opening(Encounter(lake, Dice(seed)), atlas, [Started(round=1)])


def _count_squares(
    width: int | None, length: int | None, narrowest: int, art_size: tuple[int, int] | None
) -> tuple[int, int]:
    """Columns and rows. A side that is not given keeps the proportions of the art, if there is any."""
    if not all(feet is None or narrowest <= feet <= WIDEST_LAKE for feet in (width, length)):
        raise RefusedError(
            f"Width and length are in feet, each from {narrowest} to {WIDEST_LAKE:,} (a mile)."
        )
    usual = [USUAL_LAKE, USUAL_LAKE]
    if art_size:
        across, down = art_size
        scale = width / across if width else length / down if length else USUAL_LAKE / max(across, down)
        usual = [SQUARE_FEET * round(pixels * scale / SQUARE_FEET) for pixels in art_size]
        usual = [min(max(feet, narrowest), WIDEST_LAKE) for feet in usual]
    return ceil((width or usual[0]) / SQUARE_FEET), ceil((length or usual[1]) / SQUARE_FEET)


def open_berg(seed: int, wish: BergWish) -> Opening:
    dice = Dice(seed)
    figures = roll_figures(dice, *wish)
    berg, atlas = make_berg(seed, figures)
    rolled = [FigureRolled(round=1, roll=roll, secret=True) for roll in figures.rolls]
    return Opening(Encounter(berg, dice), atlas, [*rolled, Started(round=1)])
