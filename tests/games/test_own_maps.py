"""The GM's own map and art, and what is made for tables that play elsewhere."""

import json
import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from bot.rules.model.grid import Direction
from tests.club import text_of
from tests.maps.scenes import STREAM, saved


async def files_of(reply):
    return {file.filename: await file.read() for file in reply.attachments}


async def text_map(club, channel=None):
    return (await files_of(await club.run(club.gm, "gm map", channel=channel, format="text")))["map.txt"]


async def test_a_map_round_trips_with_its_current(club):
    other = club.guild.create_text_channel("other")
    await club.run(club.gm, "thinice start", current="north-east", width=200, length=120, seed=3)
    await club.run(club.gm, "thinice paint", area="R12:S13", thickness="open water")
    written = await text_map(club)
    await club.run(club.gm, "thinice start", channel=other, map=("map.txt", written))
    assert await text_map(club, other) == written
    assert (await club.game(other)).encounter.site.flow is Direction.NE


async def test_a_drawn_map_and_its_art_survive_an_export_and_a_restart(club):
    other, art = club.guild.create_text_channel("other"), saved(Image.new("RGB", (3_000, 1_500), "olive"))
    await club.run(club.gm, "thinice start", map=("a.txt", STREAM.encode()), picture=("a.png", art))
    export = (await club.export())["encounter.json"]
    await club.run(club.gm, "gm import", channel=other, file=("encounter.json", export))
    await club.restart()
    assert (await text_map(club, other)).decode().startswith(STREAM + "\n")
    here, there = [await files_of(await club.run(club.gm, "map", channel=at)) for at in (None, other)]
    assert here == there
    assert Image.open(BytesIO(there["map.jpg"])).getpixel((330, 200)) == pytest.approx((128, 128, 0), abs=12)


async def test_players_arrive_on_a_bank_and_cross_to_the_other(club):
    await club.run(club.gm, "thinice start", map=("a.txt", STREAM.encode()), current="west")
    await club.run(club.players[0], "join", name="Ada", size="tiny")
    assert (await club.creature("Ada")).at.name == "F2"
    await club.run(club.players[0], "move", to="far shore")
    await club.run(club.gm, "gm tick")
    assert (await club.creature("Ada")).at.name == "F6"


async def test_options_that_cannot_be_used_are_refused(club):
    drawn = ("a.txt", STREAM.encode())
    cases = {
        "line 2, column 3": {"map": ("a.txt", b"=33\n=3x")},
        "own size": {"map": drawn, "width": 50},
        "no current": {"water": "lake", "current": "east"},
        "could not read": {"picture": drawn},
    }
    for cause, options in cases.items():
        assert cause in await club.refused(club.gm, "thinice start", **options)


async def test_a_battle_map_is_private_and_holds_no_secret(club):
    other, exports = club.guild.create_text_channel("other"), []
    for channel, rows in ((club.channel, STREAM), (other, re.sub(r"\d", "8", STREAM))):
        await club.run(club.gm, "thinice start", channel=channel, map=("a.txt", rows.encode()))
        await club.run(club.gm, "gm add", channel=channel, name="Troll", hidden=channel is other)
        reply = await club.run(club.gm, "gm map", channel=channel, format="vtt")
        assert reply.ephemeral
        exports.append(await files_of(reply))
    assert exports[0] == exports[1]
    assert b64decode(json.loads(exports[0]["map.dd2vtt"])["image"]) == exports[0]["map.png"]


@pytest.mark.parametrize(("die", "told"), [(14, "Strength DC 20"), (15, "The ice holds")])
async def test_the_rounds_roll_needs_no_encounter(club, monkeypatch, die, told):
    monkeypatch.setattr("secrets.randbelow", lambda _: die - 1)
    text = text_of(await club.run(club.players[0], "thinice check", thickness="3", size="medium", roll=True))
    assert f"Ice {die} − 4 = {die - 4} vs DC 11" in text
    assert told in text
    assert ("Swim DC 15" in text) == (die == 14)


async def test_a_check_follows_the_tables_ruling(club):
    await club.run(club.gm, "thinice start")
    for counts, chance in ((True, "**70%**"), (False, "**50%**")):
        await club.run(club.gm, "gm rules", first_size_penalty=counts, real_dice=counts)
        assert chance in text_of(await club.run(club.gm, "thinice check", thickness="3", size="medium"))
