"""A name pings nobody, formats nothing, and is no formula."""

import json
import re

import pytest

from tests.club import components, text_of
from tests.guards.tables import SHEET

# Each name, and what would show that Discord will read it as more than text.
NAMES = {
    "@everyone <@123> <#1> <t:1:R>": r"@everyone|(?<!\\)<(@123|#1|t:1:)",
    "[x](http://a.bc)": r"(?<!\\)\[x|http://",
    "=1+1;@A1 ``` **||~~_\\": r"(?<!\\)(``|\|\||~~_)",
    "\u202eאבג\u200f 👩\u200d🚀": "[\u202e\u200f]",
    "氷" * 32: "氷{33}",
    '# {0} "x", %s': r"(?m)^# ",
}


async def play_as(club, name):
    """Every reply and post of a scene in which each creature has this name."""
    gm, player, replies = club.gm, club.players[0], []

    async def run(user, command, /, **options):
        replies.append(await club.run(user, command, **options))

    await run(gm, "thinice start", **SHEET)
    await run(player, "character new", name=name)
    await club.join(player, "C3")
    await run(gm, "gm add", name=name, at="D3", count=2)
    own, other, _ = [one.name for one in (await club.game()).encounter.creatures]
    await run(player, "act", action="tie", target=other)
    replies.append(await club.press(player, club.posts()[0], "My turn"))
    await run(gm, "gm edit", creature=other, condition="trapped", damage=1)
    await run(gm, "gm tick")
    await run(player, "thinice gauge")
    for command, options in (("map", {"format": "text"}), ("status", {}), ("log", {}), ("help", {})):
        await run(player, command, **options)
    await run(gm, "gm odds", creature=own, to="C5")
    await club.refused(player, "act", action="prone", creature=other)
    await club.refused(player, "move", to=f"z{name}")
    assert own in await club.suggest(player, "status", "creature")
    assert await club.suggest(player, "act", "action")
    await run(player, "character delete", character=own)
    await run(gm, "gm end")
    return replies


@pytest.mark.parametrize(("name", "live"), NAMES.items(), ids=range(len(NAMES)))
@pytest.mark.thorough
async def test_a_name_stays_text(club, name, live):
    replies = await play_as(club, name)
    for message in (*replies, *club.channel.history()):
        # Discord formats neither footers nor the labels of buttons.
        marked_up = [
            message.content,
            *(text for one in message.embeds for text in (one.title, one.description)),
        ]
        assert not re.search(live, "\n".join(filter(None, marked_up)))
        assert "\u202e" not in text_of(message) + json.dumps(components(message), ensure_ascii=False)
    check_mentions(club)
    creatures = {roll["creature"] for roll in await club.rolls()}
    assert creatures and not any(re.search(r"(^|;)\s*[=+@-]", creature) for creature in creatures)
    saved = ("encounter.json", (await club.export())["encounter.json"])
    before = (await club.game()).encounter.creatures
    await club.run(club.gm, "gm import", file=saved)
    assert (await club.game()).encounter.creatures == before


async def test_a_name_is_no_invitation_to_another_server(club):
    await club.run(club.gm, "thinice start", **SHEET)
    assert (
        "discord.gg/abc" not in (await club.run(club.gm, "join", name="discord.gg/abc")).embeds[0].description
    )


def check_mentions(club):
    bodies = [
        request.json.get("data", request.json)
        for request in club.env.http_requests
        if isinstance(request.json, dict)
    ]
    allowed = [body["allowed_mentions"] for body in bodies if body.get("content") or body.get("embeds")]
    assert allowed and not any(one["parse"] or one.get("roles") for one in allowed)
    assert {int(user) for one in allowed for user in one.get("users", ())} <= {club.players[0].id}


@pytest.mark.parametrize(
    ("shown", "name"), [("\u202e@here", "@here"), ("\u3164", "Player"), ("\u0301", "Player")]
)
async def test_a_players_own_display_name_is_tidied_too(club, shown, name):
    await club.run(club.gm, "thinice start", **SHEET)
    await club.run(club.member(shown), "join")
    assert await club.creature(name)
