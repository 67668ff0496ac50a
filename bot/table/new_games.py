"""New encounters, ready to be started."""

import secrets
from math import ceil
from typing import NamedTuple

from bot.rules.book.iceberg import roll_figures
from bot.rules.events import Event
from bot.rules.model.dice import LARGEST_SEED, Dice
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RefusedError
from bot.rules.model.events import FigureRolled, Started
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.model.sites import WIDEST_LAKE, BergKind
from bot.rules.world.atlas import Atlas
from bot.terrain import make_berg, make_lake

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
    seed: int, thickness: tuple[int, int] | None, width: int | None, length: int | None, *, river: bool
) -> Opening:
    is_sheet = thickness is not None and thickness[0] == thickness[1]
    narrowest = SQUARE_FEET if is_sheet else NARROWEST_LAKE
    sides = [USUAL_LAKE if feet is None else feet for feet in (width, length)]
    if not all(narrowest <= feet <= WIDEST_LAKE for feet in sides):
        raise RefusedError(
            f"Width and length are in feet, each from {narrowest} to {WIDEST_LAKE:,} (a mile)."
        )
    columns, rows = (ceil(feet / SQUARE_FEET) for feet in sides)
    lake, atlas = make_lake(seed, columns=columns, rows=rows, river=river, thickness=thickness)
    return Opening(Encounter(lake, Dice(seed)), atlas, [Started(round=1)])


def open_berg(seed: int, wish: BergWish) -> Opening:
    dice = Dice(seed)
    figures = roll_figures(dice, *wish)
    berg, atlas = make_berg(seed, figures)
    rolled = [FigureRolled(round=1, roll=roll, secret=True) for roll in figures.rolls]
    return Opening(Encounter(berg, dice), atlas, [*rolled, Started(round=1)])
