"""/iceberg"""

import asyncio
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.discord_io.handlers import gm_actions, starting
from bot.discord_io.replies import Public, Reply, openly_for_gm
from bot.parsing.places import read_area
from bot.rules.gm.drift import MOST_DAYS
from bot.rules.gm.painting import TALLEST_WALL
from bot.rules.model.actions import Drift, Paint, RaiseWall
from bot.rules.model.errors import RefusedError
from bot.rules.model.grid import Direction
from bot.rules.model.sites import TALLEST_BERG, BergKind
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import players_sight
from bot.table import new_games
from bot.views import reference
from cogs.base import Compass, FloeCog, answered

Kind = Literal["growler", "standard", "super"]
Feature = Literal[
    "gradual", "steep", "cliff", "crevasse", "hidden crevasse", "pool", "sea", "wall", "no wall"
]
Side = Literal["north", "east", "south", "west"]

# Each with the height or depth that it has if none is given.
_TERRAINS = {
    "gradual": (Terrain.GRADUAL, 0),
    "steep": (Terrain.STEEP, 0),
    "cliff": (Terrain.CLIFF, 20),
    "crevasse": (Terrain.CREVASSE, 50),
    "hidden crevasse": (Terrain.CREVASSE, 50),
    "pool": (Terrain.POOL, 3),
    "sea": (Terrain.WATER, 0),
}
_USUAL_WALL = 20


class Iceberg(FloeCog):
    group = app_commands.Group(name="iceberg", description="Icebergs")

    @group.command(description="GM: roll an iceberg and start an encounter on it")
    @app_commands.describe(
        kind="Growler: under 100 ft across. Super: over 2,000 ft",
        across="Its width in feet, up to ten miles",
        height="Feet above the water",
        seed="The same seed and actions give the same game",
        depth="Feet below the water",
        preview="Look it over privately first, and reroll if you like",
    )
    @answered
    async def start(
        self,
        interaction: Interaction,
        kind: Kind | None = None,
        across: int | None = None,
        height: int | None = None,
        seed: int | None = None,
        depth: int | None = None,
        preview: bool = False,
    ) -> Reply:
        wish = new_games.BergWish(BergKind(kind) if kind else None, across, height, depth)
        return await starting.open_berg(self.services, interaction, wish, seed, preview=preview)

    @group.command(description="Roll an iceberg's figures and see it, with no encounter")
    @app_commands.describe(kind="Growler: under 100 ft across. Super: over 2,000 ft")
    @answered
    async def roll(self, interaction: Interaction, kind: Kind | None = None) -> Reply:
        wish = new_games.BergWish(BergKind(kind) if kind else None)
        encounter, atlas, events = await asyncio.to_thread(
            new_games.open_berg, new_games.seed_or_secret(None), wish
        )
        return Public(await asyncio.to_thread(reference.rolled_berg, players_sight(encounter, atlas), events))

    @group.command(description="GM: change the berg's terrain, walls and hidden crevasses")
    @app_commands.describe(
        area="A square or a rectangle, such as C3:F9",
        terrain="What to put there",
        feet="A cliff's or wall's height (20), or a crevasse's depth (50)",
        side="For a wall: which border of the area",
        elevation="Feet above the sea, if not as it is now",
    )
    @answered
    async def paint(
        self,
        interaction: Interaction,
        area: str,
        terrain: Feature,
        feet: Range[int, 1, TALLEST_WALL] | None = None,
        side: Side | None = None,
        elevation: Range[int, 1, TALLEST_BERG] | None = None,
    ) -> Reply:
        squares = read_area(
            area, (await gm_actions.gm_game(self.services, interaction)).encounter.site.bounds
        )
        action: Paint | RaiseWall
        if terrain in _TERRAINS:
            ground, usual = _TERRAINS[terrain]
            action = Paint(squares, ground, feet or usual, terrain == "hidden crevasse", elevation)
        elif side:
            action = RaiseWall(squares, Direction(side), (feet or _USUAL_WALL) if terrain == "wall" else 0)
        else:
            raise RefusedError(
                "A wall stands on a border. Say which with the side option, such as side:north."
            )
        return await gm_actions.repaint(self.services, interaction, action)

    @group.command(
        description="GM: pass days adrift, at 10 miles each. For saves against the cold, use /gm wait"
    )
    @app_commands.describe(
        days="How many (1)", water="A super berg may break up in warm water", heading="Which way"
    )
    @answered
    async def drift(
        self,
        interaction: Interaction,
        days: Range[int, 1, MOST_DAYS] = 1,
        water: Literal["cold", "warm"] = "cold",
        heading: Compass | None = None,
    ) -> Reply:
        action = Drift(days, water == "warm", Direction(heading) if heading else None)
        return await openly_for_gm(await gm_actions.play(self.services, interaction, action))
