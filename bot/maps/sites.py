"""How the maps treat each kind of site. Nothing else here asks which kind a site is."""

from typing import NamedTuple

from bot.rules.model.grid import Direction
from bot.rules.model.sites import Berg
from bot.rules.world.visibility import Sight


class Style(NamedTuple):
    name: str
    berg: Berg | None = None  # For a site that has heights, and sea round it.
    flow: Direction | None = None  # Of a river.
    art: bytes = b""


def style_of(sight: Sight) -> Style:
    site = sight.encounter.site
    if isinstance(site, Berg):
        return Style(f"a {site.kind} iceberg", site)
    if site.river:
        return Style(f"a frozen river flowing {site.flow}", flow=site.flow, art=site.art)
    return Style("a sheet of ice" if site.sheet else "a frozen lake", art=site.art)
