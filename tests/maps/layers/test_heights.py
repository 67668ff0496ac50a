import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from bot.maps import draw_map, frame, palette
from bot.maps.drawing.canvas import fill
from bot.maps.drawing.lettering import measure, write
from bot.rules.model.grid import Area, Square
from bot.rules.model.sites import Piece
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import players_sight
from tests.maps.pixels import Plan
from tests.maps.scenes import berg, creature, flat_berg, paint

CLIFF, WALL = (palette.CLIFF_LABEL, palette.WHITE), (palette.WALL, palette.INK)
CREVASSE = (palette.INK, palette.WHITE)


def plan_of(scene, focus=(22, 22)):
    sight, focus = players_sight(*scene), Square(*focus)
    return Plan(draw_map(sight, focus), frame(sight, focus))


def find_label(plan, text, colours):
    """The squares on which the text is printed, at a size that is 12 px on a phone."""
    printed = fill(measure(text, 32), 26, colours[0])
    write(printed, text, 32, colours[1], (printed.shape[1] // 2, 13))
    windows = sliding_window_view(plan.pixels, printed.shape)
    places = np.argwhere(windows[:, :, 13, 0] == printed[13, 0])
    for y, x in np.argwhere(printed == colours[1])[::5]:
        places = places[windows[*places.T, y, x] == colours[1]]
    middles = [at + np.array(printed.shape) // 2 for at in places if (windows[*at] == printed).all()]
    return [Square(*(middle[::-1] // plan.side + plan.area.corner).tolist()) for middle in middles]


def test_a_cliff_is_labelled_on_its_top_with_the_real_step_and_drawn_at_its_foot():
    scene = flat_berg()
    paint(*scene, (15, 17, 16, 18), terrain=Terrain.CLIFF, elevation=60, drop=75)
    plan = plan_of(scene)
    assert find_label(plan, "40", CLIFF) == [(15, 17)]
    assert find_label(plan, "75", CLIFF) == []
    assert palette.CLIFF_FACE in plan.under(15, 18) and palette.CLIFF_FACE not in plan.under(15, 19)


def test_a_wall_is_labelled_and_drawn_on_its_border():
    scene = flat_berg()
    paint(*scene, (8, 8, 20, 36), elevation=70)
    paint(*scene, (19, 20, 20, 23), wall_east=50)
    plan = plan_of(scene)
    assert find_label(plan, "50", WALL) == [(19, 21)]
    assert palette.WALL in plan.under(20, 20) and palette.WALL not in plan.under(20, 25)
    assert {x for x, _ in find_label(plan, "50", CLIFF)} == {19}  # The rest of the step is a cliff.


def test_a_crevasse_is_labelled_with_its_width_and_its_depth_to_the_water():
    scene = flat_berg()
    paint(*scene, (25, 14, 27, 28), terrain=Terrain.CREVASSE, drop=50, width=12, feature=7)
    plan = plan_of(scene)
    ((x, y),) = find_label(plan, "12 wide", CREVASSE)
    assert x in (25, 26) and 14 <= y < 28
    assert [x for x, _ in find_label(plan, "20 deep", CREVASSE)] == [x]


def test_a_label_makes_way_for_a_token():
    scene = flat_berg()
    paint(*scene, (15, 15, 16, 22), terrain=Terrain.CLIFF, elevation=60)
    square = find_label(plan_of(scene), "40", CLIFF)[0]
    scene[0].creatures = [creature(1, "Ada", square, owner=1)]
    moved = find_label(plan_of(scene), "40", CLIFF)
    assert square not in moved and {x for x, _ in moved} == {15}


def test_the_edge_that_a_break_up_leaves_is_a_cliff():
    encounter, atlas = berg(1, 3_000, 250)
    encounter.piece = Piece(encounter.site.summit, 100)
    plan, chart = plan_of((encounter, atlas), encounter.site.summit), players_sight(encounter, atlas).chart
    x, y = encounter.site.summit
    sea = next(x for x in range(x, x + 12) if chart.cell(Square(x, y)).terrain == Terrain.WATER)
    assert palette.CLIFF_FACE in plan.under(sea, y)


@pytest.mark.parametrize("seed", range(4))
def test_every_label_on_a_rolled_berg_is_true_of_its_square(seed):
    scene = berg(seed, 600, 75)
    plan, chart = plan_of(scene, (45, 60)), players_sight(*scene).chart
    labels = [
        (feet, at)
        for feet in range(10, 71, 10)
        for kind in (CLIFF, WALL)
        for at in find_label(plan, str(feet), kind)
    ]
    assert labels
    for feet, at in labels:
        around = chart.window(Area.at(at).grown(1))["elevation"].astype(int)
        assert feet in abs(around[1, 1] - around.ravel()[1::2])  # At the frame, only the foot may be in view.
