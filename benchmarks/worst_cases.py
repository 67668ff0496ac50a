"""The heaviest legal commands, and what they do to another table. It is watched through Linux's /proc."""

import asyncio
import re
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from itertools import product
from pathlib import Path

from benchmarks.report import format_ms, print_table
from benchmarks.rig import require_accepted, start_floe
from benchmarks.timers import read_peak_megabytes
from bot.rules.model.grid import Square

NOTE = """Meanwhile another table alternates a command that only answers with one that also writes. Its
slowest reply is an upper bound on how long the event loop, or the database, was held. Targets: 50 ms; 100 MB
added to the process."""
SIZES_NOTE = """Targets: a small action writes under 100 kB; the write-ahead log ends under 16 MB; looking
adds nothing; held posts add under 20 MB to a restart; a 10-second round is at most 1 s late."""
LAKE = {"thickness": "50 ft", "width": 1_000, "length": 1_000}
WAITS = 50
HELD_POSTS = 301


class Table:
    def __init__(self, standin):
        self.channel, self.gm = standin.add_guild().channels[0], standin.add_user("GM", manage_guild=True)

    async def run(self, command, /, **options):
        return require_accepted(await self.gm.slash(self.channel, command, **options))

    async def add(self, name, **numbers):
        """The square where it was put."""
        return re.search(r" at ([A-Z]+\d+)", (await self.run("gm add", name=name, **numbers)).text)[1]

    async def crowd(self, **numbers):
        await self.run("thinice start", **LAKE)
        await self.run("gm add", name="Guard", count=150, **numbers)
        await self.run("effect", name="Thaw", lasts="30 days")  # With no clock, a fast-forward would stop.
        return self

    async def export(self):
        """Every part, once the last has come."""
        reply = await self.run("gm export")
        count = int(found[1]) if (found := re.search(r"of (\d+)", reply.text)) else 1
        await self.channel.standin.wait_for(lambda: len(reply.followups) == count - 1, 60)
        messages = (reply.message, *reply.followups)
        return [file for one in messages for file in one.files.items() if not file[0].endswith(".csv")]

    async def import_(self, parts):
        await self.run("gm import", file=parts[0], **{f"part{n}": one for n, one in enumerate(parts[1:], 2)})


class Watcher:
    HEAD = ("Case", "Seconds", "Slowest answer, ms", "Slowest write, ms", "Added MB")

    def __init__(self, report, standin, bot):
        self.report, self.bot, self.bystander, self.rows = report, bot, Table(standin), []

    @asynccontextmanager
    async def watch(self, name):
        before, began, times = reset_peak(self.bot.pid), time.perf_counter(), ([], [])
        is_over = asyncio.Event()
        probing = asyncio.create_task(self.probe(is_over, *times))
        yield
        seconds = time.perf_counter() - began
        await asyncio.sleep(0.2)
        is_over.set()
        await probing
        added = read_peak_megabytes(self.bot.pid) - before
        slowest = [self.report.mark(format_ms(max(some)), met=max(some) < 0.05) for some in times]
        self.rows.append(
            [name, f"{seconds:.1f}", *slowest, self.report.mark(f"{added:.0f}", met=added < 100)]
        )

    async def probe(self, is_over, answers, writes):
        while not is_over.is_set():
            answers.append((await self.bystander.run("thinice check", thickness="3", size="tiny")).seconds)
            writes.append((await self.bystander.run("server gm-role", role="GM")).seconds)
            await asyncio.sleep(0.01)

    async def run(self, table, about, command, /, **options):
        typed = " ".join([command, *(f"{key}:{value}" for key, value in options.items())])
        async with self.watch(f"{about}: `/{typed}`"):
            return await table.run(command, **options)

    async def transfer(self, table, about):
        async with self.watch(f"{about}: `/gm export`"):
            parts = await table.export()
        async with self.watch(f"{about}: `/gm import` of {sum(len(data) for _, data in parts) / 1e6:.1f} MB"):
            await Table(table.channel.standin).import_(parts)

    async def erase(self, table, about):
        asked = await table.run("server forget")
        async with self.watch(f"{about}: `/server forget`"):
            await table.gm.click(asked.message, custom_id=asked.message.controls[0]["custom_id"])


async def run(report, folder, standin):
    standin.patience, database = 300, folder / "floe.db"
    watcher = Watcher(report, standin, await start_floe(standin, database))
    await strain_with_a_crowd(watcher, await Table(standin).crowd(size="colossal"))
    await strain_with_a_long_log(watcher, await Table(standin).crowd(hp=9_999, numbers="cold resistance 5"))
    written = await strain_with_paint(watcher, Table(standin))
    grown = await strain_by_looking(watcher, Table(standin))
    print_table("Worst cases", NOTE, Watcher.HEAD, watcher.rows)

    log_size = Path(f"{database}-wal").stat().st_size / 1e6  # noqa: ASYNC240
    late = await time_a_round_under_load(standin)
    held = await weigh_held_posts(standin, watcher.bot, database)
    rows = [
        ["A small action after painting 396 blocks, kB", report.mark(f"{written:.0f}", met=written < 100)],
        ["The write-ahead log after all the above, MB", report.mark(f"{log_size:.1f}", met=log_size < 16)],
        ["An export after 20 text maps of a ten-mile berg, bytes added", report.mark(grown, met=not grown)],
        [f"A restart with {HELD_POSTS} posts held, MB added", report.mark(f"{held:.0f}", met=held < 20)],
        ["A timed round while five tables do their worst, s late", report.mark(f"{late:.2f}", met=late <= 1)],
    ]
    print_table("Sizes and lateness", SIZES_NOTE, ["Case", "Measured"], rows)


async def strain_with_a_crowd(watcher, table):
    for command, options in [
        ("act", {"action": "done", "creature": "party"}),
        ("gm tick", {}),
        ("move", {"to": "n 10", "creature": "party"}),
        ("gm edit", {"creature": "party", "damage": 1}),
        ("status", {"creature": "all"}),
        ("map", {}),
        ("gm odds", {}),
        ("gm tick", {"rounds": 200}),
    ]:
        await watcher.run(table, "150 Colossal", command, **options)


async def strain_with_a_long_log(watcher, table):
    about = "150 in the cold"
    await watcher.run(table, about, "gm wait", time="30 days", temperature=-150)
    for _ in range(WAITS):
        await table.run("gm undo")
        await table.run("gm wait", time="10 min", temperature=-150)
    await watcher.run(table, about, "log", secret=True)
    await watcher.transfer(table, about)
    await watcher.erase(table, about)


async def strain_with_paint(watcher, table):
    """Returns the kB that a small action then writes."""
    about = "396 blocks painted"
    await table.run("iceberg start", across=52_800, seed=1)
    await table.run("gm add", name="Scout")
    async with watcher.watch(f"{about}: eleven of `/iceberg paint`"):
        for left in range(4_032, 4_032 + 11 * 192, 192):
            area = f"{Square(left, 4_800).name}:{Square(left + 191, 4_991).name}"
            await table.run("iceberg paint", area=area, terrain="steep")
    await watcher.run(table, about, "gm undo", steps=11)
    await watcher.run(table, about, "gm redo", steps=11)
    await table.run("act", action="prone")
    before = read_bytes_written(watcher.bot.pid)
    await table.run("act", action="stand")
    written = read_bytes_written(watcher.bot.pid) - before
    await watcher.transfer(table, about)
    await watcher.erase(table, about)
    return written / 1e3


async def strain_by_looking(watcher, table):
    """Returns the bytes by which its export grew."""
    await table.run("iceberg start", across=52_800, seed=2)
    [(_, before)] = await table.export()
    async with watcher.watch("A ten-mile berg: twenty of `/map format:text`"):
        await look_around(table)
    [(_, after)] = await table.export()
    return len(after) - len(before)


async def look_around(table):
    for x, y in product(range(3_000, 8_000, 1_000), range(4_000, 8_000, 1_000)):
        await table.run("map", at=Square(x, y).name, format="text")


async def time_a_round_under_load(standin):
    timed, berg = Table(standin), Table(standin)
    crowds = [await Table(standin).crowd(size="colossal") for _ in range(4)]
    await berg.run("iceberg start", across=52_800, seed=3)
    await timed.run("thinice start")
    await timed.run("join")
    await timed.run("gm timer", every="10s")
    due = time.perf_counter() + 10
    await asyncio.sleep(8)

    async def repeat(work):
        while time.perf_counter() < due + 1:
            await work()

    works = [lambda one=one: one.run("gm tick", rounds=200) for one in crowds[1:]]
    works += [lambda: crowds[0].run("gm export"), lambda: look_around(berg)]
    load = asyncio.gather(*map(repeat, works))
    await timed.channel.wait_for("Round 2", 120)
    late = time.perf_counter() - due
    await timed.run("gm timer", every="off")
    await load
    return late


async def weigh_held_posts(standin, bot, database):
    async def weigh_restart():
        await bot.restart()
        await asyncio.sleep(3)
        return read_peak_megabytes(bot.pid)

    table = await Table(standin).crowd(hp=9_999)
    await standin.settle(0.5)
    table.channel.set_permissions(send_messages=False)
    await table.run("gm edit", creature="party", damage=1, note="Hail.")
    one_held = await weigh_restart()
    for _ in range(HELD_POSTS - 1):
        await table.run("gm edit", creature="party", damage=1, note="Hail.")
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("SELECT count(*) FROM outbox").fetchone()[0] >= HELD_POSTS
    return await weigh_restart() - one_held


def reset_peak(pid):
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    return read_peak_megabytes(pid)


def read_bytes_written(pid):
    return int(Path(f"/proc/{pid}/io").read_text().partition("wchar:")[2].split()[0])
