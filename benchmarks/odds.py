"""The best route across the largest maps."""

from statistics import median

from benchmarks.report import print_table
from benchmarks.rig import start_floe
from benchmarks.worst_cases import Table, Watcher
from bot.rules.model.grid import Square

MILE, SEEDS = 5_280, 9
NOTE = f"""`/gm odds` from the landing, on {SEEDS} fresh seeds, with none of the way made yet. Target: 1 s."""
WATCH_NOTE = "The slowest reply to another table meanwhile, and the memory added. Targets: 50 ms; 100 MB."
LAKE = "thinice start", {"width": MILE, "length": MILE}, "far shore"
BERG = "iceberg start", {"across": 5 * MILE}, "summit"
BERG_ASIDE = *BERG[:2], Square(MILE // 2, MILE // 4).name  # About as far, where no trail leads.
BERG_BEYOND = *BERG[:2], Square(4 * MILE // 5, 2 * MILE // 5).name  # Four miles east.
ROPED = "Scout, Traveller 1"
CASES = {
    "A mile of lake, a walker": (LAKE, "Scout"),
    "A mile of lake, a horse and wagon": (LAKE, "Horse"),
    "A mile of lake, a party of seven": (LAKE, "party"),
    "A mile of lake, two on a rope": (LAKE, ROPED),
    "A five-mile berg, to the summit": (BERG, "Scout"),
    "A five-mile berg, a party of five to the summit": (BERG, "party"),
    "A five-mile berg, off its trail": (BERG_ASIDE, "Scout"),
    "A five-mile berg, to its far side": (BERG_BEYOND, "Scout"),
    "A five-mile berg, a party of five to its far side": (BERG_BEYOND, "party"),
}


async def run(report, folder, standin):
    watcher, rows = Watcher(report, standin, await start_floe(standin, folder / "floe.db")), []
    for name, ((command, options, goal), who) in CASES.items():
        tables = [
            await gather(Table(standin), command, options, is_roped=who == ROPED) for _ in range(SEEDS + 1)
        ]
        await watcher.run(tables.pop(), name, "gm odds", creature=who, to=goal)
        times = [(await table.run("gm odds", creature=who, to=goal)).seconds for table in tables]
        rows.append([name, *(report.mark(f"{one:.2f}", met=one <= 1) for one in (median(times), max(times)))])
    print_table("Far odds", NOTE, ["Case", "Median, s", "Slowest, s"], rows)
    print_table("Far odds, from another table", WATCH_NOTE, Watcher.HEAD, watcher.rows)


async def gather(table, command, options, *, is_roped):
    await table.run(command, **options)
    landing = await table.add("Scout", climb=8)
    await table.run("gm add", name="Traveller", count=4)
    if is_roped:
        await table.run("gm edit", creature="Traveller 1", at=landing)
        await table.run("act", action="tie", creature="Scout", target="Traveller 1")
    if command == "thinice start":
        await table.run("gm add", name="Horse", at=await table.add("Wagon"))
        await table.run("act", action="hitch", creature="Horse", target="Wagon")
    return table
