"""Discord's client may send a suggestion's label in place of its value, so both must mean the same."""

import re

import pytest
from discord.app_commands import Command

from bot.rules.model.position import Depth
from bot.rules.verbs.registry import VERBS
from bot.views.wording.verbs import SOMEONE, WORDS, read_verb
from tests.club import text_of
from tests.marks import mostly_slow

# What a command needs besides the option that is being tried.
NEEDS = {
    "move": {"to": "e 5", "creature": "Ada"},
    "act": {"action": "aid", "creature": "Ada"},
    "thinice blast": {"at": "H8", "size": 5, "damage": 1, "shape": "line", "toward": "n"},
    "effect": {"name": "fly", "on": "Ada", "lasts": "1 min"},
    "gm add": {"name": "Extra"},
    "gm edit": {"bonus": 1},
    "gm odds": {"creature": "Ada", "to": "A1"},
}
SITUATIONS = {
    "on the ice": [],
    "in a hole": [("thinice paint", {"area": "C5", "thickness": "open water"})],
    "trapped": [
        ("thinice paint", {"area": "B4", "thickness": "open water"}),
        ("gm edit", {"creature": "Ada", "condition": "trapped"}),
    ],
    "by a dying friend": [("gm edit", {"creature": "Bo (the Bold)", "hp": -1})],
}


@pytest.mark.parametrize("name", VERBS)
@pytest.mark.parametrize("suffix", ["", " (5%)", " (under 0.1%)", " (DC unknown)"])
def test_every_label_of_every_verb_reads_as_that_verb_and_target(name, suffix):
    verb = VERBS[name]
    for depth in (None, *Depth):
        label = WORDS[verb].in_water.get(depth, WORDS[verb].label)
        for target in ("C7", "Bo (the Bold)", "Rope down", SOMEONE):
            meant = target if "{}" in label and target != SOMEONE else None
            assert read_verb(label.format(target) + suffix) == (verb, meant)


async def outcome(club, command, options):
    """What a command says and does, after which it is taken back."""
    before = await club.game()
    reply = (await club.gm.slash(club.channel, command, **options)).response
    after = (await club.game()).encounter
    if after != before.encounter:
        await club.run(club.gm, "gm undo")
    return bool(reply.embeds), after, text_of(reply)


@pytest.mark.parametrize("situation", mostly_slow(SITUATIONS))
async def test_every_label_that_is_suggested_works_as_its_value(club, situation):
    await club.run(club.gm, "character new", name="Saved (2)")
    await club.run(club.gm, "thinice start", thickness="1 ft", width=50, length=50, seed=1)
    await club.join(club.players[0], "C5", name="Ada")
    await club.join(club.players[1], "D5", name="Bo (the Bold)")
    await club.run(club.gm, "gm add", name="sled", at="C6")
    for command, options in SITUATIONS[situation]:
        await club.run(club.gm, command, **options)
    commands = [one for one in club.env.bot.tree.walk_commands() if isinstance(one, Command)]
    tried = set()
    for command, option in [
        (one.qualified_name, each.name) for one in commands for each in one.parameters if each.autocomplete
    ]:
        if command.startswith("scene"):  # They need a free channel: see tests/scenes/test_saved.py.
            continue
        filled = {key: value for key, value in NEEDS.get(command, {}).items() if key != option}
        choices = await club.gm.autocomplete(club.channel, command, option, "", **filled)
        labelled = [one for one in choices if one["name"] != one["value"]]
        if command == "gm add":
            labelled = labelled[[*SITUATIONS].index(situation) :: 2 * len(SITUATIONS)]
        for choice in labelled:
            by_label, by_value = [
                await outcome(club, command, filled | {option: choice[key]}) for key in ("name", "value")
            ]
            assert by_label[:2] == by_value[:2], (choice, by_label[2])
            assert by_label[0] or SOMEONE in choice["name"], by_label[2]
            tried.add((command, option))
        for choice in (
            [one for one in choices if one not in labelled][-1:]
            if not command.startswith("character")
            else ()
        ):
            is_accepted, _, words = await outcome(club, command, filled | {option: choice["name"]})
            assert is_accepted or not re.search("is called|could be", words), words
    assert tried >= {("act", "action"), ("gm add", "name"), ("gm add", "preset")}
