"""Export and import."""

import io
import json
from zipfile import ZipFile

import pytest

from bot.rules.model.actions import Add
from bot.rules.model.errors import RefusedError
from bot.rules.model.sheet import Sheet
from bot.rules.reducer import apply
from bot.store.records import Entry
from bot.store.upgrades import VERSION
from bot.table import exporting
from tests.guards.exports import exported, imported, signed
from tests.guards.tables import seat
from tests.rules.random_play import KINDS, new_game, play

STARTS = {
    "thinice start": {"thickness": "1-3 in", "width": 60, "length": 60},
    "iceberg start": {"across": 26_400},
}


@pytest.mark.parametrize(("start", "options"), STARTS.items(), ids=["lake", "five-mile berg"])
@pytest.mark.thorough
async def test_an_import_continues_roll_for_roll(club, start, options):
    player, other = club.players[0], club.guild.create_text_channel("other")
    await club.run(club.gm, start, seed=5, **options)
    await club.run(player, "join", name="Zoë")
    await club.run(club.gm, "gm add", name="yeti", hidden=True)
    await club.run(player, "move", to="summit" if "across" in options else "far shore")
    await club.run(club.gm, "gm tick")
    await club.run(club.gm, "gm undo", reroll=True)
    files, before = await club.export(), await club.rolls()
    await club.run(club.gm, "gm import", channel=other, file=("encounter.json", files["encounter.json"]))
    await club.restart()
    for channel in (club.channel, other):
        await club.run(club.gm, "gm rules", channel=channel, temperature=-30, initiative=True)
        for _ in range(3):
            await club.run(club.gm, "gm tick", channel=channel, rounds=10)
    assert (await club.game()).encounter == (await club.game(other)).encounter
    assert await club.rolls(other) == await club.rolls() != before
    assert files["rolls.csv"].startswith(b"round,creature,check,dice,rolled,modifier,total,dc,outcome\r\n")


async def export_parts(club):
    reply = await club.gm.slash(club.channel, "gm export")
    files = [file for message in (reply.response, *reply.followups) for file in message.attachments]
    return list({file.filename: await file.read() for file in files}.items())


@pytest.mark.parametrize(("largest", "is_split"), [(30_000, False), (4_000, True)])
async def test_a_large_game_travels_whole_as_an_archive(club, monkeypatch, largest, is_split):
    other = club.guild.create_text_channel("other")
    await club.run(club.gm, "thinice start", thickness="20-30 in", seed=1)
    await club.run(club.gm, "gm add", name="Guard", count=5, hp=9999)
    await club.run(club.gm, "gm wait", time="12 hours", temperature=-10)
    await club.run(club.gm, "gm wait", time="1 hour")
    await club.run(club.gm, "gm undo")
    plain = await club.export()
    with monkeypatch.context() as patch:
        patch.setattr(exporting, "LARGEST_FILE", largest)
        parts = await export_parts(club)
    assert (len(parts) > 1) == is_split and all(len(data) <= largest for _, data in parts)
    assert ZipFile(io.BytesIO(b"".join(data for _, data in parts))).read("rolls.csv") == plain["rolls.csv"]

    options = dict(zip(["file", *(f"part{n}" for n in range(2, 11))], reversed(parts), strict=False))
    if is_split:
        assert "lacks a part" in await club.refused(club.gm, "gm import", channel=other, file=parts[0])
    await club.run(club.gm, "gm import", channel=other, **options)
    sent, back = (json.loads(files["encounter.json"])["game"] for files in (plain, await club.export(other)))
    assert back | {"log": back["log"][:-1]} == sent


async def test_looking_at_maps_adds_nothing_to_a_game(club):
    await club.run(club.gm, "iceberg start", across=52_800, seed=1)
    await club.run(club.players[0], "join", name="Zoë")
    before = await club.export()
    await club.run(club.players[0], "map", at="summit")
    await club.run(club.gm, "gm map", at="CCC4000")
    assert await club.export() == before


def told_in(log):
    """A long entry comes back in pages, as the log keeps it."""
    return [(event, entry.user, entry.undone) for entry in log for event in entry.events]


def check_every_state_imports(kind, seed, length):
    log = []
    for before, atlas, action, after, events in play(kind, seed, length):
        opening, earlier = imported(exported(before, atlas, log[-3:]))
        assert (opening.encounter, told_in(earlier)) == (before, told_in(log[-3:]))
        assert apply(opening.encounter, opening.atlas, action) == (after, events)
        log.append(Entry(events, 1))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.thorough
def test_every_state_of_random_play_imports_and_plays_on_the_same(kind):
    check_every_state_imports(kind, 1, 40)


@pytest.mark.soak
@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_every_state_of_long_random_play_imports(kind):
    for seed in range(10):
        check_every_state_imports(kind, seed, 200)


async def test_a_damaged_foreign_or_newer_file_is_refused_with_the_cause(club):
    await seat(club)
    files = await club.export()
    good = files["encounter.json"]
    await club.run(club.gm, "gm end")
    for data, cause in [
        (b"", "damaged"),
        (good[:-40], "damaged"),
        (good.replace(b"Lia", "Zoë".encode("cp1252")), "checksum"),
        (files["rolls.csv"], "not an encounter"),
        (b"PK" + good, "archive is damaged"),
        (b"PK\x05\x06" + bytes(18), "not a Floe encounter"),
        (b"\x89PNG\r\n\x1a\n\x00\xff" * 9, "not an encounter"),
        (b'{"game":' + b"[" * 100_000, "damaged"),
        (b'{"game":[' + b"[]," * 1_100_000 + b"0]}", "too many parts"),
        (b'{"name": "Brakka"}', "not a Floe encounter"),
        (b'{"name": "Brakka", "version": "1.2"}', "not a Floe encounter"),
        (good.replace(b'"version":%d' % VERSION, b'"version":999'), "newer Floe"),
        (good.replace(b'"version":%d' % VERSION, b'"version":0'), "damaged"),
        (good.replace(b'"Brakka"', b'"Brakko"'), "checksum"),
        (good.replace(b'"hp":10', b'"hp":10000'), "creatures"),
    ]:
        assert cause in await club.refused(club.gm, "gm import", file=("encounter.json", data)), data[:40]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_file_saved_again_by_an_editor_still_imports(club, encoding):
    await seat(club)
    await club.run(club.gm, "gm add", name="Zoë")
    text = json.dumps(json.loads((await club.export())["encounter.json"]), indent=2, ensure_ascii=False)
    opening, _ = imported(text.replace("\n", "\r\n").encode(encoding))
    assert opening.encounter == (await club.game()).encounter


@pytest.mark.parametrize("name", ["ZoЋ", "↦⇈↬⇊↖⇆↙↻↤↔↻↛↮↲→→↾↜↹↦↿↧↰⇋⇇", "Ã©"])
def test_a_name_whose_bytes_could_pass_for_another_encoding_imports(name):
    empty, atlas = new_game("sheet", 1)
    encounter, events = apply(empty, atlas, Add(Sheet(name), None, 3))
    assert imported(exported(encounter, atlas, [Entry(events, 1)]))[0].encounter == encounter


@pytest.mark.parametrize("text", ["a\nb", "\u202eab"])
async def test_text_that_cannot_be_typed_cannot_be_imported(club, text):
    await seat(club)
    data = (await club.export())["encounter.json"]
    for before in ('"name":"', ',"Brakka', '"square":"', '"changes":{"'):
        forged = data.decode().replace(before, before + json.dumps(text)[1:-1], 1)
        with pytest.raises(RefusedError, match="cannot be typed"):
            imported(signed(json.loads(forged)["game"]))
