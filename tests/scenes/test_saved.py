"""/scene save and /scene delete."""

import pytest
from PIL import ExifTags, Image

from bot.store import scenes
from tests.club import text_of
from tests.guards.tables import SHEET, seat
from tests.maps.scenes import saved
from tests.process.test_privacy import DAY, forget, is_on_disk


async def save(club, name="Unmistakable"):
    await club.run(club.gm, "thinice start", **SHEET)
    await club.run(club.gm, "scene save", name=name)
    await club.run(club.gm, "gm end")


async def test_prep_starts_elsewhere_after_a_restart_as_it_was_left(club):
    await seat(club, picture=("art.jpg", saved(Image.new("RGB", (80, 80), "teal"), "JPEG")))
    await club.run(club.gm, "thinice paint", area="A1:B2", thickness="2 in")
    await club.run(club.gm, "gm add", name="Lurker", hidden=True, at="H8", numbers="Stealth 100")
    await club.run(club.gm, "gm add", name="Mule", at="E3")
    await club.run(club.players[1], "act", action="tie", target="Mule")
    await club.run(club.gm, "gm rules", slow_ice=False)
    await club.run(club.gm, "effect", name="Tide", lasts="5 rounds")
    await club.run(club.gm, "gm tick", rounds=2)
    assert (await club.run(club.gm, "scene save", name="Ford")).ephemeral
    old, other = (await club.game()).encounter, club.guild.create_text_channel("other")
    await club.restart()
    assert (await club.run(club.gm, "scene start", channel=other, name="ford")).ephemeral
    new = (await club.game(other)).encounter
    assert new.site.art and (new.site, new.edits, new.rulings) == (old.site, old.edits, old.rulings)
    assert [(one.name, one.hidden) for one in new.creatures] == [("Lurker", True), ("Mule", False)]
    assert (new.round, new.ropes, new.clocks[0].until) == (1, [], 18)
    assert not any("Lurker" in text_of(post) for post in club.posts(other))


async def test_each_start_has_fresh_dice_unless_it_is_given_a_seed(club):
    await save(club)
    dice = []
    for seed in ({}, {}, {"seed": -5}, {"seed": -5}):
        await club.run(club.gm, "scene start", name="unmis", **seed)
        dice.append((await club.game()).encounter.dice)
        await club.run(club.gm, "gm end")
    assert dice[0] != dice[1] and dice[2] == dice[3]


async def test_a_ready_scene_keeps_its_plot_when_saved(club):
    await club.run(club.gm, "scene start", name="Bell")
    plot = (await club.game()).encounter.plot
    assert "ready scene" in await club.refused(club.gm, "scene save", name="wolves at the ford")
    await club.run(club.gm, "scene save", name="Mine")
    await club.run(club.gm, "gm end")
    await club.run(club.gm, "scene start", name="Mine (yours)")
    assert (await club.game()).encounter.plot == plot


async def test_a_scene_is_its_gms_alone_in_one_server(club):
    await save(club)
    other = club.env.create_guild("Other")
    away = other.add_member(club.gm.user, roles=[other.create_role("GM")])
    for user, channel in ((club.admin, club.channel), (away, other.create_text_channel("lake"))):
        for command in ("scene start", "scene delete"):
            assert "No scene" in await club.refused(user, command, channel=channel, name="Unmistakable")
    assert len(await club.suggest(club.admin, "scene start", "name")) == 5
    assert await club.suggest(club.gm, "scene delete", "name") == ["Unmistakable"]
    assert "whole name" in await club.refused(club.gm, "scene delete", name="U")
    await club.run(club.gm, "scene delete", name="unmistakable")
    assert await club.suggest(club.gm, "scene delete", "name") == []


async def test_limits_refuse_a_save_and_lose_nothing(club, monkeypatch):
    monkeypatch.setattr(scenes, "MOST_SCENES", 1)
    await save(club, "First")
    assert "/scene delete" in await club.refused(club.gm, "scene save", name="Second")
    assert "replaces" in text_of(await club.run(club.gm, "scene save", name="FIRST"))
    monkeypatch.setattr(scenes, "LARGEST_SCENE", 10)
    assert "/gm export" in await club.refused(club.gm, "scene save", name="First")
    assert await club.suggest(club.gm, "scene delete", "name") == ["FIRST"]


@pytest.mark.parametrize("cause", ["forget", "leaving"])
async def test_scenes_are_erased_with_their_server(club, cause):
    await save(club)
    await club.env.advance_time(31 * DAY)
    services = club.env.bot.services
    assert is_on_disk(club) and await services.servers.known() == {club.guild.id}
    if cause == "forget":
        await forget(club)
    else:
        await services.servers.mark_left(club.guild.id, services.now())
        await services.servers.purge(services.now() + 31 * DAY)
    assert not is_on_disk(club)


async def test_every_label_that_is_suggested_works_as_its_value(club):
    await save(club, "Wolves")  # Also the start of a ready scene's name.
    await save(club, "Ford: the end (yours)")
    for choice in await club.gm.autocomplete(club.channel, "scene start", "name", ""):
        started = []
        for key in ("name", "value"):
            await club.run(club.gm, "scene start", name=choice[key], seed=1)
            started.append((await club.game()).encounter)
            await club.run(club.gm, "gm end")
        assert started[0] == started[1]
        assert (started[0].plot and started[0].plot.title) in (None, choice["value"])
    for choice in await club.gm.autocomplete(club.channel, "scene delete", "name", ""):
        await club.run(club.gm, "scene delete", name=choice["name"])
        assert choice["value"] not in await club.suggest(club.gm, "scene delete", "name")


@pytest.mark.parametrize("cause", ["forget", "deleting"])
async def test_art_is_kept_without_metadata_and_erased_down_to_the_bytes(club, cause):
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "Unmistakable"
    picture = saved(Image.radial_gradient("L"), "JPEG", exif=exif, comment="Unmistakable")
    await club.run(club.gm, "thinice start", picture=("Unmistakable.jpg", picture), **SHEET)
    await club.run(club.gm, "scene save", name="Secret ford")
    assert not is_on_disk(club) and b"Unmistakable" not in (await club.export())["encounter.json"]
    art = (await club.game()).encounter.site.art
    await club.run(club.gm, "gm end")
    await club.env.advance_time(32 * DAY)
    assert await club.game() is None and holds(club, art[1_000:1_040])
    await (forget(club) if cause == "forget" else club.run(club.gm, "scene delete", name="Secret ford"))
    assert not holds(club, art[1_000:1_040]) and not is_on_disk(club, "Secret ford")


def holds(club, data):
    return any(data in file.read_bytes() for file in club.settings.database_path.parent.iterdir())


async def test_every_suggested_label_starts_its_scene(club):
    await club.run(club.gm, "thinice start", thickness="3", width=20)
    await club.run(club.gm, "scene save", name="Mine")
    for choice in await club.gm.autocomplete(club.channel, "scene start", "name", ""):
        await club.run(club.gm, "gm end")
        await club.run(club.gm, "scene start", name=choice["name"])
        plot = (await club.game()).encounter.plot
        assert (plot.title if plot else "Mine") == choice["value"]
