"""/thinice: starting, gauging and looking up ice."""

import asyncio
import secrets
from functools import partial
from typing import Literal

from discord import Attachment, Interaction, app_commands

from bot.discord_io.handlers import starting
from bot.discord_io.interactions import where
from bot.discord_io.replies import Reply, on_behalf_of
from bot.maps.art import LARGEST_PICTURE
from bot.maps.text_reading import LARGEST_TEXT_MAP
from bot.parsing.measures import read_thickness, read_thickness_range
from bot.parsing.numbers import SIZES
from bot.parsing.places import read_square
from bot.rules.model.actions import Act
from bot.rules.model.creature import Luck
from bot.rules.model.encounter import Rulings
from bot.rules.model.grid import Direction
from bot.table import new_games, permissions
from bot.table.workers import run_long
from bot.views import reference
from cogs import autocomplete
from cogs.base import LUCK_OPTIONS, Compass, Die, Modifier, SizeName, answered, download
from cogs.thin_ice_painting import ThinIcePainting


class ThinIce(ThinIcePainting):
    group = ThinIcePainting.group

    @group.command(description="GM: start an encounter on a frozen lake or river")
    @app_commands.describe(
        thickness="One thickness (3 in) for a uniform sheet, or a range (2-8 in) for the lake",
        width="West to east, in feet (150)",
        length="North to south, in feet (150)",
        water="A river carries swimmers downstream",
        seed="The same seed and actions give the same game",
        current="The way that the river flows (south)",
        map="A text map to play on, as /gm map format:text writes it",
        picture="Your own art to draw the game over: PNG, JPEG or WebP",
    )
    @answered
    async def start(
        self,
        interaction: Interaction,
        thickness: str | None = None,
        width: int | None = None,
        length: int | None = None,
        water: Literal["lake", "river"] | None = None,
        seed: int | None = None,
        current: Compass | None = None,
        map: Attachment | None = None,
        picture: Attachment | None = None,
    ) -> Reply:
        await starting.require_open_table(self.services, interaction)
        bounds = None if thickness is None else read_thickness_range(thickness)
        make = partial(
            new_games.open_lake,
            new_games.seed_or_secret(seed),
            bounds,
            width,
            length,
            river=None if water is None else water == "river",
            current=Direction(current) if current else None,
            text_map=await download(map, LARGEST_TEXT_MAP) if map else None,
            picture=await download(picture, LARGEST_PICTURE) if picture else None,
        )
        opening = await (run_long(make) if picture else asyncio.to_thread(make))
        return await starting.start(self.services, interaction, opening)

    @group.command(description="Gauge what the ice within 15 ft will hold (Survival DC 20)")
    @app_commands.describe(at="A square up to 30 ft away", creature="Who gauges", **LUCK_OPTIONS)
    @app_commands.autocomplete(creature=autocomplete.commanded)
    @answered
    async def gauge(
        self,
        interaction: Interaction,
        at: str | None = None,
        creature: str | None = None,
        modifier: Modifier = 0,
        take10: bool = False,
        roll: Die | None = None,
    ) -> Reply:
        user, luck = interaction.user.id, Luck(modifier, take10, roll)
        async with self.table.hold(where(interaction)) as game:
            gauger = permissions.actor(game, user, creature)
            square = None if at is None else read_square(at, game.encounter.site.bounds)
            outcome = await self.table.play(game, user, Act((gauger.id,), "gauge", square, luck))
        return await on_behalf_of(outcome, user, [gauger])

    @group.command(description="What ice of a given thickness holds, and its chance to break")
    @app_commands.describe(
        thickness="Such as 3 in, 1.5 ft or 8 cm",
        size="The creature's size",
        prone="Lying flat counts as one size smaller",
        fragile="Within 5 ft of a fresh break",
        roll="Make the round's roll, for a table whose map is elsewhere",
    )
    @answered
    async def check(
        self,
        interaction: Interaction,
        thickness: str,
        size: SizeName,
        prone: bool = False,
        fragile: bool = False,
        roll: bool = False,
    ) -> Reply:
        game = await self.table.find(where(interaction))
        rulings = game.encounter.rulings if game and not game.encounter.ended else Rulings()
        # Private, since a GM may be asking about the very ice that the party is on.
        return reference.check_message(
            read_thickness(thickness),
            SIZES[size],
            prone=prone,
            fragile=fragile,
            first_size_counts=rulings.first_size_penalty,
            die=secrets.randbelow(20) + 1 if roll else None,
        )
