"""Time the real process over the loopback stand-in, and mark each missed target."""

import argparse
import asyncio
import os
import platform
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import busy_channel, caravan, growth, imports, maps, odds, replies, rush, timers, worst_cases
from benchmarks.report import Report
from tests.standin.server import StandIn

SECTIONS = {
    one.__name__.rpartition(".")[2]: one
    for one in (replies, imports, maps, timers, rush, busy_channel, growth, odds, caravan, worst_cases)
}


async def run(sections):
    report, began = Report(), time.perf_counter()
    print(f"# Floe on Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores")
    print(f"\nLoad average {os.getloadavg()[0]:.1f}. On a busy machine the ratios scatter.")
    for section in sections:
        with TemporaryDirectory() as folder:
            async with StandIn(checked=False) as standin:
                await section.run(report, Path(folder), standin)
    print(f"\n{report.misses} of {report.targets} targets missed, in {time.perf_counter() - began:.0f} s.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("section", nargs="?", choices=SECTIONS, help="run only this one")
    chosen = parser.parse_args().section
    asyncio.run(run([SECTIONS[chosen]] if chosen else SECTIONS.values()))
