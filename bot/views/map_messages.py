"""The players' map, as a picture or in words."""

from discord import Embed

from bot.maps import Focus, draw_map, text_map
from bot.rules.book import thin_ice
from bot.rules.model.cells import INCH, Cell
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Area, Direction, Square
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.world import footing
from bot.rules.world.visibility import Sight
from bot.table.table_view import TableView
from bot.views import board, prompts
from bot.views.message import ICE, File, Message, joined


def map_message(view: TableView, focus: Focus, *, as_text: bool) -> Message:
    sight = view.sight
    troubled = [] if sight.encounter.ended else prompts.in_trouble(view, sight.encounter.creatures)
    message = Message([*prompts.trouble_embeds(view, troubled), board.board_embed(view)])
    if not sight.encounter.ended:
        message.rows = [*prompts.prompt_rows(view, troubled, []), board.board_buttons(view)]
    return with_map(message, sight, focus, as_text=as_text)


def planned_route(creature: Creature) -> list[Square]:
    return [creature.at, *creature.order.route] if creature.order and creature.has_order else []


def with_map(message: Message, sight: Sight, focus: Focus, *, as_text: bool = False) -> Message:
    if not as_text:
        return message.show(draw_map(sight, focus))
    first = next((one.at for one in sight.encounter.creatures), sight.encounter.site.landing)
    centre = focus if isinstance(focus, Square) else first
    message.embeds.append(
        Embed(title=f"Around {centre.name}", description=surroundings(sight, centre), colour=ICE)
    )
    message.files.append(File("map.txt", text_map(sight, focus).encode()))
    return message


def surroundings(sight: Sight, centre: Square) -> str:
    """What is here and one step each way, and where that first changes within 30 feet."""
    lines = [f"Here: {ground_in_words(sight.chart.cell(centre))}."]
    for direction in Direction:
        ahead = [centre.toward(direction, squares) for squares in range(1, 7)]
        cells = [(at, sight.chart.cell(at)) for at in ahead if sight.chart.bounds.covers(Area.at(at))]
        if not cells:
            lines.append(f"{direction.capitalize()}: the edge of the map.")
            continue
        change = next(((at, cell) for at, cell in cells if cell.terrain != cells[0][1].terrain), None)
        then = f"; then {ground_in_words(change[1])} at {change[0].name}" if change else ""
        lines.append(f"{direction.capitalize()}: {ground_in_words(cells[0][1])}{then}.")
    return "\n".join(lines)


def ground_in_words(cell: Cell) -> str:
    match cell.terrain:
        case Terrain.ICE:
            row = footing.row_of(cell)
            holds = row and thin_ice.supported_size(row, fragile=bool(cell.fragile))
            text = joined(
                " ",
                cell.fragile and "fragile",
                cell.thickness and f"{cell.thickness / INCH:g}-in",
                f"ice that holds {holds.label}" if holds else "ice of unknown strength",
            )
            return joined(", ", text, cell.creaked and f"creaked under {Size(cell.creaked).label}")
        case Terrain.CLIFF:
            return f"top of a {cell.drop}-ft cliff, {cell.elevation} ft up"
        case Terrain.CREVASSE:
            size = f"{cell.width} ft wide and {footing.depth_of(cell)} ft deep"
            return joined(" ", cell.crust and "hidden", "crevasse", size)
    return Terrain(cell.terrain).row.label + (f" {cell.elevation} ft up" if cell.elevation else "")
