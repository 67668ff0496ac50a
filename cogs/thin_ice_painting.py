"""/thinice: changing the ice."""

from discord import Interaction, app_commands

from bot.discord_io.handlers import gm_actions
from bot.discord_io.replies import Reply
from bot.parsing.measures import read_thickness
from bot.parsing.names import fold
from bot.parsing.places import read_area
from bot.rules.model.actions import Paint, Shatter
from bot.rules.model.grid import Area
from bot.rules.model.terrain import Terrain
from cogs.base import FloeCog, answered

_NOT_ICE = {
    **dict.fromkeys(("open water", "water", "open", "sea", "0", "0 in", "0in"), Terrain.WATER),
    **dict.fromkeys(("shore", "land", "bank"), Terrain.SHORE),
}
_BROKEN = ("broken", "break", "hole")


class ThinIcePainting(FloeCog):
    group = app_commands.Group(name="thinice", description="Frozen lakes and rivers")

    @group.command(description="GM: set the ice in an area, break it, or refreeze it")
    @app_commands.describe(
        area="A square or a rectangle, such as C3:F9",
        thickness="A thickness (3 in), or open water, shore or broken (a hole with a fragile rim)",
    )
    @answered
    async def paint(self, interaction: Interaction, area: str, thickness: str) -> Reply:
        squares = read_area(
            area, (await gm_actions.gm_game(self.services, interaction)).encounter.site.bounds
        )
        return await gm_actions.repaint(self.services, interaction, _paint(squares, thickness))


def _paint(squares: Area, thickness: str) -> Paint | Shatter:
    word = fold(thickness)
    if word in _BROKEN:
        return Shatter(squares)
    if word in _NOT_ICE:
        return Paint(squares, _NOT_ICE[word])
    return Paint(squares, Terrain.ICE, read_thickness(thickness))
