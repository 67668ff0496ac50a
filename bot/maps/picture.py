"""A finished picture, and its encoding as a PNG."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image

from bot.maps.palette import RGB, Pixels


class Picture(NamedTuple):
    png: bytes
    alt: str


def encode(pixels: Pixels, zlib_level: int = 2) -> bytes:
    """Level 2 takes a quarter of the time of Pillow's default, and keeps a lake under 70 KiB."""
    image, png = Image.fromarray(pixels), BytesIO()
    image.putpalette(RGB.tobytes())
    image.save(png, "PNG", compress_level=zlib_level)
    return png.getvalue()
