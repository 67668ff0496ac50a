"""Pictures and text maps. Each is made from a `Sight`, so it shows only what its reader may know."""

from bot.maps.battle_map import draw_close_up, draw_map
from bot.maps.berg.portrait import draw_berg
from bot.maps.framing import WHOLE_MAP_SIDE, WIDEST_VIEW, Extent, Focus, frame
from bot.maps.picture import Picture
from bot.maps.text import text_map
from bot.maps.tokens.labels import token_labels

__all__ = [
    "WHOLE_MAP_SIDE",
    "WIDEST_VIEW",
    "Extent",
    "Focus",
    "Picture",
    "draw_berg",
    "draw_close_up",
    "draw_map",
    "frame",
    "text_map",
    "token_labels",
]
