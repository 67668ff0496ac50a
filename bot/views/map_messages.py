"""The players' map, as a picture or in words."""

from collections.abc import Iterator
from itertools import pairwise

from discord import Embed

from bot.maps import Focus, Picture, draw_map, text_map
from bot.rules.book import thin_ice
from bot.rules.gm.blasts import squares_of
from bot.rules.model.actions import Spread
from bot.rules.model.cells import INCH, Cell
from bot.rules.model.creature import Creature, Side
from bot.rules.model.grid import Area, Direction, Square, bearing, feet_between
from bot.rules.model.position import Climb
from bot.rules.model.sheet import Sheet
from bot.rules.model.sites import Landmark
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import IS_BLOCKED, Terrain
from bot.rules.movement.goals import find_landmark
from bot.rules.movement.step_costs import Mover
from bot.rules.world import footing
from bot.rules.world.relief import has_pool
from bot.rules.world.visibility import Sight
from bot.table.table_view import TableView
from bot.views.channel import board
from bot.views.controls import prompts
from bot.views.message import ICE, File, Message, a_or_an, bold, fit, joined


def map_message(view: TableView, focus: Focus, *, as_text: bool) -> Message:
    sight = view.sight
    troubled = [] if sight.encounter.ended else prompts.in_trouble(view, sight.encounter.creatures)
    message = Message([*prompts.trouble_embeds(view, troubled, None), board.board_embed(view)])
    if not sight.encounter.ended:
        message.rows = [*prompts.prompt_rows(view, troubled, []), board.board_buttons(view)]
    return with_map(message, sight, focus, as_text=as_text)


def planned_route(creature: Creature) -> list[Square]:
    """One that the GM's odds planned would show where the ice is thick, and is not drawn."""
    order = creature.order
    return [creature.at, *order.route] if order and creature.has_order and not order.stops else []


def draw_blast(sight: Sight, spread: Spread) -> Picture:
    return draw_map(sight, blast=squares_of(spread, sight.chart.bounds))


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
    """What is here and within 30 feet each way, and then how far off everyone and every goal is."""
    walker = Mover(sight, Creature(1, Sheet("Anyone"), centre, hp=1))
    lines = [f"Here: {ground_in_words(sight.chart.cell(centre))}."]
    lines += [f"{way.capitalize()}: {'; then '.join(_ahead(walker, way))}." for way in Direction]
    site, here = sight.encounter.site, Area.at(centre)
    places = [
        (f"The {goal}", find_landmark(sight, goal, centre))
        for goal in site.landmarks
        if goal is not Landmark.SHORE
    ]
    others = sorted(
        (one for one in sight.encounter.creatures if one.at != centre),
        key=lambda one: one.space.feet_to(here),
    )
    places += [(bold(one.name) + " (foe)" * (one.side is Side.FOE), one.at) for one in others]
    lines += [
        f"{name}: {feet_between(centre, at)} ft {bearing(centre, at)}, at {at.name}."
        for name, at in places
        if at != centre
    ]
    return fit(lines, 2_000, "map.txt")


def _ahead(walker: Mover, direction: Direction) -> Iterator[str]:
    """The next square, and then the first face or change of ground."""
    chart, start = walker.chart, walker.creature.at
    squares = [
        at for at in (start.toward(direction, far) for far in range(1, 7)) if chart.bounds.covers(Area.at(at))
    ]
    if not squares:
        yield "the edge of the map"
    for here, there in pairwise([start, *squares]):
        step, cell = walker.step(here, there), chart.cell(there)
        face = (
            _face_in_words(step.climb)
            if step
            else ""
            if IS_BLOCKED[cell.terrain]
            else "the corner of an ice wall"
        )
        if here == start:
            yield joined(", to ", face, ground_in_words(cell))
        elif face or cell.terrain != chart.cell(here).terrain:
            yield f"{joined(', to ', face, ground_in_words(cell))} at {there.name}"
            return


def _face_in_words(climb: Climb | None) -> str:
    if not (climb and climb.top):
        return ""
    return f"{a_or_an(climb.top)} {climb.top:g}-ft {climb.face} {'down' if climb.down else 'up'}"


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
            return f"top of {a_or_an(cell.drop)} {cell.drop}-ft cliff, {cell.elevation} ft up"
        case Terrain.CREVASSE:
            size = f"{cell.width} ft wide and {footing.depth_of(cell)} ft deep"
            return joined(" ", cell.crust and "hidden", "crevasse", size, has_pool(cell) and "with a pool")
    return Terrain(cell.terrain).row.label + (f" {cell.elevation} ft up" if cell.elevation else "")
