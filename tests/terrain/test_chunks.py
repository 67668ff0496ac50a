from hashlib import sha256
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from bot.rules.model.cells import chunks_under
from bot.rules.model.grid import Area, Square
from bot.rules.model.terrain import Terrain
from bot.terrain import atlas_for, make_lake
from bot.terrain.berg.outline import Outline
from bot.terrain.lake import draw_lake
from bot.terrain.noise import axes
from tests.terrain.survey import FIVE_MILES, read, start_berg, view_berg


def start_lake(seed, side, river=False):
    return make_lake(seed, columns=side, rows=side, river=river, thickness=None)


STARTS = [(start_lake, 140), (start_lake, 1_056), (start_berg, 600), (start_berg, FIVE_MILES)]


@pytest.mark.parametrize(("start", "size"), [(start_lake, 140), (start_berg, 600)])
def test_a_small_map_is_whole_from_the_start(start, size):
    site, atlas = start(1, size)
    assert sorted(atlas.chunks) == chunks_under(site.bounds)


@pytest.mark.parametrize(("start", "size"), STARTS)
def test_a_reloaded_game_makes_the_same_chunks_in_any_order(start, size):
    site, atlas = start(-7, size)
    keys = chunks_under(Area.at(site.landing).grown(60).clipped(site.bounds))
    first = {key: atlas.chunk(key).tobytes() for key in keys}
    reloaded = atlas_for(site, -7, {keys[1]: atlas.chunks[keys[1]]})
    assert {key: reloaded.chunk(key).tobytes() for key in reversed(keys)} == first


def test_a_stored_chunk_is_never_made_again():
    site, _ = start_lake(1, 60)
    other = start_lake(2, 60)[1]
    atlas = atlas_for(site, 1, {0: other.chunks[0]})
    atlas.chunk(1)
    assert atlas.chunks[0] == other.chunks[0] != start_lake(1, 60)[1].chunks[0]


@pytest.mark.parametrize("river", [False, True])
def test_a_lake_in_chunks_is_the_lake_drawn_whole(river):
    lake, atlas = start_lake(4, 200, river)
    assert (read(lake, atlas) == draw_lake(4, lake, lake.bounds)).all()


@pytest.mark.parametrize(
    ("seed", "across", "bounds", "fingerprint"),
    [
        (1, 1000, (216, 203), "8a7e8ef648e9"),
        (2, 5000, (1016, 999), "312da67f200e"),
    ],
)
def test_a_seed_keeps_the_outline_that_stored_games_have(seed, across, bounds, fingerprint):
    """Recorded from version 1.0. A stored game gets its missing chunks from today's generator."""
    berg, atlas = start_berg(seed, across)
    coast = read(berg, atlas, Area(0, berg.rows // 2, 200, berg.rows // 2 + 60))["terrain"] != Terrain.WATER
    assert (berg.columns, berg.rows) == bounds
    assert sha256(coast.tobytes()).hexdigest()[:12] == fingerprint


@pytest.mark.parametrize("across", [700, 2_500, FIVE_MILES])
def test_ground_that_is_taken_for_inland_is_so_far_from_the_sea(across):
    outline, rng = Outline(across, across), Random(across)
    areas = [Area.at(Square(*map(rng.randrange, outline.bounds[2:])), 8) for _ in range(400)]
    inland = [outline.measure_inland(*axes(area)).min() for area in areas if outline.is_inland(area, 10)]
    assert len(inland) > 20 and min(inland) >= 10


def test_any_stored_summit_gets_the_bergs_height():
    berg, _ = start_berg(3, 1_000, 250)
    stored = replace(berg, summit=Square(berg.columns // 3, berg.rows // 3))
    assert read(stored, atlas_for(stored, 3, {}), Area.at(stored.summit))["elevation"] == 250


@pytest.mark.thorough
def test_chunk_borders_do_not_show_on_a_berg():
    at_borders, elsewhere = [], []
    for seed in range(1, 10, 2):
        berg, cells = view_berg(seed, FIVE_MILES)
        for view, middle in ((cells.T, berg.summit.x), (cells, berg.summit.y)):
            before, after = view[:-1], view[1:]
            carried_on = before["feature"] == after["feature"]
            measures = np.array(
                [
                    before["terrain"] != after["terrain"],
                    carried_on & (before["terrain"] == Terrain.CLIFF),
                    carried_on & (before["terrain"] == Terrain.CREVASSE),
                    abs(before["elevation"].astype(int) - after["elevation"]) / berg.height,
                ]
            ).mean(axis=2)
            on_border = np.arange(middle - 99, middle + 100) % 32 == 0
            at_borders.append(measures[:, on_border].mean(axis=1))
            elsewhere.append(measures[:, ~on_border].mean(axis=1))
    assert np.mean(at_borders, axis=0) == pytest.approx(np.mean(elsewhere, axis=0), rel=0.25)


@pytest.mark.parametrize(
    ("start", "size", "fingerprint"), [(start_lake, 30, "d61c341d4643"), (start_berg, 300, "ffc8c8cc29ae")]
)
def test_a_seed_gives_the_same_map_on_every_machine_and_library_version(start, size, fingerprint):
    """Recorded from the generators: a deliberate change to one of them needs a new fingerprint."""
    assert sha256(read(*start(1, size)).tobytes()).hexdigest()[:12] == fingerprint
