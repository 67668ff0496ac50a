"""The creature or place that a user means, among those that they may know of."""

from bot.maps import Extent, Focus
from bot.parsing.names import fold, pick
from bot.parsing.places import looks_like_square, read_goal, read_square
from bot.rules.model.actions import Goal
from bot.rules.model.creature import Creature
from bot.rules.model.errors import RuleError, Why
from bot.rules.model.grid import Square
from bot.rules.model.sites import Landmark
from bot.rules.movement.goals import find_landmark
from bot.rules.world.visibility import creatures_seen
from bot.store.records import Game
from bot.table.table_view import view_of


def known_to(game: Game, user: int | None) -> list[Creature]:
    return creatures_seen(game.encounter, with_hidden=user in game.record.gms)


def named(game: Game, user: int | None, name: str) -> Creature:
    return pick(name, {creature.name: creature for creature in known_to(game, user)}, "creature here")


def by_id(game: Game, user: int | None, creature_id: int) -> Creature:
    for creature in known_to(game, user):
        if creature.id == creature_id:
            return creature
    raise RuleError(Why.GONE)


def place_named(game: Game, user: int | None, text: str) -> Square:
    """A square, a landmark, or where a creature is."""
    site = game.encounter.site
    places: dict[str, Square | Landmark] = {one: one for one in Landmark if one is not Landmark.HOLE}
    places |= {creature.name: creature.at for creature in known_to(game, user)}
    if looks_like_square(text) and fold(text) not in map(fold, places):
        return read_square(text, site.bounds)
    place = pick(
        text,
        places,
        "square or creature",
        ["C7", *site.landmarks, *(one.name for one in known_to(game, user))],
    )
    if isinstance(place, Square):
        return place
    return find_landmark(view_of(game).sight, place, site.landing)


def focus_named(game: Game, user: int | None, text: str) -> Focus:
    return Extent.ALL if fold(text) in ("all", "whole", "everything") else place_named(game, user, text)


def goal_named(game: Game, mover: Creature, text: str) -> Goal:
    site = game.encounter.site
    return read_goal(text, site.bounds, _nameable_by(game, mover), site.landmarks)


def target_named(game: Game, actor: Creature, text: str) -> Square | int:
    others = _nameable_by(game, actor)
    if looks_like_square(text) and fold(text) not in map(fold, others):
        return read_square(text, game.encounter.site.bounds)
    return pick(text, others, "creature here")


def _nameable_by(game: Game, actor: Creature) -> dict[str, int]:
    """Only a hidden creature can name another, since the options of a public reply are public."""
    return {one.name: one.id for one in creatures_seen(game.encounter, with_hidden=actor.hidden)}
