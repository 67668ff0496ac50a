"""A long game against a young one, and a crowd against a party, on the same lake."""

from collections import defaultdict
from statistics import median

from benchmarks.report import format_ms, print_table
from benchmarks.rig import open_rig
from benchmarks.seeding import add_channels, open_table, populate, store_games
from bot.rules.model.actions import Act, EndRound
from bot.table.new_games import open_lake, seed_or_secret

REPEATS = 21
# Creatures, and the round.
GAMES = [(10, 10), (10, 1_000), (100, 10)]
# Each undo puts the game back in its round.
PLAY = [
    ("gm tick", {}),
    ("gm undo", {}),
    ("move", {"to": "n 5"}),
    ("gm undo", {}),
    ("map", {}),
    ("status", {}),
    ("gm odds", {}),
    ("log", {}),
]
NOTE = "Median ms, and the ratio to the first column. Targets: round 1,000, 1.2×; 100 creatures, 10×."


async def run(report, folder, standin):
    gm, channels = standin.add_user("GM"), add_channels(standin, 10)[: len(GAMES)]
    lake = open_lake(seed_or_secret(None), None, None, None, river=False)
    async with open_table(folder / "floe.db") as table:
        for channel, (creatures, last_round) in zip(channels, GAMES, strict=True):
            await store_games(table, [channel], [populate(lake, creatures, gm.id)], gm)
            await play_to_round(table, channel, gm, last_round)
    async with open_rig(folder, standin) as rig:
        times = await time_play(rig, gm, channels)
    rows = [
        [f"/{command}", format_ms(young), report.compare(old, young, 1.2), report.compare(crowded, young, 10)]
        for command, (young, old, crowded) in times.items()
    ]
    print_table("Growth", NOTE, ["Command", "Round 10, 10 creatures", "Round 1,000", "100 creatures"], rows)


async def play_to_round(table, channel, gm, last_round):
    scout = (await table.game(channel.id)).encounter.creatures[0]
    for action in [Act((scout.id,), "done"), EndRound()] * (last_round - 1):
        outcome = await table.play(await table.game(channel.id), gm.id, action)
        await table.games.mark_sent(outcome.post.key)


async def time_play(rig, user, channels):
    times = defaultdict(list)
    for command, options in PLAY * REPEATS:
        for channel in channels:
            reply = await rig.finish(user.slash(channel, command, **options))
            times[command, channel].append(reply.seconds)
    return {command: [median(times[command, channel]) for channel in channels] for command, _ in PLAY}
