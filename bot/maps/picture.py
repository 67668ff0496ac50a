"""A finished picture, and its encoding as a PNG."""

from io import BytesIO
from typing import NamedTuple

from PIL import Image

from bot.maps.palette import RGB, Pixels


class Picture(NamedTuple):
    data: bytes
    alt: str
    extension: str = "png"


def to_image(pixels: Pixels) -> Image.Image:
    image = Image.fromarray(pixels)
    image.putpalette(RGB.tobytes())
    return image


def encode(pixels: Pixels, zlib_level: int = 2) -> bytes:
    """Make a PNG. Level 2 takes a quarter of the time of Pillow's default."""
    png = BytesIO()
    to_image(pixels).save(png, "PNG", compress_level=zlib_level)
    return png.getvalue()
