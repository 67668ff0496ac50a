"""Pictures in words, for those who cannot see them."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from bot.maps.framing import creatures_on_show
from bot.maps.reading import TERRAIN_NAMES, read_fragile
from bot.rules.model.cells import Cells
from bot.rules.model.creature import Creature, Health
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import DOWNSTREAM, Berg, Site
from bot.rules.world.visibility import Sight

LONGEST_ALT = 1_024


def describe_map(sight: Sight, area: Area, cells: Cells, route: Sequence[Square]) -> str:
    owner = "The GM's map" if sight.truth else "Map"
    opening = (
        f"{owner} of {_name_site(sight.encounter.site)}, {area.name}, north up. {_describe_terrain(cells)}."
    )
    if route:
        opening += f" A route runs from {route[0].name} to {route[-1].name}."
    creatures = [creature for creature in creatures_on_show(sight) if not creature.space.feet_to(area)]
    return _fit(opening, creatures)


def describe_berg(berg: Berg) -> str:
    return (
        f"A {berg.kind} iceberg, {berg.across:,} ft across. From the side it stands {berg.height:,} ft above "
        f"the sea and reaches {berg.depth:,} ft below. From above, its summit is at {berg.summit.name} and "
        f"the landing at {berg.landing.name}."
    )


def describe_creature(creature: Creature) -> str:
    states = {
        creature.size.label: True,
        "hidden": creature.hidden,
        "carried": creature.carrier is not None,
        "prone": creature.prone,
        "climbing": creature.climb is not None,
        creature.place.value: creature.in_water,
        f"{creature.astern:,} ft astern": creature.astern > 0,
        creature.health.value: creature.health is not Health.WELL,
    }
    state = ", ".join(word for word, holds in states.items() if holds)
    return f"{_strip_controls(creature.name)} at {creature.space.name} ({state})"


def _strip_controls(name: str) -> str:
    """A line break or a right-to-left override in a name would rearrange the text round it."""
    if name.isprintable():
        return name
    return "".join(letter for letter in name if unicodedata.category(letter) not in ("Cc", "Cf", "Zl", "Zp"))


def _name_site(site: Site) -> str:
    if isinstance(site, Berg):
        return f"a {site.kind} iceberg"
    if site.river:
        return f"a frozen river flowing {DOWNSTREAM}"
    return "a sheet of ice" if site.sheet else "a frozen lake"


def _describe_terrain(cells: Cells) -> str:
    squares = np.bincount(cells["terrain"].ravel(), minlength=len(TERRAIN_NAMES))
    counts = {name: int(squares[terrain]) for terrain, name in TERRAIN_NAMES.items()}
    counts |= {
        "of them fragile": int(read_fragile(cells).sum()),
        "of them hidden crevasse": int(np.count_nonzero(cells["crust"])),
    }
    return "Squares: " + ", ".join(f"{count} {name}" for name, count in counts.items() if count)


def _fit(text: str, creatures: list[Creature]) -> str:
    """Add a sentence for each while they fit, and count the rest."""
    for told, creature in enumerate(creatures):
        sentence = f"{describe_creature(creature)}."
        # Discord counts UTF-16 units, of which an emoji takes two.
        if len(f"{text} {sentence} And 200 more.".encode("utf-16-le")) // 2 > LONGEST_ALT:
            return f"{text} And {len(creatures) - told} more."
        text += f" {sentence}"
    return text
