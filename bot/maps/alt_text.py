"""Pictures in words, for those who cannot see them."""

from collections.abc import Sequence

import numpy as np

from bot.maps.creatures import creatures_on_show, describe_creature
from bot.maps.sites import style_of
from bot.maps.squares import read_fragile
from bot.rules.model.cells import Cells
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import Berg
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import Sight

LONGEST_ALT = 1_024


def describe_map(
    sight: Sight, area: Area, cells: Cells, route: Sequence[Square], blast: Sequence[Square]
) -> str:
    opening = describe_ground(sight, area, cells)
    if route:
        opening += f" A route runs from {route[0].name} to {route[-1].name}."
    if blast:
        opening += f" A blast covers {len(blast):,} of the squares in {Area.around(*blast).name}."
    creatures = [creature for creature in creatures_on_show(sight) if creature.space.overlaps(area)]
    return _fit(opening, creatures)


def describe_ground(sight: Sight, area: Area, cells: Cells) -> str:
    owner = "The GM's map" if sight.truth else "Map"
    return f"{owner} of {style_of(sight).name}, {area.name}, north up. {_describe_terrain(cells)}."


def describe_berg(berg: Berg, landing: Square | None) -> str:
    return (
        f"A {berg.kind} iceberg, {berg.across:,} ft across. From the side it stands {berg.height:,} ft above "
        f"the sea and reaches {berg.depth:,} ft below. From above, its summit is at {berg.summit.name}"
        + (f" and the landing at {landing.name}." if landing else ".")
    )


def _describe_terrain(cells: Cells) -> str:
    squares = np.bincount(cells["terrain"].ravel(), minlength=len(Terrain))
    counts = {terrain.row.label: int(squares[terrain]) for terrain in Terrain}
    counts |= {
        "of them fragile": int(read_fragile(cells).sum()),
        "of them hidden crevasse": int(np.count_nonzero(cells["crust"])),
    }
    return "Squares: " + ", ".join(f"{count} {name}" for name, count in counts.items() if count)


def _fit(text: str, creatures: list[Creature]) -> str:
    """Add a sentence for each creature while there is room, and count the rest."""
    for told, creature in enumerate(creatures):
        sentence = f"{describe_creature(creature)}."
        # Discord counts UTF-16 units, of which an emoji takes two.
        if len(f"{text} {sentence} And 200 more.".encode("utf-16-le")) // 2 > LONGEST_ALT:
            return f"{text} And {len(creatures) - told} more."
        text += f" {sentence}"
    return text
