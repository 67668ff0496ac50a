"""A thousand rounds falling due at once, while another table plays on."""

import asyncio
import time
from bisect import bisect_left
from itertools import cycle
from statistics import quantiles

from benchmarks.report import format_ms, print_table
from benchmarks.rig import require_accepted, start_floe
from benchmarks.seeding import add_channels, open_lake, open_table, store_games
from bot.settings import Settings
from bot.store.records import Timer

ROUNDS = 1_000
DISCORD_LIMIT = 50
HEAD_START_SECONDS = 8
PLAY = [
    ("move", {"to": "n 5"}),
    ("status", {}),
    ("map", {}),
    ("gm undo", {}),
    ("act", {"action": "prone"}),
    ("gm undo", {}),
]
NOTE = f"""Each on its own lake with four creatures, read from the database and posted with its map.
Targets: unlimited, 100 a second; paced by the default settings, under {DISCORD_LIMIT} requests in any
second and none refused; 2 requests a round; meanwhile 99% of another table's replies under 100 ms."""


async def run(report, folder, standin):
    lakes, rows = [open_lake(4) for _ in range(ROUNDS)], []
    for limit in (None, DISCORD_LIMIT):
        standin.faults.global_limit = limit
        seconds, requests, replies = await endure_rush(standin, folder / f"{limit}.db", lakes)
        rate, busiest = ROUNDS / seconds, count_busiest_second(requests)
        is_paced = busiest < DISCORD_LIMIT and all(request.status != 429 for request in requests)
        slowest = quantiles(replies, n=100, method="inclusive")[-1]
        pace = (
            ["Paced", f"{rate:.0f}", report.mark(busiest, met=is_paced)]
            if limit
            else ["Unlimited", report.mark(f"{rate:.0f}", met=rate >= 100), busiest]
        )
        each = report.mark(f"{len(requests) / ROUNDS:.2f}", met=len(requests) <= 2 * ROUNDS)
        rows.append([*pace, each, report.mark(format_ms(slowest), met=slowest < 0.1), len(replies)])
    head = ["Discord", "Rounds a second", "Busiest second", "Requests a round", "99th, ms", "Replies"]
    print_table(f"{ROUNDS:,} rounds due at once", NOTE, head, rows)


async def endure_rush(standin, database, lakes):
    """The seconds from the deadline to the last post, the requests for them, and the other table's times."""
    channels, gm = add_channels(standin, ROUNDS), standin.add_user("GM")
    elsewhere, deadline = standin.add_guild().channels[0], time.time() + HEAD_START_SECONDS
    async with open_table(database) as table:
        await store_games(table, channels, lakes, gm, Timer(3600, deadline))
        await store_games(table, [elsewhere], [open_lake(4, gm.id)], gm)
    settings = {} if standin.faults.global_limit else {"FLOE_POSTS_PER_SECOND": "1000000"}
    bot = await start_floe(standin, database, FLOE_EDITS_PER_MINUTE=Settings.edits_per_minute, **settings)
    assert time.time() < deadline, "The bot took too long to start."
    await asyncio.sleep(deadline - time.time())
    began, earlier = time.perf_counter(), len(standin.requests)
    replies = await play_until_posted(gm, elsewhere, channels)
    await bot.stop()
    assert all(channel.messages[0].files for channel in channels), "A round was posted without its map."
    requests = [one for one in standin.requests[earlier:] if not one.path.startswith("/interactions/")]
    return requests[-1].at - began, requests, replies


async def play_until_posted(user, channel, awaited):
    times, moves = [], cycle(PLAY)
    async with asyncio.timeout(90):
        while not all(one.messages_by_id for one in reversed(awaited)):
            command, options = next(moves)
            times.append(require_accepted(await user.slash(channel, command, **options)).seconds)
            await asyncio.sleep(0.04)
    return times


def count_busiest_second(requests):
    times = [request.at for request in requests]
    return max(bisect_left(times, at + 1) - index for index, at in enumerate(times))
