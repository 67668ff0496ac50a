"""A private message with the cause and the way forward, and nothing changed."""

import re

import pytest

from bot.discord_io.throttle import Throttle
from bot.rules.model.grid import Area, Square
from tests.club import refusal
from tests.guards.probes import send_button
from tests.guards.tables import SHEET, seat

BAD_STARTS = [
    ("thinice start", {"thickness": "abc"}, "not a thickness.*3 in"),
    ("thinice start", {"thickness": "51 ft"}, "to 50 ft"),
    ("thinice start", {"width": 5_281}, "to 5,280"),
    ("thinice start", {"length": 29}, "from 30"),
    ("thinice start", {"thickness": "3", "width": 0}, "from 5"),
    ("thinice start", {"width": -(2**53) + 1}, "from 30"),
    ("iceberg start", {"across": 52_801}, "15 to 52,800"),
    ("iceberg start", {"across": 14}, "15 to 52,800"),
    ("iceberg start", {"height": 2_001}, "to 2,000"),
    ("iceberg start", {"depth": 18_001}, "to 18,000"),
    ("iceberg start", {"kind": "growler", "across": 500}, "Leave out kind or across"),
    ("thinice check", {"thickness": "2-8", "size": "medium"}, "one thickness"),
    *(
        (name, {}, "no encounter here.*/thinice start")
        for name in ("join", "map", "status", "log", "gm tick")
    ),
    ("move", {"to": "C7"}, "no encounter here"),
    ("gm export", {"previous": True}, "no earlier encounter"),
]
BAD_GM_INPUT = [
    ("thinice start", {}, "already running.*/gm end"),
    ("iceberg start", {}, "already running.*thread"),
    ("thinice paint", {"area": "C3:Z99", "thickness": "3"}, "Z99 is off the map.*A1:H8"),
    ("thinice paint", {"area": "middle", "thickness": "3"}, "C3:F9"),
    ("thinice paint", {"area": "C3", "thickness": "abc"}, "3 in"),
    ("iceberg paint", {"area": "C3", "terrain": "cliff"}, "for icebergs"),
    ("iceberg drift", {}, "for icebergs"),
    ("gm add", {"name": "x" * 33}, "1 to 32"),
    ("gm add", {"name": "Ox", "hp": 10_000}, "hp must be at most 9999"),
    ("gm add", {"name": "Ox", "preset": "dragon"}, "No preset.*Try"),
    ("gm add", {"name": "Ox", "statblock": "hello"}, "stat block"),
    ("gm add", {"name": "Ox", "count": 149}, "at most 150.*/gm remove"),
    ("gm add", {"name": "Ox", "count": 51, "hidden": True}, "at most 50"),
    ("gm edit", {"creature": "Brakka"}, "what to change"),
    ("gm edit", {"creature": "Brakka", "name": "LIA"}, "already a creature named"),
    ("gm edit", {"creature": "Brakka", "damage": 3, "at": "Z9"}, "off the map"),
    ("gm remove", {"creature": "Brakkus"}, "Try Brakka"),
    ("gm timer", {"every": "9s"}, "10 seconds to 14 days"),
    ("gm timer", {"every": "15 days"}, "10 seconds to 14 days"),
    ("gm timer", {"every": "5"}, "needs a unit"),
    ("gm wait", {"time": "31 days"}, "1 minute to 30 days"),
    ("gm wait", {"time": "30s"}, "/gm tick"),
    ("gm undo", {"steps": 5}, "Only 4"),
    ("gm redo", {}, "nothing to redo"),
    ("move", {"to": "A1"}, "Say who"),
]
BAD_PLAYER_INPUT = [
    ("move", {"to": "Z99"}, "off the map.*/map"),
    ("move", {"to": "tavern"}, "No place.*ne 15"),
    ("move", {"to": "C3"}, "already there"),
    ("move", {"to": "C4", "creature": "Lia"}, "not yours.*/gm edit"),
    ("act", {"action": "dance"}, "No action.*Try"),
    ("act", {"action": "stand"}, "already standing"),
    ("act", {"action": "aid", "target": "Nobody"}, "No creature.*Try"),
    ("thinice gauge", {"at": "7C"}, "such as C7"),
    ("map", {"at": "I1"}, "off the map"),
    ("status", {"creature": "Zed"}, "Try Brakka or Lia"),
    ("join", {}, "already joined"),
    ("join", {"name": "Pip", "at": "?"}, "such as C7"),
    ("join", {"character": "Pip"}, "/character import"),
]


async def check_refusals(club, user, cases):
    for command, options, expected in cases:
        assert re.search(expected, await club.refused(user, command, **options)), (command, options)


async def test_with_no_encounter(club):
    await check_refusals(club, club.gm, BAD_STARTS)


async def test_at_a_table(club):
    player, _ = await seat(club)
    await check_refusals(club, club.gm, BAD_GM_INPUT)
    await check_refusals(club, player, BAD_PLAYER_INPUT)
    await club.run(club.gm, "gm end")
    await check_refusals(club, player, [("move", {"to": "A1"}, "has ended"), ("join", {}, "has ended")])


async def test_the_limits_on_painting(club):
    await club.run(club.gm, "thinice start", **SHEET | {"width": 1_005})
    assert "200 squares" in await club.refused(club.gm, "thinice paint", area="all", thickness="3")
    await club.run(club.gm, "thinice paint", area="A1:GR8", thickness="3")


async def test_the_limit_on_all_painting_together(club):
    """Each stroke covers six blocks by six, so the twelfth would pass 400."""
    await club.run(club.gm, "thinice start", **SHEET | {"width": 5_280, "length": 5_280})
    *allowed, last = [Area.at(Square(192 * x, 192 * y), 192).name for x in range(4) for y in range(3)]
    for area in allowed:
        await club.run(club.gm, "thinice paint", area=area, thickness="3")
    assert "in all" in await club.refused(club.gm, "thinice paint", area=last, thickness="3")


async def test_the_limits_on_a_players_creatures_and_on_gms(club):
    player, _ = await seat(club)
    await club.run(club.gm, "gm add", name="Dog", count=10, player=player)
    await club.run(player, "join", name="Twelfth")
    assert "12 creatures" in await club.refused(player, "join", name="Thirteenth")
    for number in range(9):
        await club.run(club.gm, "gm share", user=club.member(f"Friend {number}"))
    assert "10 GMs" in await club.refused(club.gm, "gm share", user=player)


async def test_the_limits_on_uploads(club):
    for command, megabytes in (("character import", 5), ("gm import", 20)):
        file = ("big.json", bytes(megabytes * 2**20 + 1))
        assert f"{megabytes} MB" in await club.refused(club.gm, command, file=file)


@pytest.mark.parametrize(
    ("command", "option", "least", "most"),
    [
        ("tick", "rounds", 1, 200),
        ("undo", "steps", 1, 200),
        ("add", "count", 1, 150),
        ("wait", "temperature", -150, 140),
    ],
)
async def test_the_limits_that_discord_itself_enforces(club, command, option, least, most):
    declared = club.env.bot.tree.get_command("gm").get_command(command).get_parameter(option)
    assert (declared.min_value, declared.max_value) == (least, most)


async def test_a_user_who_floods_the_bot_is_stopped_alone_and_for_a_minute(club):
    services, flooder = club.env.bot.services, club.players[0]
    services.throttle = Throttle(per_second=1)
    # Twice the allowance, in case the minute turns meanwhile.
    replies = [refusal(await send_button(flooder, club.channel, "")) for _ in range(121)]
    assert next(n for n, reply in enumerate(replies) if "try again in a minute" in reply) >= 60
    await club.run(club.players[1], "help")
    await club.env.advance_time(60)
    await club.run(flooder, "help")
