"""A caravan crosses half a mile of lake behind its scout."""

from benchmarks.report import print_table
from benchmarks.rig import start_floe
from benchmarks.worst_cases import Table

NOTE = """Five characters, four horses and two wagons; the scout has Survival +10. After set-up the GM types
`/move to:far shore creature:party pace:scout`, then `/gm tick rounds:200` until everyone has arrived. Each
row is the worst of five fresh seeds. Targets: 6 commands; 2 s for each."""
LAKES = {"As it comes": {}, "5 to 20 in": {"thickness": "5-20 in"}}
SEEDS = 5
MOST_COMMANDS = 6


async def run(report, folder, standin):
    await start_floe(standin, folder / "floe.db")
    rows = []
    for name, lake in LAKES.items():
        crossings = [await cross(Table(standin), **lake) for _ in range(SEEDS)]
        commands, slowest = max(map(len, crossings)), max(map(max, crossings))
        counted = report.mark(commands, met=commands <= MOST_COMMANDS)
        rows.append([name, counted, report.mark(f"{slowest:.2f}", met=slowest <= 2)])
    print_table("The caravan", NOTE, ["Ice", "GM commands", "Slowest reply, s"], rows)


async def cross(table, **lake):
    """The seconds that each command took. One too many means that the caravan did not get there."""
    await table.run("thinice start", width=2_640, length=2_640, **lake)
    await table.run("gm add", name="Traveller", count=4)
    await table.run("gm add", name="Guide", numbers="Survival +10")
    for team, wagon in ("Horse 1, Horse 2", "Wagon"), ("Horse 3, Horse 4", "Wagon 2"):
        await table.run("gm add", name="Horse", count=2, at=await table.add("Wagon"))
        await table.run("act", action="hitch", creature=team, target=wagon)
    replies = [await table.run("move", to="far shore", creature="party", pace="scout")]
    while "arrived" not in table.channel.messages[-1].text and len(replies) <= MOST_COMMANDS:
        replies.append(await table.run("gm tick", rounds=200))
        await table.channel.standin.settle(0.2)
    return [reply.seconds for reply in replies]
