"""Saved characters, through the commands."""

from bot.rules.model.sheet import Trait
from bot.rules.model.sizes import Size
from bot.store.characters import Player
from tests.club import accepted, button, refusal, text_of
from tests.guards.tables import SHEET
from tests.sheets.expected import load

STALKER = load("book.txt")


async def saved(club, user):
    characters = await club.env.bot.services.characters.of(Player(user.guild.id, user.id))
    return {character.sheet.name: character.sheet for character in characters}


async def press_edit(user, message):
    """The form, and the text that it opens with."""
    form = await user.click(message, custom_id=button(message, "Edit")["custom_id"])
    fields = [row["component"] for row in form.modal["components"]]
    return form, {field["custom_id"]: field.get("value", "") for field in fields}


async def test_new_show_edit_and_delete(club):
    player = club.players[0]
    reply = await club.run(
        player, "character new", name="Brakka", hp=30, numbers="Fort +4", traits="darkvision"
    )
    assert reply.ephemeral and all(fact in text_of(reply) for fact in ("hp 30", "Fort +4", "darkvision"))
    assert "/character edit" in await club.refused(player, "character new", name="BRAKKA")
    await club.run(player, "character new", name="Pip", size="small")
    assert await club.suggest(player, "character show", "character", "br") == ["Brakka"]
    await club.run(player, "character edit", character="br", numbers="swim 7")
    await club.restart()
    shown = text_of(await club.run(player, "character show", character="brakka"))
    assert all(fact in shown for fact in ("Swim +7", "hp 30", "Also saved: Pip"))
    await club.run(player, "character delete", character="Brakka")
    assert list(await saved(club, player)) == ["Pip"]
    assert "no such character" in refusal(await player.click(reply, label="Edit"))


async def test_a_file_and_a_pasted_block_give_the_same_character(club):
    first, second = club.players[:2]
    reply = await club.run(first, "character import", file=("sheet.txt", STALKER.encode("utf-16")))
    assert "Assumed" in text_of(reply) and "replacing" not in text_of(reply)
    head, _, rest = STALKER.partition("OFFENSE")
    form = await second.slash(club.channel, "character import")
    accepted(await second.submit_modal(form, {"0": head, "1": f"OFFENSE{rest}"}))
    stalker = (await saved(club, first))["Floe Stalker"]
    assert (stalker.size, stalker.hp, stalker.swim_speed) == (Size.LARGE, 42, 40)
    assert await saved(club, second) == {"Floe Stalker": stalker}


async def test_a_refused_file_overwrites_nothing_and_a_good_one_says_that_it_does(club):
    player = club.players[0]
    await club.run(player, "character new", name="Floe Stalker", hp=7)
    for data in (b"", b"%PDF-1.7", STALKER[:30].encode(), STALKER.replace("hp 42", "hp 42000").encode()):
        await club.refused(player, "character import", file=("sheet.txt", data))
    assert (await saved(club, player))["Floe Stalker"].hp == 7
    assert "replacing" in text_of(
        await club.run(player, "character import", file=("sheet.txt", STALKER.encode()))
    )
    assert (await saved(club, player))["Floe Stalker"].hp == 42


async def test_the_edit_form(club):
    player = club.players[0]
    await club.run(player, "character new", name="Pip")
    reply = await club.run(player, "character import", file=("sheet.txt", STALKER.encode()))
    before = await saved(club, player)
    form, text = await press_edit(player, reply)
    accepted(await player.submit_modal(form, text))
    for change, cause in (
        ({"0": "pip"}, "already have"),
        ({"1": "big"}, "No size"),
        ({"2": "hp x"}, "hp 30"),
    ):
        form, text = await press_edit(player, reply)
        assert cause in refusal(await player.submit_modal(form, text | change))
    assert await saved(club, player) == before
    form, text = await press_edit(player, reply)
    accepted(
        await player.submit_modal(form, text | {"0": "Fang", "1": "Huge", "3": "Heal +3", "4": "flying"})
    )
    fang = (await saved(club, player))["Fang"]
    assert (fang.size, fang.heal, fang.hp, fang.traits) == (Size.HUGE, 3, 42, {Trait.FLYING})


async def test_names_with_the_same_crc_are_told_apart(club):
    await club.run(club.gm, "character new", name="plumless")
    _, text = await press_edit(club.gm, await club.run(club.gm, "character new", name="buckeroo"))
    assert text["0"] == "buckeroo"


async def test_characters_belong_to_one_player_in_one_server(club):
    player, elsewhere = club.players[0], club.env.create_guild("Elsewhere")
    await club.run(player, "character new", name="Brakka")
    assert "no saved character" in await club.refused(club.players[1], "character show", character="Brakka")
    abroad, channel = elsewhere.add_member(player.user), elsewhere.create_text_channel("hall")
    assert "no saved character" in await club.refused(abroad, "character show", channel=channel)


async def test_the_limit(club):
    player, file = club.players[0], ("sheet.txt", STALKER.encode())
    for number in range(25):
        await club.run(player, "character new", name=f"Hero {number}")
    assert "25 characters" in await club.refused(player, "character new", name="More")
    assert "/character delete" in await club.refused(player, "character import", file=file)
    await club.run(player, "character delete", character="Hero 1")
    for _ in range(2):
        await club.run(player, "character import", file=file)
    assert len(await saved(club, player)) == 25


async def test_joining_with_nothing_a_character_or_a_name(club):
    player, newcomer = club.players[:2]
    await club.run(club.gm, "thinice start", **SHEET)
    for name, hp in (("Brakka", 30), ("Oren", 20)):
        await club.run(player, "character new", name=name, hp=hp)
    await club.run(newcomer, "join")
    for options in ({}, {"character": "bra"}, {"name": "Pip", "size": "small"}):
        await club.run(player, "join", **options)
    await club.run(player, "character edit", character="Oren", numbers="hp 99")
    assert [(one.name, one.hp, one.size, one.owner) for one in (await club.game()).encounter.creatures] == [
        ("Player 2", 10, Size.MEDIUM, newcomer.id),
        ("Oren", 20, Size.MEDIUM, player.id),
        ("Brakka", 30, Size.MEDIUM, player.id),
        ("Pip", 10, Size.SMALL, player.id),
    ]


async def test_the_gm_adds_a_preset_a_saved_character_or_a_stat_block(club):
    await club.run(club.gm, "thinice start", **SHEET)
    await club.run(club.gm, "character new", name="Guide", hp=33)
    await club.run(club.players[0], "character new", name="Private", hp=44)
    assert "Private" not in await club.suggest(club.gm, "gm add", "preset", "pri")
    (bear,) = await club.suggest(club.gm, "gm add", "name", "polar")
    await club.run(club.gm, "gm add", name=bear)
    await club.run(club.gm, "gm add", name="Fang", preset="wolf", hp=5)
    await club.run(club.gm, "gm add", name="Guide")
    # Discord turns the line ends of text pasted into an option into spaces.
    await club.run(club.gm, "gm add", name="It", statblock=STALKER.replace("\n", " "))
    assert [(one.name, one.hp, one.sheet.speed) for one in (await club.game()).encounter.creatures] == [
        ("Polar Bear", 52, 40),
        ("Fang", 5, 50),
        ("Guide", 33, 30),
        ("It", 42, 30),
    ]


async def test_a_new_character_gets_what_its_scores_give(club):
    reply = await club.run(club.gm, "character new", name="Ox", strength=18, con=18, climb=9, size="small")
    ox = (await saved(club, club.gm))["Ox"]
    assert (ox.swim, ox.climb, ox.fortitude, ox.stealth) == (4, 9, 4, 4)
    assert "Assumed" in text_of(reply)


async def test_assumed_numbers_follow_an_edit_and_printed_ones_stay(club):
    await club.run(club.gm, "character import", file=("sheet.txt", STALKER.encode()))
    for numbers in ("Str 25", "Str 27, Con 20"):
        await club.run(club.gm, "character edit", numbers=numbers)
    stalker = (await saved(club, club.gm))["Floe Stalker"]
    assert (stalker.climb, stalker.breath, stalker.swim, stalker.fortitude) == (8 + 8, 8 * 20, 20, 7)
    for numbers in ("Climb 16", "Str 10"):
        await club.run(club.gm, "character edit", numbers=numbers)
    assert (await saved(club, club.gm))["Floe Stalker"].climb == 16


async def test_a_line_deleted_in_the_form_is_removed(club):
    reply = await club.run(club.gm, "character import", file=("sheet.txt", STALKER.encode()))
    form, text = await press_edit(club.gm, reply)
    body = text["2"].replace("Swim speed 40\n", "").replace("Breath 128", "")
    accepted(await club.gm.submit_modal(form, text | {"2": body, "3": text["3"].replace("Swim +20\n", "")}))
    stalker = (await saved(club, club.gm))["Floe Stalker"]
    assert (stalker.swim_speed, stalker.breath, stalker.swim, stalker.perception) == (0, None, 5, 9)


async def test_deleting_takes_the_whole_name(club):
    await club.run(club.gm, "character new", name="Harsk")
    assert "whole name" in await club.refused(club.gm, "character delete", character="H")
    assert list(await saved(club, club.gm)) == ["Harsk"]


async def test_the_character_last_edited_joins_and_only_once(club):
    first, second = club.players[:2]
    await club.run(club.gm, "thinice start", **SHEET)
    await club.run(first, "join", name="Al")
    for name in ("Al", "Bo"):
        await club.run(second, "character new", name=name)
    await club.run(second, "character edit", character="Al", numbers="hp 12")
    await club.run(second, "join")
    assert "already joined" in await club.refused(second, "join", character="Al")
    assert [one.name for one in (await club.game()).encounter.creatures] == ["Al", "Al 2"]


async def test_a_player_who_was_handed_followers_can_still_join(club):
    player = club.players[0]
    await club.run(club.gm, "thinice start", **SHEET)
    for name in ("pack horse", "sled", "yeti"):
        await club.run(club.gm, "gm add", name=name, player=player.user)
    await club.run(player, "join")
    assert "already joined" in await club.refused(player, "join")
    assert len((await club.game()).encounter.creatures) == 4
