"""Commands typed in full, and what is suggested on the way."""

import re

import pytest

from bot.practice.command_line import InputError, read_command, split_entries
from bot.practice.suggestions import suggest
from tests.browser import club_channel
from tests.standin.process import ROOT


def read(club, text, uploads=()):
    channel = club_channel(club)
    line = read_command(text, channel.commands(club.gm))
    return line.name, channel.choices(uploads).values(line)


async def test_options_are_read_as_discord_would_send_them(club):
    for text, options in {
        "/move to:far shore creature:party": {"to": "far shore", "creature": "party"},
        "/move  to: e 60   pace:Run preview:true": {"to": "e 60", "pace": "run", "preview": True},
        "/move ne 15": {"to": "ne 15"},
        "/join character:": {},
        '/thinice paint area:A1:E9 thickness:3"': {"area": "A1:E9", "thickness": '3"'},
        '/gm add name:"Al count:2" count:3': {"name": "Al count:2", "count": 3},
        "/gm add name:Al statblock:hp 9\nsenses: none": {"name": "Al", "statblock": "hp 9 senses: none"},
        "/gm wait time:8 hours temperature:-5": {"time": "8 hours", "temperature": -5},
        "/gm share user:@Player 2": {"user": club.players[1]},
        "/gm share user:player 2": {"user": club.players[1]},
    }.items():
        assert read(club, text)[1] == options, text
    first, second = ("a.json", b"1"), ("b.json", b"2")
    assert read(club, "/gm import file:b.json", [first, second])[1] == {"file": second, "part2": first}


async def test_a_slip_is_explained(club):
    for text, words in {
        "/gm pant area:A1": "no command /gm pant",
        "/gm add name:wolf cuont:3": "no option cuont",
        "/gm add name:wolf count:many": "whole number",
        "/move to:A1 to:B2": "twice",
        "/move": "needs its to option",
        "/gm share user:Nobody": "@Player 1",
        "/gm import": "Attach",
    }.items():
        with pytest.raises(InputError, match=words):
            read(club, text)


async def test_every_example_in_the_manual_is_understood(club):
    manual = "\n".join(page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    examples = re.findall(r"(?m)(?:^|`)(/[a-z]+ [a-z ]+:[^`\n]+)", manual)
    assert len(examples) > 20
    for example in examples:
        assert list(read(club, example)[1]) == re.findall(r" ([a-z_\d]+):(?=\S)", example), example


def test_a_command_after_chat_is_never_part_of_the_chat():
    assert split_entries("Watch\nthis\n\n  /gm tick\r\n/map\n") == ["Watch\nthis", "/gm tick", "/map"]


async def test_suggestions_come_before_a_letter_is_typed(club):
    async def offered(text):
        return {one.label: one.text for one in await suggest(club_channel(club), club.gm, text)}

    await club.run(club.gm, "thinice start")
    assert {"/join", "/gm tick"} <= set(await offered("/"))
    assert await offered("/map\n/tick") == {"/gm tick": "/map\n/gm tick "}
    assert (await offered("/move "))["to:"] == "/move to:"
    assert "/move to:far shore " in (await offered("/move to:")).values()
    assert list(await offered("/move to:C7 preview:")) == ["True", "False"]
    assert "to:" not in await offered("/move to:C7 ")
    assert (await offered("/move to:C7 pa"))["pace:"] == "/move to:C7 pace:"
    assert "@Player 1" in await offered("/gm share user:")
    assert not await offered("hello") and not await offered("")
