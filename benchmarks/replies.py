"""Every command, button, menu, form and autocomplete, against the floors."""

from statistics import median
from typing import get_args

from benchmarks.cases import ROUTE, SCENES, START, list_commands, play_game
from benchmarks.floor import FLAT_PNG
from benchmarks.report import format_ms, print_table
from benchmarks.rig import find_medians, open_rig
from benchmarks.sitting import Ledger, Sitting
from bot.views.button_ids import Control

GAMES = 11
NOTE = f"""Median ms from interaction sent to reply received, over {GAMES} games with fresh seeds, and the
ratio to the floor, which is timed after each reply. The floor is a bare discord.py command: one durable
aiosqlite write and one embed. For a reply with a picture (▣) it also draws and attaches {FLAT_PNG}.
Targets: 2×; with a picture 2.5×; starts and routes 10×; at most 2 requests. Headings count creatures."""


async def run(report, folder, standin):
    ledgers = {name: Ledger() for name in SCENES}
    async with open_rig(folder, standin) as rig:
        for _ in range(GAMES):
            for name, scene in SCENES.items():
                await play_game(Sitting(rig, ledgers[name]), scene)
    require_every_case(standin, ledgers.values())
    columns = [ledger.samples for ledger in ledgers.values()]
    rows = [describe_floor(columns, has_picture) for has_picture in (False, True)]
    rows += [describe_case(report, case, columns) for case in sorted(set().union(*columns))]
    print_table("Replies", NOTE, ["Case", *SCENES, "Requests"], rows)


def require_every_case(standin, ledgers):
    wanted = {f"/{name}" for name, _ in list_commands(standin.commands.values())}
    wanted |= {f"[{control.__name__}]" for control in get_args(Control)}
    wanted = wanted.union(*(ledger.forms for ledger in ledgers))
    used = set().union(*(ledger.used for ledger in ledgers))
    missing = wanted - used - {name.removesuffix(" form") for name in used}
    assert not missing, f"benchmarks/cases.py has no case for {sorted(missing)}"


def describe_floor(columns, has_picture):
    floors = [
        [one.floor for samples in column.values() for one in samples if one.has_picture == has_picture]
        for column in columns
    ]
    return ["*The floor*" + " ▣" * has_picture, *(format_ms(median(times)) for times in floors), 1]


def describe_case(report, case, columns):
    cells = [judge(report, case, column[case]) if case in column else "" for column in columns]
    requests = max(one.requests for column in columns for one in column.get(case, ()))
    return [case, *cells, report.mark(requests, met=requests <= 2)]


def judge(report, case, samples):
    """A move may or may not change the map. It is judged as whichever it mostly was."""
    has_picture = 2 * sum(one.has_picture for one in samples) > len(samples)
    alike = [one for one in samples if one.has_picture == has_picture]
    most = 2 if not has_picture else 10 if case.endswith((START, ROUTE)) else 2.5
    return report.compare(*find_medians(alike), most) + " ▣" * has_picture
