import numpy as np
import pytest

from bot.maps import draw_map, frame, palette
from bot.maps.drawing.canvas import fill
from bot.maps.drawing.lettering import measure, write
from bot.rules.model.grid import Square, column_name
from bot.rules.world.visibility import players_sight
from tests.maps.pixels import Plan
from tests.maps.scenes import lake


@pytest.mark.parametrize("x", [12, 30, 400, 900])
def test_every_column_is_named_above_itself_in_letters_that_a_phone_can_show(x):
    sight, focus = players_sight(*lake(1, 1_000, 200)), Square(x, 100)
    plan = Plan(draw_map(sight, focus), frame(sight, focus))
    ruler = plan.above == palette.PALE
    for place in range(1, plan.area.columns - 1):
        name = column_name(plan.area.left + place)
        width = measure(name, 35)
        printed = fill(width, 44, palette.PAGE)
        write(printed, name, 35, palette.PALE, (width // 2, 22))
        ys, xs = (printed == palette.PALE).nonzero()
        left = place * plan.side + plan.side // 2 - width // 2
        assert any(ruler[ys + top, xs + left].all() for top in range(len(ruler) - ys.max())), name
        assert np.ptp(ys) * 390 / 1024 >= 8.5  # The height of a capital.
