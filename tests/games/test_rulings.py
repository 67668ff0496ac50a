"""Rulings that are met through a command, and the words that tell them."""

import re

import pytest

from bot.rules.model.grid import Square
from tests.club import button, labels, text_of


@pytest.fixture
async def lake(club):
    await club.run(club.gm, "thinice start", thickness="5 in", width=130, length=130, seed=1)
    await club.join(club.players[0], "C5", name="Ada")
    return club


@pytest.fixture
async def berg(club):
    """Level from A1 to Z26, 100 feet up."""
    await club.run(club.gm, "iceberg start", across=300, height=150, seed=1)
    await club.run(club.gm, "iceberg paint", area="A1:Z26", terrain="gradual", elevation=100)
    await club.join(club.players[0], "C5", name="Ada")
    return club


def seen(club):
    return "\n".join(map(text_of, club.posts()))


async def gm(club, command, /, **options):
    return text_of(await club.run(club.gm, command, **options))


@pytest.mark.parametrize(("name", "at"), [("orca", "H8"), ("polar bear", "P15")])
async def test_arctic_animals_take_no_harm_from_the_sea_or_the_night(lake, name, at):
    await gm(lake, "gm remove", creature="Ada")
    await gm(lake, "thinice paint", area="O14:T19", thickness="shore")
    await gm(lake, "thinice paint", area="G7:L12", thickness="open water")
    await gm(lake, "gm add", name=name, at=at)
    await gm(lake, "gm tick", rounds=30)
    await gm(lake, "gm wait", time="8 hours", temperature=-10)
    [animal] = (await lake.game()).encounter.creatures
    assert (animal.hp, animal.nonlethal) == (animal.sheet.hp, 0)


async def test_a_creature_appears_where_it_is_put_and_vanishes_where_it_was(lake):
    await gm(lake, "gm add", name="wolf", at="M3", hidden=True)
    await gm(lake, "gm edit", creature="wolf", at="H8", hidden=False)
    await gm(lake, "gm edit", creature="wolf", at="T20", hidden=True)
    assert "comes into view at H8" in seen(lake)
    assert not re.search("M3|T20", seen(lake))


async def test_a_player_joins_only_ashore_at_the_landing_or_beside_a_friend(lake):
    player = lake.players[1]
    await gm(lake, "gm add", name="wolf", at="T20", hidden=True)
    await gm(lake, "thinice paint", area="A20", thickness="shore")
    for at in ("E5", "T21", "Z26"):
        assert "beside a friend" in await lake.refused(player, "join", name="Bo", at=at)
    landing = (await lake.game()).encounter.site.landing.name
    for name, at in (("Bo", "D5"), ("Cy", "A20"), ("Di", landing)):
        await lake.run(player, "join", name=name, at=at)
        assert (await lake.creature(name)).at.name == at


async def test_joining_skips_no_climb_and_probes_no_crust(berg):
    await gm(berg, "iceberg paint", area="D5", terrain="cliff", feet=40)
    await gm(berg, "iceberg paint", area="H5", terrain="hidden crevasse")
    summit = (await berg.game()).encounter.site.summit.name
    for at in ("D5", "H5", summit):
        assert "cannot arrive" in await berg.refused(berg.players[1], "join", name="Bo", at=at)


async def test_thinning_gauged_ice_tells_the_players_nothing(lake):
    await lake.run(lake.players[0], "act", action="gauge", modifier=50)
    before = seen(lake), text_of(await lake.run(lake.players[0], "map", format="text"))
    await gm(lake, "thinice paint", area="D4:E6", thickness="1 in")
    assert (seen(lake), text_of(await lake.run(lake.players[0], "map", format="text"))) == before


async def test_no_more_than_fifty_can_be_hidden_by_any_road(lake):
    await gm(lake, "gm add", name="rat", size="tiny", count=50, hidden=True)
    assert "at most 50" in await lake.refused(lake.gm, "gm edit", creature="Ada", hidden=True)
    await lake.run(lake.players[1], "join", name="Bo")


async def test_each_of_a_party_does_what_it_can_and_the_rest_are_named(lake):
    player = lake.players[0]
    for name in ("Bo", "Cy", "Di"):
        await lake.join(player, "C5", name=name)
    told = text_of(await lake.run(player, "act", action="gauge", creature="party", modifier=50))
    assert "gauges" in told
    assert all(name in told for name in ("Bo", "Cy", "Di"))
    await gm(lake, "thinice paint", area="H8", thickness="open water")
    for name in ("Ada", "Bo", "Cy"):
        await gm(lake, "gm edit", creature=name, at="H8")
    told = text_of(await lake.run(player, "act", action="climb", creature="party", modifier=50))
    assert not any(one.in_water for one in (await lake.game()).encounter.creatures)
    assert "Di" in told


async def test_continuing_an_order_that_is_under_way_says_so(lake):
    await lake.run(lake.players[0], "move", to="Z5")
    assert "still on the way" in await lake.refused(lake.players[0], "act", action="continue")


async def test_hp_sets_the_current_figure_and_a_deadly_maximum_is_told_first(lake):
    await gm(lake, "gm edit", creature="Ada", numbers="hp 40")
    for hp in (400, 15):
        await gm(lake, "gm edit", creature="Ada", hp=hp)
        ada = await lake.creature("Ada")
        assert (ada.hp, ada.sheet.hp) == (min(hp, 40), 40)
    for maximum, fate in ((12, "dead at -13"), (24, "dying at -1")):
        assert fate in (
            await lake.refused(lake.gm, "gm edit", creature="Ada", numbers=f"hp {maximum}")
        ).replace("\\", "")


@pytest.mark.parametrize(
    ("name", "size"),
    [("pack horse", "Large"), ("wolves", "Medium"), ("dogs", None), ("Mammoth (Huge)", "Huge")],
)
async def test_a_name_brings_its_preset(lake, name, size):
    assert "Its numbers, from" in await gm(lake, "gm add", name=name)
    animal = (await lake.game()).encounter.creatures[-1]
    assert "no hands" in animal.sheet.traits
    assert size in (None, animal.size.label)


async def test_a_name_with_no_preset_says_so(lake):
    assert "No preset matches" in await gm(lake, "gm add", name="seahorse")


@pytest.mark.parametrize(
    ("site", "landmark"), [("lake", "summit"), ("lake", "shore"), ("lake", "hole"), ("berg", "far shore")]
)
async def test_a_landmark_that_is_not_there_is_refused(club, site, landmark):
    options = {"thickness": "5 in"} if site == "lake" else {"across": 100}
    await club.run(club.gm, "thinice start" if site == "lake" else "iceberg start", seed=1, **options)
    await club.run(club.players[0], "join")
    assert landmark in await club.refused(club.players[0], "move", to=landmark)


async def test_ice_at_half_its_hit_points_breaks_at_two_less(lake):
    """Five inches have 15 hp and break at DC 25."""
    player = lake.players[0]
    await gm(lake, "gm edit", creature="Ada", numbers="Str 24")
    await gm(lake, "thinice paint", area="D5", thickness="5 in")
    assert "2 lower" in text_of(await lake.run(player, "act", action="chop", target="D5"))
    await gm(lake, "gm tick")
    assert "DC 23" in text_of(await lake.run(player, "act", action="break", target="D5", modifier=50))


async def test_the_drowned_are_dead_and_have_no_clocks(lake):
    await gm(lake, "gm edit", creature="Ada", condition="trapped", numbers="Con 1")
    while (await lake.creature("Ada")).in_play:
        await gm(lake, "gm tick")
    status = text_of(await lake.run(lake.players[0], "status"))
    assert "dead" in status
    assert not re.search("(?i)drowning|cold bites", status)


async def test_a_creak_at_a_deadline_leaves_the_round_open_until_the_next(lake):
    await gm(lake, "gm edit", creature="Ada", numbers="Perception +30")
    await gm(lake, "thinice paint", area="K1:L26", thickness="0.5 in")
    await lake.run(lake.players[0], "move", to="Z5")
    await gm(lake, "gm timer", every="60s", early=False)
    for _ in range(2):
        await lake.env.advance_time(61)
    assert (await lake.game()).encounter.round == 2
    assert not (await lake.creature("Ada")).in_water
    await lake.env.advance_time(61)
    assert (await lake.creature("Ada")).in_water
    await gm(lake, "gm undo")
    await gm(lake, "gm tick")
    assert (await lake.creature("Ada")).in_water


async def test_a_month_of_deadly_cold_for_a_crowd_is_bounded_and_says_that_it_stopped(lake):
    await gm(lake, "gm remove", creature="Ada")
    await gm(lake, "gm add", name="Monk", count=150, hp=9999, numbers="cold resistance 5")
    assert "stops there" in await gm(lake, "gm wait", time="30 days", temperature=-150)
    assert 150 < len(await lake.rolls()) < 5_000


@pytest.mark.parametrize("measure", ["height", "depth"])
async def test_a_bad_height_or_depth_is_told_its_own_limit(club, measure):
    words = await club.refused(club.gm, "iceberg start", **{measure: 99_999})
    assert ("2,000 ft" if measure == "height" else "18,000 ft") in words
    assert "across" not in words


async def test_a_route_is_told_leg_by_leg_with_its_jump(berg):
    await gm(berg, "iceberg paint", area="G1:H26", terrain="crevasse")
    await gm(berg, "gm edit", creature="Ada", numbers="Acrobatics +10")
    told = text_of(await berg.run(berg.players[0], "move", to="L5", preview=True))
    assert re.search(
        r"1\. Go 15 ft east to F5\n2\. Jump the crevasse to I5: DC 12, 95%.*\n3\. Go 15 ft east to L5", told
    )
    assert "fall on the way is 5%" in told
    asked = await berg.run(berg.players[0], "move", to="L5")
    assert "5% chance of a fall" in text_of(asked)
    assert button(asked, "Continue (95%)"), labels(asked)


async def test_the_text_map_gives_a_blind_player_walls_friends_foes_and_goals(berg):
    await berg.join(berg.players[1], "C9", name="Bo")
    await gm(berg, "gm add", name="wolf", at="I5")
    await gm(berg, "gm add", name="yeti", at="T20", hidden=True)
    await gm(berg, "iceberg paint", area="C9:D12", terrain="wall", side="north", feet=30)
    told = text_of(await berg.run(berg.players[1], "map", format="text"))
    assert "Around C9" in told
    for words in ("North: a 30-ft ice wall down", "Ada**: 20 ft north", "Wolf** (foe): 40 ft north-east"):
        assert words in told
    assert re.search(r"The summit: \d+ ft [a-z-]+", told)
    assert "yeti" not in told.lower()


@pytest.mark.parametrize("heading", ["north", "south", "east", "west"])
async def test_a_swimmer_left_behind_is_told_how_far_off_the_berg_is(club, heading):
    await gm(club, "iceberg start", across=75, seed=1)
    await gm(club, "iceberg drift", heading=heading)
    await club.join(club.players[0], "A1", name="Ada")
    await gm(club, "gm edit", creature="Ada", numbers="Swim +30, hp 200")
    last = (await club.game()).encounter.site.columns - 1
    await gm(
        club,
        "gm edit",
        creature="Ada",
        at={"north": f"A{last}", "west": Square(last, 0).name}.get(heading, "A1"),
    )
    await gm(club, "gm tick", rounds=4)
    feet = re.search(r"(\d+) ft from the berg", text_of(await club.run(club.players[0], "status")))
    assert int(feet[1]) > (await club.creature("Ada")).astern > 0


async def test_a_break_up_tells_the_days_not_passed_and_the_new_summit(club):
    await gm(club, "iceberg start", kind="super", seed=1)
    await club.run(club.players[0], "join")
    told = await gm(club, "iceberg drift", days=100, water="warm")
    assert "days not passed" in told
    summit = re.search(r"summit at (\w+)", told)[1]
    assert re.search(
        rf"The summit: .* at {summit}\.", text_of(await club.run(club.players[0], "map", format="text"))
    )


async def test_the_gm_alone_hears_why_a_fast_forward_stopped(berg):
    await gm(berg, "gm add", name="yeti", at="X5", hidden=True, numbers="Stealth +60")
    await gm(berg, "gm edit", creature="Ada", numbers="speed 10")
    await berg.run(berg.players[0], "move", to="W5")
    result = await berg.gm.slash(berg.channel, "gm tick", rounds=50)
    assert any(one.ephemeral and "still hidden" in text_of(one) for one in result.followups)
    assert "yeti" not in seen(berg).lower()
