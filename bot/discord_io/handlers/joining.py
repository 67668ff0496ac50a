"""Joining an encounter, by command or by button alike."""

import re

from discord import Interaction

from bot.discord_io.handlers.saved_characters import choose
from bot.discord_io.interactions import is_on_private_message, player_in, where
from bot.discord_io.replies import Replacement, Reply, openly
from bot.discord_io.services import Services
from bot.parsing.names import matches, pick, read_name, tidy
from bot.parsing.numbers import revised
from bot.parsing.places import read_square
from bot.rules.gm.events import HandedOver, Joined
from bot.rules.model.actions import Add, Join
from bot.rules.model.creature import Creature
from bot.rules.model.errors import RefusedError, Why, require
from bot.rules.model.sheet import LONGEST_NAME, Sheet, Trait
from bot.rules.model.sizes import Size
from bot.sheets.presets import ADVENTURERS
from bot.store.records import Character, Game, Post
from bot.table import name_lookup
from bot.table.table_view import view_of
from bot.views import button_ids
from bot.views.channel.posts import answer_message
from bot.views.controls.join_menu import join_menu
from bot.views.message import Message

MOST_PER_PLAYER = 12
_EVENTS_RECALLED = 2_000


async def offer(services: Services, interaction: Interaction) -> Message:
    """A ready adventurer is left out once its name is in use."""
    game = await services.table.game(where(interaction))
    require(not game.encounter.ended, Why.ENDED)
    saved = [one.sheet for one in await services.characters.of(player_in(interaction))]
    here = [one.sheet for one in name_lookup.known_to(game, None)]
    taken = {sheet.name.casefold() for sheet in saved + here}
    return join_menu(saved, [sheet for key, sheet in ADVENTURERS.items() if key not in taken])


async def join_as(services: Services, interaction: Interaction, choice: button_ids.JoinAs) -> Reply:
    """The answer takes the menu's place, so that nobody chooses twice by mistake."""
    size = None if choice.character else Size.MEDIUM
    reply = await join(services, interaction, choice.character, size=size)
    if not (isinstance(reply, Post) and is_on_private_message(interaction)):
        return reply
    game, events = reply.game, reply.events
    return Replacement(await services.draw(game, lambda: answer_message(view_of(game), events)))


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
        own = [one for one in name_lookup.known_to(game, None) if one.owner == user]
        is_here = _has_namesake(own, sheet.name, {one.sheet.name for one in saved})
        is_here |= not (character or name) and await _has_own_character(services, game, own)
        _require_room(game, own, is_here=is_here)
        square = None if at is None else read_square(at, game.encounter.site.bounds)
        arrival = Add(sheet, square, owner=user) if user in game.record.gms else Join(sheet, user, square)
        return openly(await services.table.play(game, user, arrival))


def _choose(saved: list[Character], name: str | None) -> Character:
    """A saved character, or failing that a ready adventurer. A whole name beats the start of another."""
    own = [one.sheet.name for one in saved]
    if name and matches(name, list(ADVENTURERS)):
        is_only_theirs = name.lower() in ADVENTURERS and name.lower() not in map(str.lower, own)
        if is_only_theirs or not matches(name, own):
            return Character(pick(name, ADVENTURERS, "adventurer"))
    return choose(saved, name)


def _has_namesake(own: list[Creature], name: str, saved: set[str]) -> bool:
    # Where another player had the name first, this one's got a number.
    numbered = re.compile(rf"{re.escape(name[: LONGEST_NAME - 4])} (?!1$)\d+", re.IGNORECASE)
    return any(
        one.name.casefold() == name.casefold() or (numbered.fullmatch(one.name) and one.name not in saved)
        for one in own
    )


async def _has_own_character(services: Services, game: Game, own: list[Creature]) -> bool:
    """An animal or an object is not a player's character, and nor is anyone that the GM handed over."""
    people = {one.id: one.owner for one in own if not one.sheet.traits & {Trait.NO_HANDS, Trait.OBJECT}}
    if not people:
        return False
    entries = await services.table.games.log(game, public=False, most=_EVENTS_RECALLED)
    handed = {
        event.who.id
        for entry in entries
        for event in entry.events
        if isinstance(event, Joined | HandedOver) and not entry.undone
        if entry.user != people.get(event.who.id)
    }
    return bool(people.keys() - handed)


def _require_room(game: Game, own: list[Creature], *, is_here: bool) -> None:
    if is_here and not game.encounter.ended:
        raise RefusedError(
            "You have already joined. To bring another creature, give /join its name or character."
        )
    if len(own) >= MOST_PER_PLAYER:
        raise RefusedError(
            f"A player can bring {MOST_PER_PLAYER} creatures. The GM can add more with /gm add."
        )
