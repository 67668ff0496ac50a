"""/gm: adding, changing and removing creatures."""

import asyncio
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from msgspec import UNSET

from bot.discord_io.handlers import gm_actions
from bot.discord_io.interactions import player_in
from bot.discord_io.replies import Reply, behind_screen
from bot.parsing.names import fold, pick, read_name, tidy
from bot.parsing.numbers import SIZES, revised
from bot.rules.model.actions import Add, Condition, Edit, Edits, Remove
from bot.rules.model.creature import Creature, Side
from bot.rules.model.encounter import MOST_SEEN
from bot.rules.model.errors import RefusedError
from bot.rules.model.sheet import Sheet, Trait
from bot.sheets import PRESETS, presets, read_text
from bot.sheets.estimates import follow_changes
from bot.store.records import Character, Game
from bot.table import name_lookup, permissions
from bot.views.characters import reading_embeds
from cogs import autocomplete
from cogs.base import NUMBER_OPTIONS, FloeCog, Modifier, SizeName, answered

Points = Range[int, 0, 9999]
ConditionName = Literal[
    "standing",
    "prone",
    "swimming",
    "trapped",
    "warm",
    "exposed",
    "fatigued",
    "rested",
    "stable",
    "dead",
    "sunk",
]
SideName = Literal["ally", "foe"]
_LOAD = "The size that it weighs on the ice, if not its own"


class GameMastersCreatures(FloeCog):
    group = app_commands.Group(name="gm", description="Running an encounter")

    @group.command(description="Add a creature or an object")
    @app_commands.describe(
        name="Its name. A preset's name (mule, sled, wolf) brings that preset's numbers",
        at="A square (C7), or a place such as far shore or summit",
        count="How many",
        preset="A ready-made creature, or one of your saved characters",
        statblock="A whole stat block, pasted",
        hidden="Players do not see it",
        side="Monsters, stat blocks and the hidden start as foes, and all else as allies",
        under="Put it beneath the ice",
        player="Who acts for it, if not you",
        load=_LOAD,
        **NUMBER_OPTIONS,
    )
    @app_commands.autocomplete(name=autocomplete.presets, preset=autocomplete.presets)
    @answered
    async def add(
        self,
        interaction: Interaction,
        name: str,
        size: SizeName | None = None,
        at: str | None = None,
        count: Range[int, 1, MOST_SEEN] = 1,
        hp: int | None = None,
        con: int | None = None,
        swim: int | None = None,
        perception: int | None = None,
        preset: str | None = None,
        statblock: str | None = None,
        hidden: bool = False,
        player: discord.User | None = None,
        strength: int | None = None,
        speed: int | None = None,
        climb: int | None = None,
        survival: int | None = None,
        numbers: str | None = None,
        traits: str | None = None,
        load: SizeName | None = None,
        side: SideName | None = None,
        under: bool = False,
    ) -> Reply:
        game = await gm_actions.gm_game(self.services, interaction)
        model, source, is_monster = await self._model(
            interaction, read_name(presets.key_for(name)), preset, statblock
        )
        body = {"size": size and SIZES[size], "hp": hp, "con": con, "strength": strength, "speed": speed}
        skills = {"swim": swim, "climb": climb, "perception": perception, "survival": survival}
        typed = revised(model.sheet, numbers, traits, **body, **skills)
        reading = follow_changes(model.sheet, typed, model.assumed)
        sheet = reading.sheet
        square = None if at is None else name_lookup.place_named(game, interaction.user.id, at)
        owner = _owner(interaction, player) if player else None
        is_foe = (is_monster or hidden) and not (owner or Trait.OBJECT in sheet.traits)
        its_side = Side(side) if side else Side.FOE if is_foe else Side.ALLY
        action = Add(sheet, square, count, owner, hidden, SIZES[load] if load else None, its_side, under)
        receipt = await behind_screen(await gm_actions.play(self.services, interaction, action))
        receipt.embeds += reading_embeds(Character(sheet, reading.assumed), source)
        return receipt

    async def _model(
        self, interaction: Interaction, name: str, preset: str | None, statblock: str | None
    ) -> tuple[Character, str, bool]:
        """The numbers to start from, where they came from, and whether they are a monster's."""
        if statblock and preset:
            raise RefusedError("Give a preset or a stat block, not both.")
        if statblock:
            reading = await asyncio.to_thread(read_text, statblock)
            return Character(revised(reading.sheet, name=name), reading.assumed), "Its numbers", True
        saved = await self.services.characters.of(player_in(interaction))
        sheets = (
            PRESETS
            | presets.ADVENTURERS
            | {fold(character.sheet.name): character.sheet for character in saved}
        )
        if preset:
            sheet = pick(presets.key_for(preset), sheets, "preset or saved character")
        elif found := sheets.get(fold(name)) or presets.preset_in(name):
            sheet = found
        else:
            return (
                Character(Sheet(name)),
                "No preset matches that name, so these start as an average human's",
                False,
            )
        named = revised(sheet, name=PRESETS[name].name if name in PRESETS else name)
        return (
            Character(named),
            f"Its numbers, from {sheet.name}",
            any(sheet is PRESETS[key] for key in presets.FOES),
        )

    @group.command(description="Change a creature: its numbers, place, condition, player or hit points")
    @app_commands.describe(
        creature="Who: one, several (Ana, Cy), party or foes",
        at="Put it on this square",
        damage="Lethal damage to take",
        nonlethal="Nonlethal damage to take",
        healing="Hit points to heal",
        hp="Set its current hit points (for the maximum, use numbers)",
        condition="Warm resets the cold; sunk is for objects and the dead",
        hidden="Hide or reveal it",
        player="Hand it to a player, or to yourself",
        name="A new name",
        size="A new size",
        load=_LOAD,
        bonus="A modifier to all its checks and saves, until you set it to 0",
        numbers=NUMBER_OPTIONS["numbers"],
        traits=NUMBER_OPTIONS["traits"],
        side="Allies belong to the party. Foes get no rescue or alarm",
        initiative="The result that it rolled. This turns initiative on",
        note="Your own words for it, which the table reads in place of the edit",
    )
    @app_commands.autocomplete(creature=autocomplete.commanded_or_party)
    @answered
    async def edit(
        self,
        interaction: Interaction,
        creature: str,
        at: str | None = None,
        damage: Points = 0,
        nonlethal: Points = 0,
        healing: Points = 0,
        hp: Range[int, -9999, 9999] | None = None,
        condition: ConditionName | None = None,
        hidden: bool | None = None,
        player: discord.User | None = None,
        name: str | None = None,
        size: SizeName | None = None,
        load: SizeName | None = None,
        bonus: Modifier | None = None,
        numbers: str | None = None,
        traits: str | None = None,
        side: SideName | None = None,
        initiative: Range[int, -50, 150] | None = None,
        note: Range[str, 1, 500] | None = None,
    ) -> Reply:
        def edit_of(game: Game, one: Creature) -> Edit:
            renamed = None if name is None else read_name(name)
            return Edit(
                one.id,
                sheet=revised(one.own_sheet, numbers, traits, name=renamed, size=size and SIZES[size]),
                at=None if at is None else name_lookup.place_named(game, interaction.user.id, at),
                owner=_owner(interaction, player) if player else UNSET,
                hidden=hidden,
                load_size=SIZES[load] if load else None,
                bonus=bonus,
                hp=hp,
                damage=damage,
                nonlethal=nonlethal,
                healing=healing,
                condition=Condition(condition) if condition else None,
                side=Side(side) if side else None,
                initiative=initiative,
            )

        async with gm_actions.gm_holding(self.services, interaction) as game:
            creatures = permissions.actors(game, interaction.user.id, creature)
            if len([*iter(interaction.namespace)]) < 2:
                raise RefusedError("Say what to change too, such as damage:5, at:C7 or numbers:Swim +4.")
            edits = Edits(tuple(edit_of(game, one) for one in creatures), tidy(note or ""))
            return await behind_screen(await self.table.play(game, interaction.user.id, edits))

    @group.command(description="Take a creature out of the encounter")
    @app_commands.describe(creature="Who: one, several (Ana, Cy), or foes")
    @app_commands.autocomplete(creature=autocomplete.commanded_or_party)
    @answered
    async def remove(self, interaction: Interaction, creature: str) -> Reply:
        user = interaction.user.id
        async with gm_actions.gm_holding(self.services, interaction) as game:
            leaving = permissions.creatures_named(game, user, creature, with_dead_foes=True)
            return await behind_screen(
                await self.table.play(game, user, Remove(tuple(one.id for one in leaving)))
            )


def _owner(interaction: Interaction, player: discord.User) -> int | None:
    """A creature that a GM takes for themselves is one of the GM's, not a player's."""
    return None if player.id == interaction.user.id else player.id
