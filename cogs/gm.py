"""/gm: running the game."""

from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from msgspec.structs import replace

from bot.discord_io.handlers import gm_actions, transfers
from bot.discord_io.handlers.odds import show_odds
from bot.discord_io.replies import Reply, behind_screen, openly, openly_for_gm
from bot.parsing.measures import read_seconds
from bot.parsing.names import fold
from bot.rules.gm import waiting
from bot.rules.model.actions import EndRound, Finish, SetRulings, Spot, Wait
from bot.rules.model.errors import RefusedError
from bot.rules.rounds import MOST_ROUNDS
from bot.rules.world.visibility import gm_sight, players_sight
from bot.store.games import UNDO_STEPS
from bot.table import co_gms, name_lookup, round_timer, undo
from bot.table.importing import LARGEST_IMPORT
from bot.views.gm import gm_screen
from bot.views.wording import rulings
from cogs import autocomplete
from cogs.base import MAP_OPTIONS, answered, download
from cogs.gm_creatures import GameMastersCreatures

Steps = Range[int, 1, UNDO_STEPS]
Temperature = Range[int, -150, 140]


class GameMaster(GameMastersCreatures):
    group = GameMastersCreatures.group

    @group.command(description="End the round")
    @app_commands.describe(rounds="Fast-forward, stopping at the first thing that needs a decision")
    @answered
    async def tick(self, interaction: Interaction, rounds: Range[int, 1, MOST_ROUNDS] = 1) -> Reply:
        return await openly_for_gm(await gm_actions.play(self.services, interaction, EndRound(rounds)))

    @group.command(description="Roll who notices whom, for the creatures that are hidden")
    @answered
    async def spot(self, interaction: Interaction) -> Reply:
        return await behind_screen(await gm_actions.play(self.services, interaction, Spot()))

    @group.command(description="End rounds on a schedule")
    @app_commands.describe(
        every="Such as 60s, 10 min, 1 day, or off", early="End a round once every player is done (yes)"
    )
    @answered
    async def timer(self, interaction: Interaction, every: str, early: bool = True) -> Reply:
        async with gm_actions.gm_holding(self.services, interaction) as game:
            is_off = fold(every) in ("off", "stop", "none", "0")
            seconds = None if is_off else read_seconds(every, "60s, 10 min, 1 day or off")
            return openly(
                await round_timer.set_timer(self.table, game, interaction.user.id, seconds, ends_early=early)
            )

    @group.command(description="Pass minutes to days, with the saves against the cold")
    @app_commands.describe(
        time="Such as 10 min, 8 hours or 2 days",
        temperature="The air, in °F, from now on (it starts at 30)",
        shelter="Everyone is warm by a fire or in a shelter, or no longer is",
    )
    @answered
    async def wait(
        self,
        interaction: Interaction,
        time: str,
        temperature: Temperature | None = None,
        shelter: bool | None = None,
    ) -> Reply:
        minutes = read_seconds(time, "10 min, 8 hours or 2 days") // 60
        if not 1 <= minutes <= waiting.LONGEST_WAIT:
            raise RefusedError("A wait lasts from 1 minute to 30 days. For less, use /gm tick.")
        return await openly_for_gm(
            await gm_actions.play(self.services, interaction, Wait(minutes, temperature, shelter))
        )

    @group.command(description="The true map, for your eyes only")
    @app_commands.describe(
        at=MAP_OPTIONS["at"], format="Text can be edited and played on; vtt is for Foundry or Roll20"
    )
    @app_commands.autocomplete(at=autocomplete.sights)
    @answered
    async def map(
        self,
        interaction: Interaction,
        at: str | None = None,
        format: Literal["picture", "text", "vtt"] = "picture",
    ) -> Reply:
        game = await gm_actions.gm_game(self.services, interaction)
        focus = None if at is None else name_lookup.focus_named(game, interaction.user.id, at)
        if format == "vtt":
            known = players_sight(game.encounter, game.atlas)
            return await self.services.draw(game, lambda: gm_screen.vtt_message(known, focus))
        sight = gm_sight(game.encounter, game.atlas)
        return await self.services.draw(
            game, lambda: gm_screen.true_map(sight, focus, as_text=format == "text")
        )

    @group.command(description="Each creature's chance to break the ice, or one's safest route")
    @app_commands.describe(creature="Who is crossing: one, several, or party", to="The goal, as for /move")
    @app_commands.autocomplete(creature=autocomplete.commanded_or_party, to=autocomplete.goals)
    @answered
    async def odds(
        self, interaction: Interaction, creature: str | None = None, to: str | None = None
    ) -> Reply:
        return await show_odds(self.services, interaction, creature, to)

    @group.command(description="Take back the last action or round, dice and all")
    @app_commands.describe(steps="How many (1)", reroll="Use fresh dice from here on")
    @answered
    async def undo(self, interaction: Interaction, steps: Steps = 1, reroll: bool = False) -> Reply:
        async with gm_actions.gm_holding(self.services, interaction) as game:
            return openly(await undo.undo(self.table, game, interaction.user.id, steps, reroll=reroll))

    @group.command(description="Put back what was undone")
    @app_commands.describe(steps="How many (1)")
    @answered
    async def redo(self, interaction: Interaction, steps: Steps = 1) -> Reply:
        async with gm_actions.gm_holding(self.services, interaction) as game:
            return openly(await undo.redo(self.table, game, interaction.user.id, steps))

    @group.command(description="See or change this encounter's rulings")
    @app_commands.describe(
        first_size_penalty="One size over takes −4 (70%). If not, 50%",
        test_crossed_ice="Also test ice that was only crossed",
        fragile_rounds="Rounds that ice stays fragile; 0 is until refrozen",
        dark_water="Finding the opening under the ice takes a Perception check",
        cold_resistance="Cold resistance comes off each cold roll",
        slow_ice="Ice costs double movement",
        hidden_crevasses="Some crevasses are hidden. Turning this off shows them all",
        open_rolls="Make the secret rolls in the open",
        real_dice="Players may type a die rolled at the table",
        initiative="Act in initiative order",
        temperature="The air, in °F",
    )
    @answered
    async def rules(
        self,
        interaction: Interaction,
        first_size_penalty: bool | None = None,
        test_crossed_ice: bool | None = None,
        fragile_rounds: Range[int, 0, 10_000] | None = None,
        dark_water: bool | None = None,
        cold_resistance: bool | None = None,
        slow_ice: bool | None = None,
        hidden_crevasses: bool | None = None,
        open_rolls: bool | None = None,
        real_dice: bool | None = None,
        initiative: bool | None = None,
        temperature: Temperature | None = None,
    ) -> Reply:
        changes = {name: value for name, value in interaction.namespace if name != "temperature"}
        async with gm_actions.gm_holding(self.services, interaction) as game:
            if changes or temperature is not None:
                action = SetRulings(replace(game.encounter.rulings, **changes), temperature)
                game = (await self.table.play(game, interaction.user.id, action)).game
        return rulings.rulings_card(game.encounter)

    @group.command(description="Name a co-GM, who can see and do all that you can")
    @app_commands.describe(user="Who", remove="Take it back")
    @answered
    async def share(self, interaction: Interaction, user: discord.User, remove: bool = False) -> Reply:
        async with gm_actions.gm_holding(self.services, interaction) as game:
            return openly(await co_gms.share(self.table, game, interaction.user.id, user.id, remove=remove))

    @group.command(description="Finish the encounter, with a summary")
    @answered
    async def end(self, interaction: Interaction) -> Reply:
        return openly(await gm_actions.play(self.services, interaction, Finish()))

    @group.command(description="Download the encounter and every roll")
    @app_commands.describe(previous="The encounter that this channel had before the current one")
    @answered
    async def export(self, interaction: Interaction, previous: bool = False) -> Reply:
        return await transfers.export_game(self.services, interaction, previous=previous)

    @group.command(name="import", description="Continue an exported encounter in this channel")
    @app_commands.describe(
        file="The encounter.json or encounter.zip from /gm export, or its first part",
        **{f"part{number}": "If it came in parts" for number in range(2, 11)},
    )
    @answered
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        part2: discord.Attachment | None = None,
        part3: discord.Attachment | None = None,
        part4: discord.Attachment | None = None,
        part5: discord.Attachment | None = None,
        part6: discord.Attachment | None = None,
        part7: discord.Attachment | None = None,
        part8: discord.Attachment | None = None,
        part9: discord.Attachment | None = None,
        part10: discord.Attachment | None = None,
    ) -> Reply:
        given = (file, part2, part3, part4, part5, part6, part7, part8, part9, part10)
        in_order = sorted(filter(None, given), key=lambda part: part.filename)
        parts = (await download(part, LARGEST_IMPORT) for part in in_order)
        return await transfers.import_game(self.services, interaction, parts)
