"""map.txt: a grid of terrain, its legend, and a list of whatever a grid cannot hold."""

from collections.abc import Iterator

import numpy as np

from bot.maps.describing import describe_creature
from bot.maps.framing import Focus, centre_window, creatures_on_show, frame
from bot.maps.reading import (
    TERRAIN_NAMES,
    find_summit,
    list_squares,
    read_fragile,
    read_support,
)
from bot.rules.book.thin_ice import TABLE
from bot.rules.model.cells import Cells
from bot.rules.model.grid import Area, Direction
from bot.rules.model.sites import DOWNSTREAM, Berg, Lake
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.footing import table_rows
from bot.rules.world.visibility import Sight

WIDEST_TEXT_MAP = 200

_TERRAIN = np.array(list("~=?.^#vo"))  # In the order of `Terrain`.
_ROWS = np.array(list(" 12345678"))
_SIZES = np.array([" ", *(size.label[0] for size in Size)])
_FRAGILE_SIZES = np.array(["!", *(size.label[0].lower() for size in Size)])

_MEANINGS = {
    **{str(_TERRAIN[terrain]): name for terrain, name in TERRAIN_NAMES.items()},
    "~": "open water or a hole",
    "?": "ice of unknown strength",
    "!": "fragile ice of unknown strength",
    **{str(n): f"ice {row.label} thick, holds {row.maximum_size.label}" for n, row in enumerate(TABLE, 1)},
    **{str(_SIZES[size]): f"gauged ice, holds {size.label}" for size in Size},
    **{str(_FRAGILE_SIZES[size]): f"fragile gauged ice, holds {size.label}" for size in Size},
}


def text_map(sight: Sight, focus: Focus = None) -> str:
    area = centre_window(frame(sight, focus), WIDEST_TEXT_MAP, sight.encounter.site.bounds)
    cells = sight.chart.window(area)
    grid = _spell(cells, truth=sight.truth)
    heading = f"First square: {area.corner.name}. North is up, and each character is a 5-foot square."
    lines = [grid, "", heading, *_explain(grid, sight), *_list_creatures(sight)]
    lines += [
        *_list_landmarks(sight),
        *_list_marks(cells, area, truth=sight.truth),
        *_list_walls(cells, area),
    ]
    return "\n".join(lines) + "\n"


def _spell(cells: Cells, *, truth: bool) -> str:
    if truth:
        ice = _ROWS[table_rows(cells)]
    else:
        holds = read_support(cells, truth=False)
        ice = np.where(read_fragile(cells), _FRAGILE_SIZES[holds], _SIZES[holds])
    grid = np.where(ice == " ", _TERRAIN[cells["terrain"]], ice)
    return "\n".join(grid.view(f"U{grid.shape[1]}").ravel().tolist())


def _explain(grid: str, sight: Sight) -> list[str]:
    meanings = _MEANINGS | {"~": "sea"} if isinstance(sight.encounter.site, Berg) else _MEANINGS
    return [f"{symbol} {meaning}" for symbol, meaning in meanings.items() if symbol in grid]


def _list_creatures(sight: Sight) -> list[str]:
    creatures = creatures_on_show(sight)
    return ["", "Creatures:", *map(describe_creature, creatures)] if creatures else []


def _list_landmarks(sight: Sight) -> list[str]:
    site = sight.encounter.site
    if isinstance(site, Lake):
        return ["", f"The river flows {DOWNSTREAM}."] if site.river else []
    summit = find_summit(sight.encounter)
    return ["", f"Summit: {summit.name}, {site.height:,} ft."] if summit else []


def _list_marks(cells: Cells, area: Area, *, truth: bool) -> Iterator[str]:
    ice = cells["terrain"] == Terrain.ICE
    marks = {
        "Hidden crevasses": cells["crust"] > 0,
        "Fragile ice": read_fragile(cells) & truth,  # The players' grid shows it.
        "Heard to creak": ice & (cells["creaked"] > 0),
        "Small holes": ice & (cells["pinhole"] > 0),
        "Pitons": cells["pitons"] > 0,
    }
    for title, mask in marks.items():
        if mask.any():
            yield f"\n{title}: {', '.join(square.name for square in list_squares(mask, area))}"


def _list_walls(cells: Cells, area: Area) -> list[str]:
    walls = [
        f"{square.name}/{square.toward(side).name} {feet} ft"
        for side, heights in ((Direction.E, cells["wall_east"]), (Direction.S, cells["wall_south"]))
        for square, feet in zip(list_squares(heights > 0, area), heights[heights > 0].tolist(), strict=True)
    ]
    return ["", f"Ice walls, between squares: {', '.join(walls)}"] if walls else []
