"""Export and import."""

import json

import pytest

from bot.rules.model.actions import Add
from bot.rules.model.errors import RefusedError
from bot.rules.model.sheet import Sheet
from bot.rules.reducer import apply
from bot.store.records import Entry
from bot.table.export_import import read_export
from tests.guards.exports import exported, signed
from tests.guards.tables import seat
from tests.rules.random_play import KINDS, new_game, play

STARTS = {
    "thinice start": {"thickness": "1-3 in", "width": 60, "length": 60},
    "iceberg start": {"across": 26_400},
}


@pytest.mark.parametrize(("start", "options"), STARTS.items(), ids=["lake", "five-mile berg"])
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


def check_every_state_imports(kind, seed, length):
    log = []
    for before, atlas, action, after, events in play(kind, seed, length):
        opening, earlier = read_export(exported(before, atlas, log[-3:]))
        assert (opening.encounter, earlier) == (before, log[-3:])
        assert apply(opening.encounter, opening.atlas, action) == (after, events)
        log.append(Entry(events, 1))


@pytest.mark.parametrize("kind", KINDS)
def test_every_state_of_random_play_imports_and_plays_on_the_same(kind):
    check_every_state_imports(kind, 1, 40)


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
        (good.replace(b"Lia", "Zoë".encode("cp1252")), "UTF-8"),
        (files["rolls.csv"], "not an encounter"),
        (b"\x89PNG\r\n\x1a\n\x00\xff" * 9, "not an encounter"),
        (b'{"game":' + b"[" * 100_000, "damaged"),
        (b'{"game":[' + b"[]," * 1_100_000 + b"0]}", "too many parts"),
        (b'{"name": "Brakka"}', "not a Floe encounter"),
        (b'{"name": "Brakka", "version": "1.2"}', "not a Floe encounter"),
        (good.replace(b'"version":1', b'"version":2'), "newer Floe"),
        (good.replace(b'"version":1', b'"version":0'), "damaged"),
        (good.replace(b'"Brakka"', b'"Brakko"'), "checksum"),
        (good.replace(b'"hp":10', b'"hp":10000'), "creatures"),
    ]:
        assert cause in await club.refused(club.gm, "gm import", file=("encounter.json", data)), data[:40]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_file_saved_again_by_an_editor_still_imports(club, encoding):
    await seat(club)
    await club.run(club.gm, "gm add", name="Zoë")
    text = json.dumps(json.loads((await club.export())["encounter.json"]), indent=2, ensure_ascii=False)
    opening, _ = read_export(text.replace("\n", "\r\n").encode(encoding))
    assert opening.encounter == (await club.game()).encounter


@pytest.mark.parametrize("name", ["ZoЋ", "↦⇈↬⇊↖⇆↙↻↤↔↻↛↮↲→→↾↜↹↦↿↧↰⇋⇇", "Ã©"])
def test_a_name_whose_bytes_could_pass_for_another_encoding_imports(name):
    empty, atlas = new_game("sheet", 1)
    encounter, events = apply(empty, atlas, Add(Sheet(name), None, 3))
    assert read_export(exported(encounter, atlas, [Entry(events, 1)]))[0].encounter == encounter


@pytest.mark.parametrize("text", ["a\nb", "\u202eab"])
async def test_text_that_cannot_be_typed_cannot_be_imported(club, text):
    await seat(club)
    data = (await club.export())["encounter.json"]
    for field in ("name", "who", "note"):
        forged = data.decode().replace(f'"{field}":"', f'"{field}":{json.dumps(text)[:-1]}', 1)
        with pytest.raises(RefusedError, match="cannot be typed"):
            read_export(signed(json.loads(forged)["game"]))
