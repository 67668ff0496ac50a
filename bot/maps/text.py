"""map.txt: a grid of terrain, its legend, and a list of whatever a grid cannot hold."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from bot.maps.creatures import creatures_on_show, describe_creature
from bot.maps.framing import Focus, centre_window, frame
from bot.maps.obstacles import SIDES, Crevasse, Face, find_crevasses, find_faces, find_rises
from bot.maps.sites import style_of
from bot.maps.squares import read_fragile, read_support, read_with_border
from bot.rules.book.thin_ice import TABLE
from bot.rules.model.cells import Cells
from bot.rules.model.grid import Area, column_name
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world.footing import table_rows
from bot.rules.world.relief import Step, find_summit
from bot.rules.world.visibility import Sight

WIDEST_TEXT_MAP = 200
FIRST_SQUARE, RIVER_FLOWS = "First square", "The river flows"

_TERRAIN = np.array([terrain.row.character for terrain in Terrain])
_ROWS = np.array(list(" 12345678"))
_SIZES = np.array([" ", *(size.label[0] for size in Size)])
_FRAGILE_SIZES = np.array(["!", *(size.label[0].lower() for size in Size)])
_name_column = cache(column_name)

_MEANINGS = {
    **{terrain.row.character: terrain.row.label for terrain in Terrain},
    "~": "open water or a hole",
    "?": "ice of unknown strength",
    "!": "fragile ice of unknown strength",
    **{str(n): f"ice {row.label} thick, holds {row.maximum_size.label}" for n, row in enumerate(TABLE, 1)},
    **{str(_SIZES[size]): f"gauged ice, holds {size.label}" for size in Size},
    **{str(_FRAGILE_SIZES[size]): f"fragile gauged ice, holds {size.label}" for size in Size},
}


def text_map(sight: Sight, focus: Focus = None) -> str:
    area = centre_window(frame(sight, focus), WIDEST_TEXT_MAP, sight.encounter.site.bounds)
    around = read_with_border(sight, area)
    cells = around[1:-1, 1:-1]
    grid = _spell(cells, truth=sight.truth)
    heading = f"{FIRST_SQUARE}: {area.corner.name}. North is up, and each character is a 5-foot square."
    lines = [grid, "", heading, *_explain(grid, sight), *_list_creatures(sight)]
    lines += [
        *_list_landmarks(sight),
        *_list_marks(cells, area, truth=sight.truth),
        *(f"Fixed rope: {at.name}" for at in sight.encounter.fixed_ropes),
        *_list_obstacles(sight, around, area),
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
    meanings = _MEANINGS | {"~": "sea"} if style_of(sight).berg else _MEANINGS
    return [f"{symbol} {meaning}" for symbol, meaning in meanings.items() if symbol in grid]


def _list_creatures(sight: Sight) -> list[str]:
    creatures = creatures_on_show(sight)
    return ["", "Creatures:", *map(describe_creature, creatures)] if creatures else []


def _list_landmarks(sight: Sight) -> list[str]:
    style = style_of(sight)
    if style.berg:
        square, height = find_summit(style.berg, sight.encounter.piece, sight.chart)
        return ["", f"Summit: {square.name}, {height:,} ft."]
    return ["", f"{RIVER_FLOWS} {style.flow}."] if style.flow else []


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
            squares = (np.argwhere(mask)[:, ::-1] + area.corner).tolist()
            yield f"\n{title}: {', '.join(map(_name, squares))}"


def _list_obstacles(sight: Sight, around: Cells, area: Area) -> Iterator[str]:
    berg = style_of(sight).berg
    if berg is None:
        return
    faces = find_faces(find_rises(around, berg.steepest_step, SIDES), area)
    sections = {
        "Ice walls, each border as top/foot": [_describe_face(one) for one in faces if one.kind is Step.WALL],
        "Cliffs, by the squares at their brinks": [
            _describe_face(one) for one in faces if one.kind is Step.CLIFF
        ],
        "Crevasses": [_describe_crevasse(one) for one in find_crevasses(around[1:-1, 1:-1], area)],
    }
    for title, lines in sections.items():
        if lines:
            yield from ("", f"{title}:", *lines)


def _describe_face(face: Face) -> str:
    """Tallest part first: "40 ft at C3, C4; 31 ft at C5"."""
    places: dict[int, dict[str, None]] = defaultdict(dict)
    is_wall = face.kind is Step.WALL
    for top, foot, feet in face.borders:
        places[feet][f"{_name(top)}/{_name(foot)}" if is_wall else _name(top)] = None
    return "; ".join(f"{feet} ft at {', '.join(places[feet])}" for feet in sorted(places, reverse=True))


def _describe_crevasse(crevasse: Crevasse) -> str:
    depths = [cell_depth for _, cell_depth in crevasse.depths]
    deep = " to ".join(map(str, sorted({min(depths), max(depths)})))
    ends = " to ".join(dict.fromkeys(crevasse.depths[end][0].name for end in (0, -1)))
    notes = {
        ", hidden": crevasse.hidden,
        ", sea at the bottom": crevasse.flooded,
        ", with a pool": crevasse.pooled,
    }
    return f"{crevasse.width} ft wide, {deep} ft deep, {ends}" + "".join(filter(notes.get, notes))


def _name(square: tuple[int, int]) -> str:
    """The same as `Square.name`, but quick enough for thousands of squares."""
    return f"{_name_column(square[0])}{square[1] + 1}"
