import numpy as np
import pytest
from msgspec.structs import replace

from bot.maps import draw_berg, draw_map, palette, text_map
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import Piece
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import players_sight
from tests.maps.pixels import middle_of
from tests.maps.scenes import berg, decode


@pytest.mark.parametrize(("across", "height"), [(15, 2000), (50, 5), (600, 250), (52_800, 5)])
@pytest.mark.thorough
def test_any_berg_has_a_portrait_and_a_map(across, height):
    sight = players_sight(*berg(across=across, height=height))
    portrait = draw_berg(sight)
    assert f"{across:,} ft across" in portrait.alt
    assert f"{9 * height:,} ft below" in portrait.alt
    assert set(palette.KEEL) & set(decode(portrait.data).ravel().tolist())
    has_overview = palette.ROUTE in decode(draw_map(sight).data)[-190:]
    assert has_overview == (across >= 600)


def test_the_portrait_of_a_big_berg_generates_no_terrain():
    encounter, atlas = berg(across=26_400)
    before = set(atlas.chunks)
    draw_berg(players_sight(encounter, atlas))
    assert set(atlas.chunks) == before


def test_the_overview_shows_the_piece_that_is_left():
    whole, atlas = berg(across=3_000)
    centre = whole.site.summit
    broken = replace(whole, piece=Piece(centre, 600))
    corners = [
        decode(draw_map(players_sight(one, atlas), centre).data)[-198:, -198:] for one in (whole, broken)
    ]
    assert (corners[0] != corners[1]).mean() > 0.2


@pytest.mark.parametrize("across", [50, 300, 600, 1_000])
@pytest.mark.parametrize("seed", [2, 10, 13])
@pytest.mark.thorough
def test_the_pins_stand_on_their_squares(seed, across):
    """The picture's own coast gives the scale, each way."""
    encounter, atlas = berg(seed, across)
    sight, site = players_sight(encounter, atlas), encounter.site
    land = np.argwhere(sight.chart.window(site.bounds)["terrain"] != Terrain.WATER)[:, ::-1]
    page = decode(draw_berg(sight).data)
    plan = page[: (page[:, 20] == palette.SKY[0]).argmax() - 14]
    ice = np.argwhere(np.isin(plan, [*palette.GRADUAL, *palette.STEEP, *palette.CLIFF]))[:, ::-1]
    side = (np.ptp(ice, axis=0) + 1) / (np.ptp(land, axis=0) + 1)
    assert side[0] == pytest.approx(side[1], rel=0.06)
    # The red part of the summit's pin is its lower half.
    for colour, square, below in ((palette.GOLD, site.landing, 0), (palette.RED, site.summit, 0.15)):
        pin = middle_of(plan == colour) - (0, below * max(side[0], 38))
        found = land.min(axis=0) + (pin - ice.min(axis=0)) / side - 0.5
        assert found == pytest.approx(square, abs=0.5 + across / 300)


def test_after_a_break_up_the_summit_is_the_same_in_every_picture_and_text():
    encounter, atlas = berg(across=3_000, height=150)
    encounter.piece = Piece(Square(encounter.site.landing.x + 30, encounter.site.landing.y), 300)
    sight = players_sight(encounter, atlas)
    cells = sight.chart.window(Area.at(encounter.piece.centre).grown(45))
    height = cells["elevation"][np.isin(cells["terrain"], [Terrain.GRADUAL, Terrain.STEEP])].max()
    alt = draw_berg(sight).alt
    square = alt.split("summit is at ")[1].rstrip(".")
    assert height < 150 and f"300 ft across. From the side it stands {height} ft" in alt
    assert f"Summit: {square}, {height} ft." in text_map(sight)
