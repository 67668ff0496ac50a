"""`floe practice`, as a process, in a real browser."""

import re
import signal
import time

import pytest
from playwright.async_api import expect

from tests.browser import open_page, press, send, switch_viewer
from tests.standin.process import ROOT


@pytest.mark.slow
async def test_a_newcomer_pastes_the_readme_and_plays_against_the_clock(standin, database, tmp_path):
    bot = await standin.start_bot("bot", "practice", database=database, folder=tmp_path, wait=False)
    address = await standin.wait_for(lambda: re.search(r"(http://127\.0\.0\.1:\S+)\n", bot.output), 60)
    async with open_page(address[1], "GM") as page:
        channel = page.get_by_role("log")
        await expect(page.get_by_text("This is a practice table")).to_be_in_viewport()
        readme = (ROOT / "README.md").read_text()
        await send(page, re.search(r"```\n(/[^`]+)```", readme)[1])
        await expect(page.locator("#error")).to_be_empty()
        await expect(channel).not_to_contain_text("already running")
        await press(page, "Join")
        await page.locator(".message select").last.select_option(index=1)
        board = page.locator(".message", has_text="The thaw came in the night").last
        await expect(board).to_contain_text("arrives at")
        await send(page, re.search(r"`(/move [^`]+)`", readme)[1])
        await expect(channel).to_contain_text("ft to")
        await send(page, "/gm end\n/thinice start thickness:2ft\n/gm tick")
        await expect(channel).to_contain_text("Round 2")

        # A game that has been played makes way for no other.
        await send(page, "/thinice start")
        await expect(channel).to_contain_text("already running")

        await switch_viewer(page, "Player 1")
        await send(page, "/join name:Brakka")
        await switch_viewer(page, "GM")
        started = time.monotonic()
        await send(page, "/gm timer every:10s")
        await expect(page.locator("time[data-style=R]").last).to_have_text(
            re.compile("in [1-5] second"), timeout=20_000
        )
        await expect(channel).to_contain_text("Round 3", timeout=20_000)
        assert time.monotonic() - started > 9
        assert await bot.stop(signal.SIGINT) == 0
        await expect(page.locator("#error")).to_contain_text("not answering")
    assert "Traceback" not in bot.output and not standin.requests
