"""Joining an encounter, by command or by button alike."""

from discord import Interaction

from bot.discord_io.handlers.saved_characters import choose
from bot.discord_io.interactions import player_in, where
from bot.discord_io.replies import Reply, openly
from bot.discord_io.services import Services
from bot.parsing.names import matches, pick, read_name, tidy
from bot.parsing.numbers import revised
from bot.parsing.places import read_square
from bot.rules.model.actions import Add, Join
from bot.rules.model.errors import RefusedError, Why, require
from bot.rules.model.sheet import LONGEST_NAME, Sheet
from bot.rules.model.sizes import Size
from bot.sheets.presets import ADVENTURERS
from bot.store.records import Character, Game
from bot.table import name_lookup
from bot.views import button_ids
from bot.views.join_menu import join_menu
from bot.views.message import Message

MOST_PER_PLAYER = 12


async def offer(services: Services, interaction: Interaction) -> Message:
    """A ready adventurer is left out once its name is in use."""
    game = await services.table.game(where(interaction))
    require(not game.encounter.ended, Why.ENDED)
    saved = [one.sheet for one in await services.characters.of(player_in(interaction))]
    taken = {
        one.name.casefold() for one in (*saved, *(one.sheet for one in name_lookup.known_to(game, None)))
    }
    return join_menu(saved, [sheet for key, sheet in ADVENTURERS.items() if key not in taken])


async def join_as(services: Services, interaction: Interaction, choice: button_ids.JoinAs) -> Reply:
    return await join(services, interaction, choice.character, size=None if choice.character else Size.MEDIUM)


async def join(
    services: Services,
    interaction: Interaction,
    character: str | None = None,
    name: str | None = None,
    size: Size | None = None,
    at: str | None = None,
) -> Reply:
    player, user = player_in(interaction), interaction.user.id
    saved = await services.characters.of(player)
    namesakes = [one for one in saved if name and one.sheet.name.casefold() == tidy(name).casefold()]
    if character is not None or (saved and name is None and size is None):
        namesakes = [_choose(saved, character)]
    own_name = tidy(tidy(interaction.user.display_name)[:LONGEST_NAME]) or "Player"
    sheet = namesakes[0].sheet if namesakes else Sheet(own_name)
    sheet = revised(sheet, name=None if name is None else read_name(name), size=size)
    if namesakes and namesakes[0] in saved[1:]:
        await services.characters.touch(player, namesakes[0])
    async with services.table.hold(where(interaction)) as game:
        _require_room(game, user, sheet.name, is_named=bool(character or name))
        square = None if at is None else read_square(at, game.encounter.site.bounds)
        arrival = Add(sheet, square, owner=user) if user in game.record.gms else Join(sheet, user, square)
        return openly(await services.table.play(game, user, arrival))


def _choose(saved: list[Character], name: str | None) -> Character:
    """A saved character, or failing that a ready adventurer."""
    if name and not matches(name, [one.sheet.name for one in saved]) and matches(name, list(ADVENTURERS)):
        return Character(pick(name, ADVENTURERS, "adventurer"))
    return choose(saved, name)


def _require_room(game: Game, user: int, name: str, *, is_named: bool) -> None:
    own = [one.name.casefold() for one in name_lookup.known_to(game, None) if one.owner == user]
    is_here = name.casefold() in own or (own and not is_named)
    if is_here and not game.encounter.ended:
        raise RefusedError(
            "You have already joined. To bring another creature, give /join its name or character."
        )
    if len(own) >= MOST_PER_PLAYER:
        raise RefusedError(
            f"A player can bring {MOST_PER_PLAYER} creatures. The GM can add more with /gm add."
        )
