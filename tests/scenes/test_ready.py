"""The scene files, their staging, and each way that a scene can end."""

from importlib.resources import files

import pytest
from msgspec import DecodeError

from bot.rules.model import actions as do
from bot.rules.model.actions import Condition
from bot.rules.model.events import Concluded
from bot.rules.model.grid import Area, Square
from bot.rules.model.plot import Ending
from bot.rules.model.terrain import Terrain
from bot.rules.reducer import apply
from bot.rules.world.visibility import gm_sight
from bot.scenes.scripts import read_script, ready_scripts
from bot.scenes.staging import stage
from bot.table import import_checks
from tests.scenes.balance import endings
from tests.scenes.parties import Reckless, Sensible, company

CHILD, WOLVES, BELL, SLEDGE, WRECK = SCRIPTS = list(ready_scripts().values())
CHILD_FILE = files("bot.scenes").joinpath("ready/1-child.toml").read_text("utf-8")
each_scene = pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.title)


def table(script, size=1):
    return Reckless(script, 1, company(0, size))


def edit(game, who, **changes):
    assert game.attempt(do.Edits((do.Edit(who, **changes),)))


@each_scene
@pytest.mark.thorough
def test_the_seed_decides_the_map_and_every_staging_is_sound(script):
    def ground(seed):
        encounter, atlas, _ = stage(script, seed)
        import_checks.require_sound(encounter)
        return gm_sight(encounter, atlas).chart.window(encounter.site.bounds).tobytes()

    assert ground(1) == ground(1)
    assert len({ground(seed) for seed in range(4)}) == 4


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("radius = 20", "radious = 20", "radious"),
        ("small creature", "smol", "smol"),
        ("hp = 4", "hp = 0", "hp"),
        ("late = ", "soaked = ", "lack late"),
        ('safety = "shore"', "safety = shore", "line"),
    ],
)
def test_a_faulty_file_is_refused_by_its_fault(right, wrong, fault):
    with pytest.raises(DecodeError, match=fault):
        read_script(CHILD_FILE.replace(right, wrong).encode())


def test_a_file_reads_the_same_as_windows_saves_it():
    assert read_script(CHILD_FILE.replace("\n", "\r\n").encode("utf-16")) == CHILD


def test_a_win_waits_for_the_last_adventurer_and_closes_the_game():
    game = table(CHILD, 2)
    edit(game, game.party[1], at=game.ward.at)
    edit(game, game.ward.id, at=game.encounter.site.landing)
    assert game.encounter.plot.ending is None
    edit(game, game.party[1], at=game.encounter.site.landing)
    assert (game.encounter.plot.ending, game.encounter.ended) == (Ending.WON, True)


def test_the_deadline_stops_a_fast_forward_in_its_round_and_is_told_once():
    game = table(CHILD)
    encounter, told = game.encounter, []
    for _ in range(2):  # The first stops at the warning.
        encounter, events = apply(encounter, game.atlas, do.EndRound(50))
        told += events
    assert (encounter.plot.ending, encounter.ended, encounter.round) == (Ending.LATE, False, 13)
    told += apply(encounter, game.atlas, do.EndRound())[1]
    assert [(one.round, one.won) for one in told if isinstance(one, Concluded)] == [(12, False)]


def test_waiting_runs_the_deadline_out_and_switching_it_off_does_not():
    waited, excused = table(CHILD), table(CHILD)
    assert waited.attempt(do.Wait(10))
    assert excused.attempt(do.Affect((), CHILD.deadline.name, 0)) and excused.attempt(do.EndRound(20))
    assert (waited.encounter.plot.ending, excused.encounter.plot.ending) == (Ending.LATE, None)


def test_the_wolves_wait_for_their_clock_and_then_catch_whoever_stays():
    game = table(WOLVES)
    for _ in range(WOLVES.hunt.rounds + 1):
        assert game.attempt(do.EndRound()) and not game.encounter.plot.ending
    assert game.attempt(do.EndRound()) and game.encounter.plot.ending is Ending.CAUGHT


def test_the_drowned_cannot_reach_through_ice_and_whoever_falls_in_has_a_round():
    game, at = table(BELL), Square(11, 8)
    assert game.attempt(do.Paint(Area.at(at).grown(1), Terrain.ICE, 900))
    edit(game, game.party[0], at=at)
    assert game.attempt(do.EndRound(3)) and game.attempt(do.Paint(Area.at(at), Terrain.ICE, 10))
    assert game.attempt(do.EndRound()) and game.find(game.party[0]).in_water
    assert game.encounter.plot.ending is None
    assert game.attempt(do.EndRound()) and game.encounter.plot.ending is Ending.CAUGHT


@pytest.mark.parametrize(("script", "ending"), [(SLEDGE, Ending.SOAKED), (CHILD, None)])
def test_only_salt_is_lost_by_getting_wet(script, ending):
    game = table(script)
    assert game.attempt(do.Paint(game.ward.space, Terrain.WATER))
    assert game.ward.in_water and game.encounter.plot.ending is ending


def test_the_death_of_the_ward_or_of_every_adventurer_loses():
    bereft, fallen = table(CHILD), table(CHILD, 2)
    edit(bereft, bereft.ward.id, condition=Condition.DEAD)
    edit(fallen, fallen.party[0], condition=Condition.DEAD)
    assert (bereft.encounter.plot.ending, fallen.encounter.plot.ending) == (Ending.DEAD, None)
    edit(fallen, fallen.party[1], condition=Condition.DEAD)
    assert fallen.encounter.plot.ending is Ending.FALLEN


@pytest.mark.slow
@each_scene
def test_care_wins_often_but_not_always_and_haste_less(script):
    """The bounds are wide, since 30 games are few. `tests.scenes.balance` is the real measure."""
    sensible, reckless = (endings(script, one, 1, range(30))[Ending.WON] for one in (Sensible, Reckless))
    assert 12 <= sensible <= 28 and reckless < sensible
