"""The page, in a real browser at a phone's width."""

import pytest
from PIL import Image
from playwright.async_api import expect

from tests.browser import PHONE, open_club_page, press, screenshot, send, switch_viewer, wait_until_idle
from tests.standin.process import ROOT

pytestmark = pytest.mark.slow
SHEET = ROOT / "tests/sheets/fixtures/book.txt"


async def test_the_page_follows_the_channel_and_keeps_its_viewer(club):
    await club.run(club.gm, "thinice start", seed=4321)
    player = club.players[0]
    async with open_club_page(club, club.gm) as page:
        channel, newest = page.get_by_role("log"), page.locator(".message").last
        await expect(channel).to_contain_text("Seed 4321")
        await switch_viewer(page, player.name)
        await page.reload()
        await wait_until_idle(page)
        await expect(page.get_by_label("Viewing as")).to_have_value(str(player.id))
        await expect(channel).not_to_contain_text("Seed 4321")

        await club.run(club.gm, "gm add", name="Scout")
        await club.run(club.gm, "gm tick")
        await expect(newest).to_contain_text("Round 2")
        await expect(newest.get_by_role("button").last).to_be_in_viewport(ratio=1)
        assert await newest.locator("img").evaluate("picture => picture.naturalWidth") > 0

        await club.env.bot.get_partial_messageable(club.channel.id).send(player.mention)
        await expect(newest.locator(".mention")).to_have_text("@Player 1")
        await club.last_post.edit(content="Changed")
        await expect(newest).to_contain_text("Changed")
        await club.last_post.delete()
        await expect(channel).not_to_contain_text("Changed")

        # Someone who is reading back is left there.
        await page.locator(".message").first.scroll_into_view_if_needed()
        before = await page.locator(".message").first.bounding_box()
        await club.run(club.gm, "gm tick")
        await expect(newest).to_contain_text("Round 3")
        assert await page.locator(".message").first.bounding_box() == pytest.approx(before, abs=1)

        markup = "<img src=x onerror=alert(1)>" + "W" * 200
        await send(page, markup)
        await expect(newest).to_contain_text(markup)
        await expect(newest).to_be_in_viewport()
        await expect(page.get_by_label("Send")).to_be_in_viewport(ratio=1)
        assert await page.locator("#scroller").evaluate("list => list.scrollWidth") <= PHONE


async def test_suggestions_buttons_menus_and_mistakes(club):
    await club.run(club.gm, "thinice start", thickness="20-24 in")
    async with open_club_page(club, club.players[0]) as page:
        box, suggestions = page.locator("#box"), page.get_by_role("listbox")
        posts = len(club.posts())
        await send(page, "/mvoe to:C7\n/map")
        await expect(page.locator("#error")).to_contain_text("no command /mvoe")
        await expect(box).to_have_value("/mvoe to:C7\n/map")
        assert len(club.posts()) == posts

        await send(page, "/join name:Pip the Bold size:small")
        start = (await club.creature("Pip the Bold")).at
        await page.get_by_label("List the commands").click()
        for label in ("/move", "to:", "far shore"):
            await suggestions.get_by_text(label, exact=True).click()
        await expect(box).to_have_value("/move to:far shore ")
        await page.get_by_label("Send").click()
        await wait_until_idle(page)
        assert (await club.creature("Pip the Bold")).at != start

        await press(page, "My turn")
        await expect(page.locator(".message").last).to_contain_text("Only you can see this")
        before = await page.get_by_role("log").inner_text()
        await page.locator(".message select").last.select_option(index=1)
        await wait_until_idle(page)
        assert await page.get_by_role("log").inner_text() != before
        await expect(page.locator("#error")).to_be_empty()
        count = await page.locator(".message").count()
        await press(page, "Dismiss message")
        await expect(page.locator(".message")).to_have_count(count - 1)


async def test_forms_downloads_and_uploads(club, tmp_path):
    await club.run(club.gm, "thinice start")
    async with open_club_page(club, club.gm) as page:
        await send(page, "/character import")
        await page.get_by_label("Stat block").fill(SHEET.read_text())
        await press(page, "Submit")
        await expect(page.get_by_role("dialog")).to_be_hidden()
        await expect(page.locator(".message").last).to_contain_text("Floe Stalker")

        await send(page, "/gm add name:Scout\n/gm export")
        async with page.expect_download() as download:
            await page.get_by_role("link", name="encounter.json").click()
        await (await download.value).save_as(tmp_path / "encounter.json")
        await club.run(club.gm, "gm end")
        await page.locator("#files").set_input_files(tmp_path / "encounter.json")
        await send(page, "/gm import")
        assert await club.creature("Scout")


async def test_a_screenshot_is_as_wide_as_a_phone_and_as_long_as_the_channel(club, tmp_path):
    await club.run(club.gm, "thinice start")
    for _ in range(3):
        await club.run(club.gm, "gm map")
    await screenshot(club, club.gm, tmp_path / "channel.png")
    with Image.open(tmp_path / "channel.png") as picture:
        assert picture.width == 2 * PHONE and picture.height > 4 * picture.width
