"""Twenty presses in the last nine seconds of a round, in a channel with a rate limit."""

import asyncio
import time

from benchmarks.report import print_table
from benchmarks.rig import require_accepted, start_floe
from bot.settings import Settings
from bot.table.round_timer import SHORTEST
from bot.views.button_ids import Stride

PRESSES, SECONDS = 20, 9
NOTE = """Four players press compass arrows through a 10-second round. The channel takes 5 messages in 5 s,
and edits count as messages. Targets: the round's end under 2 s late; at most 2 requests a press."""


async def run(report, folder, standin):
    await start_floe(standin, folder / "floe.db", FLOE_EDITS_PER_MINUTE=Settings.edits_per_minute)
    channel, gm = standin.add_guild().channels[0], standin.add_user("GM", roles=["GM"])
    await gm.slash(channel, "thinice start", thickness="24 in")
    board, pads = await channel.wait_for("Round 1"), []
    for number in range(4):
        player = standin.add_user(f"Player {number}")
        await player.slash(channel, "join")
        pad = (await player.click(board, "My turn")).message
        await player.click(pad, Stride.MOVE.capitalize())  # To steps of 5 feet.
        pads.append((player, pad))
    standin.faults.channel_limit = (5, 5)
    began = time.perf_counter()
    await gm.slash(channel, "gm timer", every=f"{SHORTEST}s")
    earlier = len(standin.requests)
    for number in range(PRESSES):
        await asyncio.sleep(began + SECONDS * (number + 1) / PRESSES - time.perf_counter())
        player, pad = pads[number % len(pads)]
        require_accepted(await player.click(pad, "⬆️" if number // len(pads) % 2 else "⬇️"))
    await channel.wait_for("Round 2", 30)
    late, requests = standin.requests[-1].at - began - SHORTEST, standin.requests[earlier:-1]
    each = len(requests) / PRESSES
    edits = sum(request.method == "PATCH" for request in requests)
    row = [report.mark(f"{late:.2f}", met=late < 2), edits, report.mark(f"{each:.2f}", met=each <= 2)]
    print_table("A busy channel", NOTE, ["Seconds late", "Edits", "Requests a press"], [row])
