"""The short labels and the colours that tie a token to a name on the board."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from anyascii import anyascii

from bot.maps.palette import PLAYERS
from bot.rules.model.creature import Creature

LONGEST_LABEL = 3


def token_labels(creatures: Iterable[Creature]) -> dict[int, str]:
    """Distinct ASCII labels by id."""
    ordered = _in_order_of_choosing(creatures)
    labels = _share_labels(tuple((one.name, one.owner is not None) for one in ordered))
    return {creature.id: label for creature, label in zip(ordered, labels, strict=True)}


def token_colours(creatures: Iterable[Creature]) -> dict[int, int]:
    """By id, for the players' creatures. Each has the colour that its id picks, or else the next free one."""
    colours: dict[int, int] = {}
    for creature in _in_order_of_choosing(creatures):
        if creature.owner is not None and not creature.is_object:
            first = creature.id % len(PLAYERS)
            choices = PLAYERS[first:] + PLAYERS[:first]
            colours[creature.id] = next((one for one in choices if one not in colours.values()), choices[0])
    return colours


def _in_order_of_choosing(creatures: Iterable[Creature]) -> list[Creature]:
    """Players first, so that no newcomer takes their label. The hidden last, so that none is given away."""
    return sorted(creatures, key=lambda one: (one.hidden, one.owner is None))


@lru_cache(maxsize=64)
def _share_labels(names: tuple[tuple[str, bool], ...]) -> tuple[str, ...]:
    """Give each name its best free label. It is cached, since the board and its map both ask."""
    taken: dict[str, str] = {}
    for name, is_players in names:
        label = next(label for label in _suggest(name, is_players) if label.upper() not in taken)
        taken[label.upper()] = label
    return tuple(taken.values())


def _suggest(name: str, is_players: bool) -> Iterator[str]:
    """Labels for a name, best first: "Wolf 2" is W2, and "Frost Giant" is F, FG, Fr, Fo and so on.

    A player's has two letters from the start, so that it does not depend on who else has that initial.
    """
    plain = anyascii(name)
    words = re.findall("[A-Za-z]+", plain)
    initial = words[0][0].upper() if words else ""
    if number := re.search(r"(?<!\d)\d\d?$", plain):
        yield initial + number[0]
    if words:
        by_words = [initial + word[0].upper() for word in words[1:]]
        by_letters = [initial + letter.lower() for letter in words[0][1:]]
        yield from [*by_letters, *by_words, initial] if is_players else [initial, *by_words, *by_letters]
        yield from (f"{initial}{number}" for number in range(2, 10 ** (LONGEST_LABEL - 1)))
    yield from map(str, count(1))
