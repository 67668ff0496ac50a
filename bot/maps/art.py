"""The GM's own picture: scaling it down to be stored, and drawing a map over it."""

from functools import lru_cache
from io import BytesIO
from math import ceil

from PIL import ExifTags, Image, ImageOps

from bot.maps import palette
from bot.maps.board import choose_side
from bot.maps.drawing.canvas import Canvas, Point
from bot.maps.framing import WHOLE_MAP_SIDE
from bot.maps.palette import Pixels
from bot.maps.picture import to_image
from bot.rules.model.errors import RefusedError
from bot.rules.model.grid import Area
from bot.rules.model.sites import LARGEST_ART

LARGEST_PICTURE = 20 * 2**20
WIDEST_ART = 2_048
# The most that decode within 100 MB. A plain JPEG is read at a fraction of its size; a WebP is copied thrice.
MEGAPIXELS = {"JPEG": 50, "progressive JPEG": 12, "PNG": 17, "WEBP": 7}

_QUALITY = 82
_STRIP = 16  # Rows of the result that are made at once, so that the original is never copied whole.
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError)
_TOO_LARGE = (
    f"That picture has too many pixels{{}}. Scale it down to {WIDEST_ART:,} a side, which is all I keep."
)


def read_picture(data: bytes) -> Image.Image:
    """Decode a picture: upright, at most WIDEST_ART a side, and with none of the file's metadata."""
    try:
        image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        _require_few_pixels(image)
        factor = ceil(max(image.size) / WIDEST_ART)
        image.draft("RGB", (ceil(image.width / factor), ceil(image.height / factor)))
        art = _shrink(image)
        art.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
        image.close()
        ImageOps.exif_transpose(art, in_place=True)
    except Image.DecompressionBombError:
        raise RefusedError(_TOO_LARGE.format("")) from None
    except _UNREADABLE:
        raise RefusedError("I could not read that picture. Attach a whole PNG, JPEG or WebP file.") from None
    return art


def pack_art(picture: Image.Image, bounds: Area) -> bytes:
    """A JPEG to store. For a map that is shown whole it has the size at which it is shown, to save time."""
    if bounds.longer_side <= WHOLE_MAP_SIDE:
        side = choose_side(bounds)
        picture = picture.resize((bounds.columns * side, bounds.rows * side))
    art = _encode(picture)
    return art if len(art) <= LARGEST_ART else pack_art(picture.reduce(2), bounds)


def is_art(art: bytes) -> bool:
    """Whether `pack_art` could have made these bytes."""
    try:
        image = Image.open(BytesIO(art), formats=("JPEG",))
        return max(image.size) <= WIDEST_ART and image.mode == "RGB" and image.load() is not None
    except (*_UNREADABLE, Image.DecompressionBombError):
        return False


def encode_over_art(page: Pixels, corner: Point, board: Canvas, art: bytes, bounds: Area) -> bytes:
    """The page, with the art showing through its board. It is a JPEG, since art is slow to pack as a PNG."""
    image = to_image(page).convert("RGB")
    showing = Image.fromarray(board.pixels).point(palette.TRANSPARENCY.tobytes().ljust(256, b"\0"))
    image.paste(_cut_out(art, bounds, board.area, board.side), corner, showing)
    return _encode(image)


@lru_cache(maxsize=4)
def _cut_out(art: bytes, bounds: Area, area: Area, side: int) -> Image.Image:
    """The art is stretched over the whole map, and this is the part under an area."""
    image = Image.open(BytesIO(art))
    image.draft("RGB", (bounds.columns * side, bounds.rows * side))
    box = (
        area.left * image.width / bounds.columns,
        area.top * image.height / bounds.rows,
        area.right * image.width / bounds.columns,
        area.bottom * image.height / bounds.rows,
    )
    return image.resize((area.columns * side, area.rows * side), Image.Resampling.BILINEAR, box)


def _require_few_pixels(image: Image.Image) -> None:
    """Go by the header alone, before anything is decoded."""
    kind = image.format if image.format in MEGAPIXELS else "JPEG"  # Pillow calls some cameras' files MPO.
    kind = "progressive JPEG" if image.info.get("progressive") else kind
    if image.width * image.height > MEGAPIXELS[kind] * 10**6:
        raise RefusedError(_TOO_LARGE.format(f": the limit for a {kind} is {MEGAPIXELS[kind]} million"))


def _shrink(image: Image.Image) -> Image.Image:
    """Scale down to WIDEST_ART. Whatever is transparent becomes white, like snow."""
    factor = ceil(max(image.size) / WIDEST_ART)
    art = Image.new("RGB", (ceil(image.width / factor), ceil(image.height / factor)), "white")
    for top in range(0, art.height, _STRIP):
        strip = image.crop((0, top * factor, image.width, min((top + _STRIP) * factor, image.height)))
        if strip.mode == "I;16":
            strip = strip.point(lambda grey: grey / 256)
        strip = strip.convert("RGBA").reduce(factor)
        art.paste(strip, (0, top), strip)
    return art


def _encode(image: Image.Image) -> bytes:
    jpeg = BytesIO()
    image.save(jpeg, "JPEG", quality=_QUALITY)
    return jpeg.getvalue()
