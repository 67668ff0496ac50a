"""The manual's pictures, from real games: `python -m tests.screenshots FOLDER`.

Chromium needs a colour emoji font, such as Debian's fonts-noto-color-emoji.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser import DESKTOP, PHONE, screenshot
from tests.club import open_club
from tests.scenes.joining import join_by_menu


async def a_scene(club):
    gm, (brynja, nettle, *_) = club.gm, club.players
    await club.run(gm, "scene start", name="Miller", seed=2)
    await join_by_menu(club, brynja, "Brynja")
    await join_by_menu(club, nettle, "Nettle")
    await club.run(nettle, "thinice gauge")
    await club.run(nettle, "move", to="D10")
    await club.run(brynja, "move", to="Wren")
    for _ in range(2):
        await club.press(gm, club.last_post, "End round")
    assert (await club.creature("Brynja the Fighter")).in_water


async def a_break(club):
    await club.run(club.gm, "gm end")
    gm, (brakka, lia, pip, _) = club.gm, club.players
    await club.run(gm, "thinice start", width=100, length=75, thickness="2-9 in", seed=11)
    await club.run(gm, "thinice paint", area="I2:L14", thickness="3 in")
    await club.run(gm, "thinice paint", area="D5:H11", thickness="7 in")
    await club.run(brakka, "character new", name="Brakka", con=16, swim=-2, hp=31, traits="darkvision")
    await club.run(lia, "character new", name="Lia", survival=19, perception=9, hp=24)
    await club.join(brakka, "J8")
    await club.join(lia, "G6")
    await club.join(pip, "H10", name="Pip", size="small")
    await club.run(gm, "gm add", name="mule", at="D8")
    await club.run(lia, "thinice gauge")
    await club.run(gm, "gm tick", rounds=10)


async def a_pad(club):
    await club.press(club.players[1], club.last_post, "My turn")


async def a_berg(club):
    await club.run(club.gm, "gm end")
    await club.run(club.gm, "iceberg start", across=300, height=75, seed=4)


async def a_climb(club):
    await club.run(club.players[0], "join")
    await club.run(club.players[0], "move", to="summit")


async def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        async with open_club(Path(scratch, "floe.sqlite3")) as club:
            for scene, name, width in (
                (a_scene, "scene", DESKTOP),
                (a_break, "break-phone", PHONE),
                (a_pad, "controls", PHONE),
                (a_berg, "berg", DESKTOP),
                (a_climb, "berg-map", PHONE),
            ):
                await scene(club)
                path = folder / f"{name}.png"
                await screenshot(club, club.players[1], path, messages=1, width=width)
                Image.open(path).convert("RGB").quantize(256).save(path, optimize=True)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
