"""Drive the practice table's page in a real Chromium.

await screenshot(club, club.players[0], "board.png", messages=3)

async with open_club_page(club, club.gm) as page:
    await send(page, "/gm tick")
    await press(page, "My turn")
"""

import math
import shutil
from contextlib import asynccontextmanager
from urllib.parse import urlencode

from playwright.async_api import async_playwright

from bot.practice.channel import Channel
from bot.practice.server import serve

# The first is just wide enough for an embed at its full size.
DESKTOP, PHONE = 608, 390
HEIGHT = 844
# Chromium otherwise calls home at every start.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@asynccontextmanager
async def open_page(address, viewer_name, width=PHONE):
    """An error in the page's script fails the test."""
    chromium = shutil.which("chromium")
    assert chromium, "install Chromium, so that `chromium` is on PATH"
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium, args=FLAGS) as browser,
    ):
        page = await browser.new_page(viewport={"width": width, "height": HEIGHT}, device_scale_factor=2)
        await page.goto(f"{address}?{urlencode({'as': viewer_name})}")
        await wait_until_idle(page)
        yield page
        assert not await page.page_errors()


def club_channel(club, *guests):
    members = dict.fromkeys([club.gm, *club.players, club.admin, *guests])
    return Channel(club.env, club.channel, list(members), [club.gm_role])


@asynccontextmanager
async def open_club_page(club, viewer, width=PHONE):
    """The club's channel as this member sees it. The clock moves only when the test moves it."""
    async with serve(club_channel(club, viewer)) as address, open_page(address, viewer.name, width) as page:
        yield page


async def wait_until_idle(page):
    await page.locator("body[aria-busy=false]").wait_for()


async def switch_viewer(page, name):
    await page.get_by_label("Viewing as").select_option(label=name)
    await wait_until_idle(page)


async def send(page, text):
    """Paste into the message box, and press Enter."""
    await page.locator("#box").fill(text)
    await page.keyboard.press("Enter")
    await wait_until_idle(page)


async def press(page, label):
    """Press the newest button whose label holds this text."""
    await page.get_by_role("button", name=label).last.click()
    await wait_until_idle(page)


async def screenshot(club, viewer, path, messages=None, width=PHONE):
    """Save the last messages that this member sees, or all of them, at twice `width` in pixels."""
    async with open_club_page(club, viewer, width) as page:
        whole = await page.locator("#messages").bounding_box()
        await page.set_viewport_size({"width": width, "height": HEIGHT + math.ceil(whole["height"])})
        shown = (await page.locator(".message").all())[-(messages or 0) :]
        first, last = await shown[0].bounding_box(), await shown[-1].bounding_box()
        await page.screenshot(path=path, clip=first | {"height": last["y"] + last["height"] - first["y"]})
