"""The private controls under a double tap, and the pages of the status and the log."""

import pytest

from bot.views import log
from tests.club import components, labels, text_of


@pytest.fixture
async def lia(club, monkeypatch):
    """Time passes only when a test says so, however slow the machine is."""
    await club.run(club.gm, "thinice start", thickness="1 ft", seed=3)
    await club.join(club.players[0], "C3", name="Lia")
    table = club.env.bot.services.table
    club.now = table.now()
    monkeypatch.setattr(table, "now", lambda: club.now)
    return club.players[0]


async def open_controls(club, player):
    return await club.press(player, club.last_post, "My turn")


async def test_a_double_tap_on_an_arrow_makes_one_move(club, lia):
    pad = await open_controls(club, lia)
    compass = labels(pad)[-12:]
    for seconds_later, expected in ((0, "F3"), (0.2, "F3"), (1, "I3")):
        club.now += seconds_later
        pad = await club.press(lia, pad, "➡️")
        assert (await club.creature("Lia")).at.name == expected
        assert labels(pad)[-12:] == compass


async def test_a_deed_leaves_a_dead_button_under_the_finger(club, lia):
    pad = await open_controls(club, lia)
    slot = labels(pad).index("Go prone")
    pad = await club.press(lia, pad, "Go prone")
    assert components(pad)[slot]["disabled"] and labels(pad)[slot] == "✓ Go prone"
    assert "Stand up" in labels(pad)


async def test_movement_to_spare_is_not_told_as_nothing_left(club, lia):
    await club.run(lia, "move", to="e 20")
    assert "hp · 20 ft of movement left" in text_of(await club.run(lia, "status"))


async def test_the_status_of_144_is_paged(club, lia):
    await club.run(club.gm, "gm add", name="Villager", count=143)
    page = await club.run(lia, "status", creature="all")
    pages = [text_of(page)]
    while "Next" in labels(page):
        page = await club.press(lia, page, "Next")
        pages.append(text_of(page))
    assert "".join(pages).count("**Villager") == 143 and len(pages) > 1
    assert text_of(await club.press(lia, page, "Previous")) == pages[-2]


async def test_only_the_gm_sees_the_wounds_of_their_creatures_until_the_summary(club, lia):
    await club.run(club.gm, "gm add", name="mule", hp=13)
    await club.run(club.gm, "gm add", name="sled")
    await club.run(club.gm, "gm edit", creature="Mule", damage=4)
    await club.run(club.gm, "gm edit", creature="Sled", damage=500)
    assert "9/13 hp" in text_of(await club.run(club.gm, "status", creature="all"))
    assert "9/13" not in text_of(await club.run(lia, "status", creature="all"))
    assert "**Sled** is destroyed" in text_of(await club.run(lia, "log"))
    await club.run(club.gm, "gm end")
    assert "**Mule**: 4 damage" in text_of(club.last_post)
    assert "It ended in its first round." in text_of(club.last_post)


async def test_the_log_pages_both_ways_in_the_words_that_were_posted(club, monkeypatch):
    monkeypatch.setattr(log, "_ROOM", 500)
    await club.run(club.gm, "thinice start", thickness="0.5 in", seed=3)
    await club.run(club.gm, "gm add", name="Scout", count=4)
    await club.run(club.gm, "gm tick")
    breaks = [line for line in text_of(club.last_post).splitlines() if "gives way" in line]
    page = await club.run(club.gm, "log")
    assert "Newer" not in labels(page)
    back = [page.embeds[0].description]
    while "Older" in labels(page):
        page = await club.press(club.gm, page, "Older")
        back.insert(0, page.embeds[0].description)
    forth = back[:1]
    while "Newer" in labels(page):
        page = await club.press(club.gm, page, "Newer")
        forth.append(page.embeds[0].description)
    assert len(back) > 2 and "\n".join(forth) == "\n".join(back)
    assert len(breaks) == 4 and all(line in "\n".join(back) for line in breaks)
