import numpy as np
import pytest
from msgspec.structs import replace
from PIL import ExifTags, Image

from bot.maps import draw_map
from bot.maps.art import pack_art, read_picture
from bot.rules.model.errors import RefusedError
from bot.rules.model.grid import Area, Square
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import players_sight
from bot.store.parts import changes
from bot.table.import_checks import require_sound, require_sound_terrain
from bot.table.new_games import open_lake
from tests.maps.scenes import STREAM, creature, decode, drawn, paint, saved

SHEET = (300, 300)


def prepare_art(data):
    return pack_art(read_picture(data), Area(0, 0, 100, 100))


def over(image, width=None, length=None):
    return open_lake(1, SHEET, width, length, river=False, picture=saved(image))[:2]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_art_is_turned_upright_scaled_down_and_stripped(kind):
    image, exif = Image.new("RGB", (4_200, 300), "blue"), Image.Exif()
    image.paste("red", (0, 0, 2_100, 300))
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Someone"})  # Turn it clockwise.
    art = prepare_art(saved(image, kind, exif=exif))
    pixels = decode(art)
    assert pixels.shape[0] == 14 * pixels.shape[1] <= 2_048
    assert pixels[[10, -10], 10].argmax(axis=1).tolist() == [0, 2]
    assert b"Someone" not in art


@pytest.mark.parametrize(
    ("mode", "colour", "grey"),
    [("RGBA", 0, 255), ("LA", (90, 255), 90), ("P", 0, 0), ("1", 1, 255), ("I;16", 25_600, 100)],
)
def test_every_kind_of_png_keeps_its_shade(mode, colour, grey):
    assert decode(prepare_art(saved(Image.new(mode, (8, 8), colour)))).mean() == pytest.approx(grey, abs=2)


def test_a_picture_that_is_too_large_or_cut_short_is_refused():
    noise = saved(Image.effect_noise((99, 99), 50))
    cases = [(saved(Image.new("1", (side, side)))[:99], "too many pixels") for side in (5_000, 14_000)]
    cases += [(data, "could not read") for data in (b"", noise[:500], saved(Image.new("P", (9, 9)), "GIF"))]
    for data, cause in cases:
        with pytest.raises(RefusedError, match=cause):
            prepare_art(data)


def test_the_map_takes_the_proportions_of_the_art():
    art = Image.new("RGB", (60, 40))
    sizes = [over(art, *feet)[0].site.bounds[2:] for feet in ((), (300,), (None, 50), (50, 50))]
    assert sizes == [(30, 20), (60, 40), (15, 10), (10, 10)]


def test_a_window_shows_its_own_part_of_the_art():
    image = Image.new("RGB", (400, 400), "red")
    image.paste("blue", (200, 0, 400, 200))
    sight = players_sight(*over(image, 500))
    views = [decode(draw_map(sight, Square(*at)).data)[300:600, 300:600] for at in ((80, 20), (20, 80))]
    assert [view.mean(axis=(0, 1)).argmax() for view in views] == [2, 0]


@pytest.mark.parametrize("backdrop", ["black", "white", "#35648c", "#123f68"])
def test_the_grid_holes_cracks_and_tokens_show_on_any_art(backdrop):
    def look(token=False, **fields):
        encounter, atlas = over(Image.new("RGB", (64, 64), backdrop), 25)
        paint(encounter, atlas, (2, 2, 3, 3), **fields)
        encounter.creatures = [creature(1, "Ada", (2, 2), owner=1)] * token
        return decode(draw_map(players_sight(encounter, atlas)).data)[70:340, 200:470].mean(axis=2)

    bare = look()
    assert np.ptp(bare) > 80
    for changed in (look(terrain=Terrain.WATER), look(fragile=1), look(token=True)):
        assert (abs(changed - bare) > 60).sum() > 400


def test_even_pure_noise_is_stored_within_the_limit():
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 2, (2_048, 2_048, 3), np.uint8) * 255)
    assert len(pack_art(noise, Area(0, 0, 100, 100))) <= 2 * 2**20


def test_art_is_not_written_again_by_an_action():
    encounter, _ = over(Image.effect_noise((300, 300), 50))
    assert changes(encounter, replace(encounter.copy(), round=2)).after.keys() == {"rest"}


def test_an_import_needs_its_art_and_its_drawn_ground_whole():
    encounter, _ = over(Image.effect_noise((300, 300), 50))
    for art in (b"junk", encounter.site.art[:2_000], saved(Image.new("L", (3_000, 8)), "JPEG")):
        with pytest.raises(ValueError, match="no such map"):
            require_sound(replace(encounter, site=replace(encounter.site, art=art)))
    with pytest.raises(ValueError, match="missing"):
        require_sound_terrain(drawn(STREAM.encode())[0], {})
