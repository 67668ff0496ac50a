"""The short labels that tie a token to a name on the board."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from operator import attrgetter

from bot.rules.model.creature import Creature

LONGEST_LABEL = 3


def token_labels(creatures: Iterable[Creature]) -> dict[int, str]:
    """Distinct ASCII labels by id. The hidden choose last, so that no label betrays one of them."""
    ordered = sorted(creatures, key=attrgetter("hidden", "id"))
    labels = _share_labels(tuple(creature.name for creature in ordered))
    return {creature.id: label for creature, label in zip(ordered, labels, strict=True)}


@lru_cache(maxsize=64)
def _share_labels(names: tuple[str, ...]) -> tuple[str, ...]:
    """Kept, since the board and its map both ask, and the names seldom change."""
    taken: dict[str, str] = {}
    for name in names:
        label = next(label for label in _suggest(name) if label.upper() not in taken)
        taken[label.upper()] = label
    return tuple(taken.values())


def _suggest(name: str) -> Iterator[str]:
    """Labels for a name, best first: "Wolf 2" is W2, and "Frost Giant" is F, FG, Fr, F2, F3 and so on."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = re.findall("[A-Za-z]+", plain)
    initial = words[0][0].upper() if words else ""
    if number := re.search(r"(?<!\d)\d\d?$", plain):
        yield initial + number[0]
    if words:
        yield initial
        yield from (initial + word[0].upper() for word in words[1:])
        yield initial + words[0][1:2].lower()
        yield from (f"{initial}{number}" for number in range(2, 10 ** (LONGEST_LABEL - 1)))
    yield from map(str, count(1))
