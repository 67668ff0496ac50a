"""/gm odds, its buttons and previews, through the real commands."""

import re

import pytest

from bot.views.map_messages import planned_route
from tests.club import button, labels, refusal, text_of


async def start(club, at="A5", **options):
    await club.run(club.gm, "thinice start", **{"thickness": "8 in", "seed": 8} | options)
    await club.join(club.players[0], at, name="Ada")


async def test_the_button_sends_a_creature_by_the_stops_listed(club):
    await start(club, "E16", thickness="2-6 in", water="river")
    reply = await club.run(club.gm, "gm odds", creature="Ada", to="far shore")
    stops = re.search(r"Upright:\*\* 100% in \d+ rounds, ending them on (.*)\.", text_of(reply))[1]
    await club.restart()
    assert reply.ephemeral and (await club.press(club.gm, reply, "Send upright")).ephemeral
    assert "The GM acts for **Ada**" in text_of(club.last_post)
    for stop in stops.split(", "):
        await club.run(club.gm, "gm tick")
        assert (await club.creature("Ada")).at.name == stop
    assert not [roll for roll in await club.rolls() if roll["check"] == "ice"]
    assert not re.search(r"\d in\b|100%", "\n".join(map(text_of, club.posts())))


async def test_the_button_works_once_and_only_while_nothing_has_changed(club):
    await start(club)
    reply = await club.run(club.gm, "gm odds", creature="Ada", to="Z5")
    await club.run(club.gm, "thinice paint", area="G5", thickness="1 in")
    stale = await club.gm.click(reply, custom_id=button(reply, "Send upright")["custom_id"])
    assert "Ask /gm odds again" in refusal(stale) and (await club.creature("Ada")).order is None


async def test_a_riders_odds_are_those_of_the_horse(club):
    await start(club, thickness="5 in")
    await club.run(club.gm, "gm add", name="horse", at="B5")
    await club.run(club.gm, "act", action="ride", creature="Ada", target="Horse")
    text = text_of(await club.run(club.gm, "gm odds", creature="Ada", to="Z5"))
    assert "**Horse** (with **Ada**)" in text and "Upright:** 2.7%" in text


async def test_a_party_is_sent_together_and_every_stop_is_listed(club):
    await start(club)
    await club.join(club.players[1], "A7", name="Bo")
    reply = await club.run(club.gm, "gm odds", creature="party", to="M5")
    listed = await next(file for file in reply.attachments if file.filename == "stops.txt").read()
    assert "100% that all arrive" in text_of(reply) and b"Ada, upright: G5, M5\n" in listed
    await club.press(club.gm, reply, "Send upright")
    assert [one.at.x for one in (await club.game()).encounter.creatures if one.order.stops] == [6, 5]


async def test_a_swimmer_is_given_the_way_but_no_button(club):
    await start(club)
    await club.run(club.gm, "thinice paint", area="A1:C9", thickness="water")
    reply = await club.run(club.gm, "gm odds", creature="Ada", to="M5")
    assert "more than footwork" in text_of(reply) and not labels(reply)


@pytest.mark.parametrize(
    ("action", "cost"),
    [
        (None, "2 move actions (1 round). This round ends on G5."),
        ("gauge", "2 move actions (2 rounds). This round ends on D5."),
        ("prone", "3 move actions (2 rounds). This round ends on D5."),
    ],
)
async def test_a_preview_counts_what_is_left_of_the_round(club, action, cost):
    await start(club)
    if action:
        await club.run(club.players[0], "act", action=action)
    preview = await club.run(club.players[0], "move", to="G5", pace="walk", preview=True)
    assert f"costs 60 ft of movement, {cost}" in text_of(preview)
    await club.run(club.players[0], "move", to="G5", pace="walk")
    assert cost.endswith(f"{(await club.creature('Ada')).at.name}.")


async def test_a_preview_counts_a_climb(club):
    """At a quarter of 30 ft, a 30-ft cliff takes four move actions."""
    await club.run(club.gm, "iceberg start", across=300, height=150, seed=1)
    await club.run(club.gm, "iceberg paint", area="A1:Z26", terrain="gradual", elevation=100)
    await club.run(club.gm, "iceberg paint", area="F1:F26", terrain="cliff", feet=30)
    await club.join(club.players[0], "E12", name="Ada")
    text = text_of(await club.run(club.players[0], "move", to="F12", preview=True))
    assert "30 ft of climbing, 4 move actions (2 rounds, if every check succeeds)" in text
    assert "This round ends on E12" in text


async def test_the_way_ahead_of_a_creature_that_was_sent_is_not_drawn_for_the_players(club):
    await start(club)
    await club.press(club.gm, await club.run(club.gm, "gm odds", creature="Ada", to="Z5"), "Send upright")
    ada = await club.creature("Ada")
    assert ada.order.route and not planned_route(ada)


@pytest.mark.parametrize(
    ("who", "words"), [("party", "wait for each other"), ("Ada", "within reach of its rope")]
)
async def test_a_rope_on_a_rider_is_told_like_one_on_the_mount(club, who, words):
    await start(club)
    await club.run(club.gm, "gm add", name="Horse", at="A5")
    await club.run(club.gm, "gm add", name="Guide", at="A4")
    await club.run(club.gm, "act", action="ride", creature="Ada", target="Horse")
    await club.run(club.gm, "act", action="tie", creature="Guide", target="Ada")
    assert words in text_of(await club.run(club.gm, "gm odds", creature=who, to="Z5"))


@pytest.mark.parametrize("who", ["party", "Ada"])
async def test_the_rope_is_not_blamed_where_untying_would_not_help(club, who):
    await start(club)
    await club.run(club.gm, "gm add", name="Guide", at="A4")
    await club.run(club.gm, "act", action="tie", creature="Guide", target="Ada")
    await club.run(club.gm, "thinice paint", area="M1:P30", thickness="water")
    text = text_of(await club.run(club.gm, "gm odds", creature=who, to="Z5"))
    assert "I found no" in text and "rope" not in text


async def test_a_party_that_is_told_to_untie_then_has_a_route(club):
    """The rope goes on to someone who stays behind."""
    await start(club)
    await club.run(club.gm, "gm add", name="Guide", at="A4")
    await club.run(club.gm, "gm add", name="Anchor", at="A3")
    await club.run(club.gm, "act", action="tie", creature="Anchor", target="Guide")
    await club.run(club.gm, "act", action="tie", creature="Guide", target="Ada")
    assert "Untie" in text_of(await club.run(club.gm, "gm odds", creature="Ada, Guide", to="Z5"))
    await club.run(club.gm, "gm tick")
    await club.run(club.gm, "act", action="untie", creature="Anchor")
    assert "100% that all arrive" in text_of(
        await club.run(club.gm, "gm odds", creature="Ada, Guide", to="Z5")
    )


async def test_a_team_below_a_cliff_is_told_that_it_cannot_climb(club):
    await club.run(club.gm, "iceberg start", across=300, height=150, seed=1)
    await club.run(club.gm, "iceberg paint", area="A1:Z26", terrain="gradual", elevation=100)
    await club.run(club.gm, "iceberg paint", area="L10:P14", terrain="cliff", feet=30)
    await club.run(club.gm, "gm add", name="Sled", at="C12")
    await club.run(club.gm, "gm add", name="Dog", at="D12")
    await club.run(club.gm, "act", action="hitch", creature="Dog", target="Sled")
    assert "cannot swim, climb or jump" in text_of(
        await club.run(club.gm, "gm odds", creature="Dog", to="N12")
    )
