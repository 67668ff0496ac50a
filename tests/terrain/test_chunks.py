from hashlib import sha256

import numpy as np
import pytest

from bot.rules.model.terrain import Terrain
from bot.rules.model.cells import chunks_under
from bot.rules.model.grid import Area
from bot.terrain import atlas_for, make_lake
from bot.terrain.lake import draw_lake
from tests.terrain.surveying import FIVE_MILES, read, start_berg, super_berg_view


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


def test_chunk_borders_do_not_show_on_a_berg():
    at_borders, elsewhere = [], []
    for seed in range(4):
        berg, cells = super_berg_view(seed, "summit", 200)
        for view, middle in ((cells.T, berg.summit.x), (cells, berg.summit.y)):
            before, after = view[:-1], view[1:]
            carried_on = before["feature"] == after["feature"]
            measures = np.array(
                [
                    before["terrain"] != after["terrain"],
                    carried_on & (before["terrain"] == Terrain.CLIFF),
                    carried_on & (before["terrain"] == Terrain.POOL),
                    abs(before["elevation"].astype(int) - after["elevation"]) / berg.height,
                ]
            ).mean(axis=2)
            on_border = np.arange(middle - 99, middle + 100) % 32 == 0
            at_borders.append(measures[:, on_border].mean(axis=1))
            elsewhere.append(measures[:, ~on_border].mean(axis=1))
    assert np.mean(at_borders, axis=0) == pytest.approx(np.mean(elsewhere, axis=0), rel=0.25)


@pytest.mark.parametrize(
    ("start", "size", "fingerprint"), [(start_lake, 30, "d61c341d4643"), (start_berg, 300, "8ad753bfdd83")]
)
def test_a_seed_gives_the_same_map_on_every_machine_and_library_version(start, size, fingerprint):
    """Recorded from the generators: a deliberate change to one of them needs a new fingerprint."""
    assert sha256(read(*start(1, size)).tobytes()).hexdigest()[:12] == fingerprint
