"""The commands that everyone plays with, on thin ice and icebergs alike."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.discord_io import roles
from bot.discord_io.handlers import joining, moving, viewing
from bot.discord_io.interactions import where
from bot.discord_io.replies import Reply, on_behalf_of
from bot.parsing.effects import read_duration, read_effect
from bot.parsing.numbers import SIZES
from bot.rules.model.actions import Act, Affect
from bot.rules.model.creature import Luck
from bot.rules.model.errors import RefusedError
from bot.table import name_lookup, permissions
from bot.table.table_view import view_of
from bot.views import button_ids, help_text
from bot.views.wording.verbs import read_verb
from cogs import autocomplete
from cogs.base import LUCK_OPTIONS, MAP_OPTIONS, Die, FloeCog, Format, Modifier, SizeName, answered


class Play(FloeCog):
    @app_commands.command(description="Join the encounter in this channel")
    @app_commands.describe(
        character="A saved character or a ready adventurer (your last character, if you give nothing)",
        name="A name, to join without a saved character",
        size="Its size (Medium)",
        at="A square on the shore, at the landing or beside a friend",
    )
    @app_commands.autocomplete(character=autocomplete.joiners)
    @answered
    async def join(
        self,
        interaction: Interaction,
        character: str | None = None,
        name: str | None = None,
        size: SizeName | None = None,
        at: str | None = None,
    ) -> Reply:
        return await joining.join(
            self.services, interaction, character, name, SIZES[size] if size else None, at
        )

    @app_commands.command(description="Move. A far goal carries on each round until something happens")
    @app_commands.describe(
        to="A square (C7), a direction and feet (ne 15), a creature, hole, shore or summit",
        pace="Walk by default. Scout gauges the way, in file. Step is the 5-foot step. Pushed is for the GM",
        creature="Who moves: one, several (Ana, Cy), or party for all of yours",
        preview="Show the route and its cost without moving",
        **LUCK_OPTIONS,
    )
    @app_commands.autocomplete(to=autocomplete.goals, creature=autocomplete.commanded_or_party)
    @answered
    async def move(
        self,
        interaction: Interaction,
        to: str,
        pace: Literal["walk", "crawl", "run", "charge", "scout", "step", "teleport", "pushed"] | None = None,
        creature: str | None = None,
        preview: bool = False,
        modifier: Modifier = 0,
        take10: bool = False,
        roll: Die | None = None,
    ) -> Reply:
        luck = Luck(modifier, take10, roll)
        return await moving.move(self.services, interaction, to, pace, creature, luck, preview=preview)

    @app_commands.command(description="Do something other than move. The list shows what you can do now")
    @app_commands.describe(
        action="What to do",
        target="Whom or where",
        creature="Who acts, or party for all of yours",
        **LUCK_OPTIONS,
    )
    @app_commands.autocomplete(
        action=autocomplete.verbs, target=autocomplete.aims, creature=autocomplete.commanded_or_party
    )
    @answered
    async def act(
        self,
        interaction: Interaction,
        action: str,
        target: str | None = None,
        creature: str | None = None,
        modifier: Modifier = 0,
        take10: bool = False,
        roll: Die | None = None,
    ) -> Reply:
        user, luck = interaction.user.id, Luck(modifier, take10, roll)
        async with self.table.hold(where(interaction)) as game:
            actors, (verb, labelled) = permissions.actors(game, user, creature), read_verb(action)
            aim = name_lookup.target_named(game, actors[0], named) if (named := target or labelled) else None
            deed = Act(tuple(one.id for one in actors), verb.name, aim, luck)
            return await on_behalf_of(await self.table.play(game, user, deed), user, actors, creature)

    @app_commands.command(description="A spell or condition that runs out, or the GM's clock")
    @app_commands.describe(
        name="Such as fly, enlarge person or water walk. Any other name is a label",
        on="Who has it: one, several (Ana, Cy), or party. With nobody, it is the GM's clock",
        lasts="Such as 3 rounds or 5 min. Off ends it",
    )
    @app_commands.autocomplete(name=autocomplete.effects, on=autocomplete.known)
    @answered
    async def effect(
        self, interaction: Interaction, name: str, on: str | None = None, lasts: str | None = None
    ) -> Reply:
        user, seconds = interaction.user.id, None if lasts is None else read_duration(lasts)
        if on is None and lasts is None:
            raise RefusedError("Say who has it with the on option, or how long a clock runs with lasts.")
        async with self.table.hold(where(interaction)) as game:
            holders = [] if on is None else permissions.creatures_named(game, user, on)
            action = Affect(tuple(one.id for one in holders), read_effect(name), seconds)
            return await on_behalf_of(await self.table.play(game, user, action), user, holders, on)

    @app_commands.command(description="The board and the map, as the characters know them")
    @app_commands.describe(**MAP_OPTIONS)
    @app_commands.autocomplete(at=autocomplete.sights)
    @answered
    async def map(self, interaction: Interaction, at: str | None = None, format: Format = "picture") -> Reply:
        return await viewing.show_map(self.services, interaction, at, as_text=format == "text")

    @app_commands.command(description="How a creature is doing, what it knows and what it can do")
    @app_commands.describe(creature="Whose status (yours), or all")
    @app_commands.autocomplete(creature=autocomplete.known)
    @answered
    async def status(self, interaction: Interaction, creature: str | None = None) -> Reply:
        return await viewing.show_status(self.services, interaction, creature)

    @app_commands.command(description="What has happened, with every roll's arithmetic")
    @app_commands.describe(round="Just this round", secret="GM: include the secret rolls")
    @answered
    async def log(
        self, interaction: Interaction, round: Range[int, 1, 10**9] | None = None, secret: bool = False
    ) -> Reply:
        return await viewing.show_log(self.services, interaction, button_ids.LogPage(0, round, secret))

    @app_commands.command(description="What you can do here, right now")
    @answered
    async def help(self, interaction: Interaction) -> Reply:
        game, user = await self.table.find(where(interaction)), interaction.user.id
        may_start = await roles.may_start(self.services, interaction)
        return help_text.help_message(view_of(game, user) if game else None, user, may_start=may_start)
