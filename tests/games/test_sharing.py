"""One table's heavy work must leave the event loop, and the memory, to the others."""

import threading
import weakref

from bot.rules.model.grid import Square
from bot.rules.model.sheet import Trait
from bot.rules.world import terrain_map
from bot.views.wording import hazards
from tests.rules.scenes import sheet

CROWD = 30


async def test_a_long_wait_is_put_into_words_off_the_event_loop(club, monkeypatch):
    await club.run(club.gm, "thinice start", thickness="2 ft", width=100, length=100, seed=1)
    await club.run(club.gm, "gm add", name="Guard", count=CROWD, hp=9_999)
    threads, tell = [], hazards.tell

    def note_thread(event):
        threads.append(threading.current_thread())
        return tell(event)

    monkeypatch.setattr(hazards, "tell", note_thread)
    await club.run(club.gm, "gm wait", time="5 hours", temperature=-10)
    assert len(threads) > 10 * CROWD and threads.count(threading.current_thread()) <= CROWD


def test_what_an_action_read_is_freed_as_soon_as_it_is_done(monkeypatch):
    """Held in a cycle, it would pile up until a collection that stops every table."""
    game, charts, begin = sheet(8), weakref.WeakSet(), terrain_map.Chart.__init__
    game.add("Ada", "A1")
    game.add("Sled", "C3", Trait.OBJECT)

    def note_chart(chart, *arguments):
        charts.add(chart)
        begin(chart, *arguments)

    monkeypatch.setattr(terrain_map.Chart, "__init__", note_chart)
    kept = game.seen.chart
    game.move("Ada+Sled", Square(9, 9))
    game.tick()
    assert set(charts) == {kept}
