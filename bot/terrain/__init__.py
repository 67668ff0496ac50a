"""Making lakes, rivers and icebergs. A map depends on its seed and its site, and on nothing else."""

from functools import partial

from bot.rules.model.sites import Lake, Site
from bot.rules.world.atlas import Atlas
from bot.terrain.berg.making import BergMaker, make_berg
from bot.terrain.chunks import open_atlas
from bot.terrain.drawn import make_drawn_lake
from bot.terrain.lake import draw_lake, make_lake

__all__ = ["atlas_for", "make_berg", "make_drawn_lake", "make_lake"]


def atlas_for(site: Site, seed: int, stored: dict[int, bytes]) -> Atlas:
    """The atlas of a reloaded game. Chunks that are not stored are made when they are first read."""
    draw = partial(draw_lake, seed, site) if isinstance(site, Lake) else BergMaker(seed, site).draw
    return open_atlas(draw, site.bounds, stored)
