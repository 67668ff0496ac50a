"""The benchmark's game must keep up with the commands, though nothing is timed here."""

import pytest

from benchmarks.cases import SCENES, play_game
from benchmarks.replies import require_every_case
from benchmarks.rig import open_rig
from benchmarks.sitting import Ledger, Sitting
from tests.standin.server import StandIn


@pytest.mark.slow
async def test_the_benchmark_plays_every_command_and_control(tmp_path):
    ledger = Ledger()
    async with StandIn(checked=False) as standin, open_rig(tmp_path, standin) as rig:
        for name in ("Lake, 4", "Growler, 4"):
            await play_game(Sitting(rig, ledger), SCENES[name])
        require_every_case(standin, [ledger])
