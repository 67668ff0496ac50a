"""/thinice: changing the ice."""

import re
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.discord_io.handlers import gm_actions
from bot.discord_io.replies import Reply
from bot.parsing.measures import read_thickness, simplify
from bot.parsing.names import fold
from bot.parsing.places import read_area
from bot.rules.model.actions import WIDEST_BLAST, Blast, Paint, Painting, Shape, Shatter, Thicken
from bot.rules.model.errors import RefusedError
from bot.rules.model.grid import SQUARE_FEET, Area
from bot.rules.model.terrain import Terrain
from bot.table.aiming import aim
from cogs import autocomplete
from cogs.base import FloeCog, answered

MOST_AREAS = 20
_NOT_ICE = {
    **dict.fromkeys(("open water", "water", "open", "sea", "0", "0 in", "0in"), Terrain.WATER),
    **dict.fromkeys(("shore", "land", "bank"), Terrain.SHORE),
    **dict.fromkeys(("tree", "trees"), Terrain.TREE),
    **dict.fromkeys(("boulder", "boulders", "rock"), Terrain.BOULDER),
}
_BROKEN = ("broken", "break", "hole")


class ThinIcePainting(FloeCog):
    group = app_commands.Group(name="thinice", description="Frozen lakes and rivers")

    @group.command(description="GM: set the ice in an area, break it, or refreeze it")
    @app_commands.describe(
        area="Squares or rectangles, such as C3:F9, G4",
        thickness="A thickness (3 in), a change (-2in), open water, shore, tree, boulder or broken",
    )
    @answered
    async def paint(self, interaction: Interaction, area: str, thickness: str) -> Reply:
        bounds = (await gm_actions.gm_game(self.services, interaction)).encounter.site.bounds
        areas = re.split(r"(?<=\d)\s*[,;]", area.rstrip(",; "))
        if len(areas) > MOST_AREAS:
            raise RefusedError(f"Paint at most {MOST_AREAS} areas at a time.")
        actions = [_paint(read_area(one, bounds), thickness) for one in areas]
        return await gm_actions.repaint(self.services, interaction, *actions)

    @group.command(description="GM: a spell or a bomb thins the ice")
    @app_commands.describe(
        at="The square at whose north-west corner it starts, or a creature",
        size="Its radius or length, in feet",
        damage="The damage rolled. The ice takes half",
        shape="Its shape (burst)",
        toward="For a cone or a line: a direction, a square or a creature",
        full="The ice takes all of the damage",
    )
    @app_commands.autocomplete(at=autocomplete.known, toward=autocomplete.known)
    @answered
    async def blast(
        self,
        interaction: Interaction,
        at: str,
        size: Range[int, SQUARE_FEET, WIDEST_BLAST],
        damage: Range[int, 0, 9999],
        shape: Literal["burst", "cone", "line"] = "burst",
        toward: str | None = None,
        full: bool = False,
    ) -> Reply:
        game = await gm_actions.gm_game(self.services, interaction)
        spread = aim(game, interaction.user.id, at, size, Shape(shape), toward)
        return await gm_actions.blast(self.services, interaction, Blast(spread, damage, full))


def _paint(squares: Area, thickness: str) -> Painting:
    if change := re.fullmatch(r"([+-]) ?(.+)", simplify(thickness)):
        return Thicken(squares, int(f"{change[1]}1") * read_thickness(change[2]))
    word = fold(thickness)
    if word in _BROKEN:
        return Shatter(squares)
    if word in _NOT_ICE:
        return Paint(squares, _NOT_ICE[word])
    return Paint(squares, Terrain.ICE, read_thickness(thickness))
