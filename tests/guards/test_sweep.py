"""Every command, control and autocomplete, from everyone who is not this table's GM.

Each is sent to two tables that differ only in their secrets, and the replies must be the same to the byte.
"""

import re
from functools import partial
from typing import get_args

import pytest
from discord import app_commands

from bot.rules.model.creature import Pace
from bot.rules.model.grid import Direction, Square
from bot.rules.model.sites import Landmark
from bot.table.new_games import BergWish
from bot.table.stale_buttons import stamp_of
from bot.views import button_ids as c
from tests.club import refusal
from tests.guards.probes import everything_in, send_button, send_choice, send_command, send_form, state_of

SEED = 987654321
SECRETS = (str(SEED), "Lurker", "7.77", "idden crevasse", "Stealth +100", "🔒")
GM_ONLY, MANAGER, NOT_YOURS = "Only this encounter's GM", "Manage Server", "not yours"
NO_START = "already running|/server gm-role"
NOBODY, ANSWERED, PERSONAL = "No creature|No square|No place|no longer in", "answered", "personal"
FILE = ("encounter.json", b"{}")


def commands_for(accomplice):
    """Each command's cases: its options, and the refusal that they must get."""
    anothers = [({"creature": "Brakka"}, NOT_YOURS), ({"creature": "lurk"}, NOBODY)]
    gm_commands = {
        "thinice paint": {"area": "A1", "thickness": "1"},
        "thinice blast": {"at": "lurk", "size": 20, "damage": 9},
        "iceberg paint": {"area": "A1", "terrain": "pool"},
        "gm add": {"name": "Wolf"},
        "scene save": {"name": "Stolen"},
        "gm edit": {"creature": "Brakka", "player": accomplice},
        "gm remove": {"creature": "lurk"},
        "gm timer": {"every": "60s"},
        "gm wait": {"time": "1 h"},
        "gm share": {"user": accomplice},
        "gm rules": {"open_rolls": True},
        **{name: {} for name in ("iceberg drift", "gm spot", "gm tick", "gm map", "gm odds")},
        **{name: {} for name in ("gm undo", "gm redo", "gm end", "gm export")},
    }
    return {
        **{name: [(options, GM_ONLY)] for name, options in gm_commands.items()},
        **{f"server {name}": [({}, MANAGER)] for name in ("gm-role", "takeover", "forget")},
        "thinice start": [({}, NO_START)],
        "iceberg start": [({"preview": True}, NO_START)],
        "scene start": [({"name": "Wolves"}, NO_START)],
        "scene delete": [({"name": "Prep"}, "There are none yet")],
        "gm import": [({"file": FILE}, NO_START)],
        "thinice gauge": anothers,
        "act": [({"action": "prone"} | who, why) for who, why in anothers],
        "move": [
            ({"to": "n", "preview": flag} | who, why) for who, why in anothers for flag in (False, True)
        ],
        "effect": [
            ({"name": "fly", "on": "lurk"}, NOBODY),
            ({"name": "Dawn", "lasts": "1 h"}, "only the GM"),
        ],
        "map": [({}, ANSWERED), ({"format": "text"}, ANSWERED), ({"at": "lurk"}, NOBODY)],
        "status": [({"creature": "all"}, ANSWERED), ({"creature": "Brakka"}, ANSWERED), anothers[1]],
        "log": [({}, ANSWERED), ({"secret": True}, GM_ONLY)],
        "help": [({}, ANSWERED)],
        "join": [({"name": "Newcomer"}, ANSWERED)],
        "thinice check": [({"thickness": "3", "size": "large"}, ANSWERED)],
        "iceberg roll": [({"kind": "growler"}, PERSONAL)],
        "character import": [({}, ANSWERED)],
        **{
            f"character {name}": [({"character": "Brakka"}, "no saved")]
            for name in ("show", "edit", "delete")
        },
        "character new": [({"name": "Own"}, PERSONAL)],
    }


def controls_for(game, revise):
    """Each control, with the refusal that it must get as a button or menu choice, and as a form."""
    stamp, unknown = stamp_of(game), "do not recognise"
    brakka, lurker = (
        next(one for one in game.encounter.creatures if one.name == n) for n in ("Brakka", "Lurker")
    )
    cases = [
        *(
            (control, GM_ONLY, unknown)
            for control in (c.Tick(stamp), c.Resume(stamp), c.LogPage(0, None, True))
        ),
        *((control, ANSWERED, unknown) for control in (c.ShowMap(), c.Status(), c.LogPage(0, None, False))),
        (c.Send(stamp.epoch, game.record.step, b"\x01", Square(9, 9), Pace.WALK), GM_ONLY, unknown),
        (c.Forget(2.0**40), MANAGER, unknown),
        (c.StartBerg(BergWish(), SEED), NO_START, unknown),
        (c.Done(stamp._replace(round=1)), "from round 1", unknown),
        (c.Join(), ANSWERED, unknown),
        (c.JoinAs(None), "already joined", unknown),
        (c.Pick(), unknown, unknown),
        (c.Paste(), unknown, "stat block"),
        (revise, "no such character", "no such character"),
    ]
    for creature, why in ((brakka, NOT_YOURS), (lurker, NOBODY)):
        cue = c.Cue(stamp, creature.id, creature.deeds)
        deeds = (c.Do(cue, "prone"), c.Go(cue, Direction.N, c.Stride.STEP), c.Seek(cue, Landmark.SUMMIT))
        cases += [
            *((control, why, unknown) for control in (c.Pad(creature.id), *deeds)),
            (c.AskWhere(cue), why, why),
        ]
    return cases


async def set_tables(club):
    """Both have thin ice and Brakka. Only the first has a hidden creature and a hidden crevasse."""
    tables = club.channel, club.guild.create_text_channel("twin")
    made = await club.run(club.players[0], "character new", name="Brakka")
    for channel, inches in zip(tables, ("7.77", "20"), strict=True):
        await club.run(club.gm, "iceberg start", channel=channel, across=60, height=10, seed=SEED)
        await club.run(
            club.gm, "iceberg paint", channel=channel, area="H8:L12", terrain="gradual", elevation=5
        )
        await club.run(club.gm, "thinice paint", channel=channel, area="H8:I9", thickness=inches)
        await club.join(club.players[0], "H8", channel=channel)
        await club.join(club.players[1], "J9", channel=channel, name="Lia")
        await club.run(club.gm, "gm tick", channel=channel)
    await club.run(club.gm, "iceberg paint", area="K10:L10", terrain="hidden crevasse")
    await club.run(club.gm, "gm add", name="Lurker", hidden=True, at="J10", numbers="Stealth 100")
    await club.run(club.gm, "scene save", name="Prep for the Lurker")
    return tables, c.control_in(made.components[0]["components"][0]["custom_id"])


def commands_in(club):
    found = club.env.bot.tree.walk_commands()
    return {one.qualified_name: one for one in found if isinstance(one, app_commands.Command)}


def probes(club, user, game, revise):
    """(what it is, how to send it to a channel, what must come of it)"""
    tree, send = commands_in(club), partial(send_command, club, user)
    for name, cases in commands_for(club.players[1]).items():
        for options, expected in cases:
            yield name, partial(send, name=name, options=options), expected
        for option in (one.name for one in tree[name].parameters if one.autocomplete):
            for filled in suggestion_contexts(tree[name], option):
                yield (name, option), partial(send, name=name, options=filled, focused=option), None
    for control, pressed, submitted in controls_for(game, revise):
        for send, expected in ((send_button, pressed), (send_choice, pressed), (send_form, submitted)):
            yield control, partial(send, user, custom_id=c.id_of(control)), expected


def suggestion_contexts(command, focused):
    has = {one.name for one in command.parameters} - {focused}
    base = {"action": "aid"} if "action" in has else {}
    return [base, base | {"creature": "lurk"}] if "creature" in has else [base]


async def check_sweep(club, user, tables, revise):
    for what, send, expected in probes(club, user, await club.game(), revise):
        before = await state_of(club)
        result, twin = [await send(table) for table in tables]
        words, files = await everything_in(result)
        assert result.acknowledged and not [secret for secret in SECRETS if secret in words], what
        assert expected == PERSONAL or (words, files) == await everything_in(twin), what
        if expected in (ANSWERED, PERSONAL):
            assert result.modal or result.response.embeds, what
        elif expected:
            assert re.search(expected, refusal(result)), what
        assert what == "join" or await state_of(club) == before, what


async def check_direct_messages(club, user, revise):
    before = await state_of(club)
    for what, send, expected in probes(club, user, await club.game(), revise):
        result = await send(user.dm_channel)
        assert "plays in servers" in refusal(result) if expected else result.autocomplete_choices == [], what
    assert await state_of(club) == before


async def check_the_gm_sees_the_secrets(club):
    asked = {
        "gm export": {},
        "gm map": {"format": "text"},
        "status": {"creature": "Lurker"},
        "log": {"secret": True},
    }
    replies = [await club.gm.slash(club.channel, name, **options) for name, options in asked.items()]
    seen = "".join([(await everything_in(reply))[0] for reply in replies])
    assert all(reply.ephemeral for reply in replies)
    assert [secret for secret in SECRETS if secret not in seen] == []


@pytest.mark.slow
async def test_nobody_else_gets_the_gms_powers_or_secrets(club):
    tables, revise = await set_tables(club)
    assert set(commands_for(club.gm)) == set(commands_in(club))
    assert {type(case[0]) for case in controls_for(await club.game(), revise)} == set(get_args(c.Control))
    await check_the_gm_sees_the_secrets(club)
    rival = club.member("Rival", club.gm_role)
    await club.run(
        rival, "thinice start", channel=club.guild.create_text_channel("other"), thickness="3", width=20
    )
    for user in (club.players[1], rival, club.member("Stranger")):
        await check_sweep(club, user, tables, revise)
    await check_direct_messages(club, club.gm.user, revise)
