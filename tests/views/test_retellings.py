"""Creaks, groans, breaks, plunges and falls are told in several ways."""

import pytest
from msgspec.structs import replace

from bot.rules.hazards import events as on
from bot.rules.model.events import Who
from bot.rules.model.grid import Square
from bot.rules.model.position import Depth
from bot.rules.world.visibility import public_events
from bot.views.wording.events import tell
from tests.rules.scenes import SURE, sheet

LIA, PIP, AT = Who(1, "Lia"), Who(2, "Pip"), Square(2, 6)


@pytest.mark.parametrize(
    ("event", "fact"),
    [
        (on.Creaked(LIA, LIA, AT), "**Lia** hears the ice creak and crack underfoot at C7"),
        (on.Creaked(PIP, LIA, AT), "creaks and cracks under **Lia** at C7"),
        (on.Groaned(LIA, AT), "**Lia** at C7, the ice groans but holds"),
        (on.Broke(LIA, AT), "gives way under **Lia** at C7"),
        (on.Plunged(LIA, AT, Depth.SURFACE), "**Lia** plunges into the freezing water"),
        (on.Plunged(LIA, AT, Depth.TRAPPED), "**Lia** plunges in and is trapped under the ice at C7"),
        (on.Fell(LIA, AT, 30), "**Lia** falls 30 ft to C7"),
    ],
)
def test_every_telling_keeps_the_facts_and_the_calm_ones_never_come_back(event, fact):
    tellings = [tell(replace(event, repeats=repeats)) for repeats in range(12)]
    assert all(fact in telling for telling in tellings)
    assert len(set(tellings[:5])) == 5
    assert set(tellings[5:]) == set(tellings[2:5])


def test_a_hidden_creature_changes_no_public_telling():
    empty, haunted = sheet(3), sheet(3)
    haunted.add("Lurker", "Z26", hidden=True, owner=None, perception=SURE, stealth=100)
    assert haunted.log.of("creaked")
    for game in empty, haunted:
        game.add("Ada", "A1", perception=SURE)
        game.move("Ada", "B1")
    told = [[tell(one) for one in public_events(game.log.of("creaked"))] for game in (empty, haunted)]
    assert told[0] == told[1] and len(set(told[0])) == 2
    assert empty.seen.encounter.told == haunted.seen.encounter.told
