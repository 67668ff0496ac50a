"""Autocomplete. It knows only what the person typing may know, and answers anything else with nothing."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import wraps
from itertools import groupby
from typing import Any

from discord import Interaction
from discord.app_commands import Choice

from bot.discord_io.interactions import player_in, where
from bot.discord_io.services import Services
from bot.maps import Extent
from bot.parsing.names import fold, tidy
from bot.rules.hazards.effects import SPELLS
from bot.rules.model.creature import Creature, Side
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RefusedError, RuleError
from bot.rules.model.sites import Landmark
from bot.rules.verbs.chances import each_target, options
from bot.rules.verbs.declaration import Actor
from bot.rules.world.turns import whose_turn
from bot.sheets import PRESETS
from bot.sheets.presets import ADVENTURERS, label_of
from bot.store.records import Game
from bot.table import name_lookup, permissions
from bot.table.table_view import view_of
from bot.views.controls.verb_buttons import label_for, target_name
from bot.views.message import MOST_CHOICES
from bot.views.wording.verbs import SOMEONE, WORDS, read_verb

_MOST_ASKED = 6

# Labels and values, or values that are their own labels.
Source = Callable[[Services, Interaction], Awaitable[Iterable[str | tuple[str, str]]]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def completer(source: Source) -> Completer:
    @wraps(source, assigned=("__name__", "__doc__"))
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            found = await source(interaction.client.services, interaction) if interaction.guild_id else []  # type: ignore[attr-defined]
        except RefusedError, RuleError:
            return []
        wanted, pairs = fold(typed), [(one, one) if isinstance(one, str) else one for one in found]
        fitting = [
            (label, value) for label, value in pairs if not wanted or wanted in fold(f"{value} {label}")
        ]
        return [Choice(name=label[:100], value=value) for label, value in fitting[:MOST_CHOICES]]

    del complete.__wrapped__
    return complete


@completer
async def commanded(services: Services, interaction: Interaction) -> list[str]:
    game = await services.table.game(where(interaction))
    return [creature.name for creature in permissions.commanded_by(game, interaction.user.id)]


@completer
async def commanded_or_party(services: Services, interaction: Interaction) -> list[str]:
    game = await services.table.game(where(interaction))
    names = [creature.name for creature in permissions.commanded_by(game, interaction.user.id)]
    foes = [one for one in permissions.commanded_by(game, interaction.user.id) if one.side is Side.FOE]
    groups = {"party": permissions.party_of(game, interaction.user.id), "foes": foes}
    return [*(group for group, members in groups.items() if len(members) > 1), *names]


@completer
async def known(services: Services, interaction: Interaction) -> list[str]:
    game = await services.table.game(where(interaction))
    return [creature.name for creature in name_lookup.known_to(game, interaction.user.id)]


@completer
async def effects(services: Services, interaction: Interaction) -> list[str]:
    game = await services.table.game(where(interaction))
    running = [effect for one in name_lookup.known_to(game, interaction.user.id) for effect in one.effects]
    names = [*(effect.name for effect in (*game.encounter.clocks, *running)), *SPELLS]
    return list(dict.fromkeys(names))


@completer
async def goals(services: Services, interaction: Interaction) -> list[str]:
    encounter = view_of(await services.table.game(where(interaction))).sight.encounter
    has_hole = any(one.in_water for one in encounter.creatures)
    return _places(encounter, interaction.namespace.to, [Landmark.HOLE] if has_hole else [])


@completer
async def sights(services: Services, interaction: Interaction) -> list[str]:
    encounter = view_of(await services.table.game(where(interaction))).sight.encounter
    return _places(encounter, interaction.namespace.at, [Extent.ALL])


def _places(encounter: Encounter, so_far: object, others: list[str]) -> list[str]:
    """What was typed comes first, so that a square or a heading is not swapped for a name."""
    typed = tidy(str(so_far or ""))[:100]
    names = [*map(str, [*others, *encounter.site.landmarks]), *(one.name for one in encounter.creatures)]
    return list(dict.fromkeys([typed, *names] if any(map(str.isdigit, typed)) else names))


@completer
async def verbs(services: Services, interaction: Interaction) -> list[tuple[str, str]]:
    game, user = await services.table.game(where(interaction)), interaction.user.id
    if game.encounter.ended:
        return []
    sight, actors = view_of(game, user).sight, _likely_actors(game, interaction)
    if len(actors) > 1:
        legal = {option.verb for one in actors for option in options(sight, one)}
        return [(words.label.format(SOMEONE), verb.name) for verb, words in WORDS.items() if verb in legal]
    creature, suggestions = actors[0], []
    for verb, (first, *more) in groupby(options(sight, creature), key=lambda option: option.verb):
        label = WORDS[verb].label.format(SOMEONE) if more else label_for(sight, creature, first)
        suggestions.append((label, verb.name))
    return suggestions


@completer
async def aims(services: Services, interaction: Interaction) -> list[str]:
    game = await services.table.game(where(interaction))
    sight, (verb, _) = view_of(game, interaction.user.id).sight, read_verb(interaction.namespace.action or "")
    found = (aim for one in _likely_actors(game, interaction) for aim in each_target(Actor(sight, one), verb))
    return list(dict.fromkeys(target_name(sight, option) for option in found if option.target))


def _likely_actors(game: Game, interaction: Interaction) -> list[Creature]:
    """The first few who are named or, for a GM who has yet to say who, of everyone."""
    user, names = interaction.user.id, interaction.namespace.creature or None
    commanded = permissions.commanded_by(game, user)
    is_obvious = whose_turn(game.encounter) or not commanded or any(one.owner == user for one in commanded)
    return (permissions.actors(game, user, names) if names or is_obvious else commanded)[:_MOST_ASKED]


@completer
async def characters(services: Services, interaction: Interaction) -> list[str]:
    return [character.sheet.name for character in await services.characters.of(player_in(interaction))]


@completer
async def joiners(services: Services, interaction: Interaction) -> list[str]:
    saved = [character.sheet for character in await services.characters.of(player_in(interaction))]
    return list(dict.fromkeys(sheet.name for sheet in (*saved, *ADVENTURERS.values())))


@completer
async def presets(services: Services, interaction: Interaction) -> list[str | tuple[str, str]]:
    saved = [character.sheet.name for character in await services.characters.of(player_in(interaction))]
    return [*saved, *((label_of(sheet), key) for key, sheet in PRESETS.items())]
