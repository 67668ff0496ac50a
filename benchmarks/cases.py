"""A game that uses every command and control. The seed is never given, so each game has a fresh one."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.maps import make_art
from bot.rules.model.grid import Direction
from bot.views import button_ids
from tests.standin.faults import EDITS, SENDS

FIXTURES = Path(__file__).parents[1] / "tests/sheets/fixtures"
STAT_BLOCK = (FIXTURES / "book.txt").read_text("utf-8")
# A case whose name ends so makes a map or searches one, and has the wider target.
START, ROUTE = "(start)", "(route)"


class Scene(NamedTuple):
    command: str
    options: dict
    creatures: int
    goal: str
    near_goal: str  # No more than 1,000 ft away.


SCENES = {
    "Lake, 4": Scene("thinice start", {}, 4, "far shore", "far shore"),
    "1,000-ft lake, 100": Scene(
        "thinice start", {"width": 1000, "length": 1000}, 100, "far shore", "far shore"
    ),
    "Growler, 4": Scene("iceberg start", {"kind": "growler"}, 4, "summit", "summit"),
    "Five-mile berg, 4": Scene("iceberg start", {"across": 5 * 5280}, 4, "summit", "e 900"),
}


async def play_game(table, scene):
    await keep_characters(table)
    await gather(table, scene)
    await look_around(table, scene)
    await follow_the_odds(table, scene)
    await type_commands(table)
    await move_about(table, scene)
    await pass_time(table)
    await reshape(table, scene)
    await fight(table)
    await wind_up(table, scene)


async def keep_characters(table):
    player = table.player
    await table.submit(player, await table.slash(player, "character import"), {"Stat block": STAT_BLOCK})
    await table.slash(player, "character delete", character="Floe Stalker")
    await table.slash(player, "character new", name="Scout", hp=40, numbers="Fort +8, Climb +8")
    await table.slash(player, "character edit", numbers="Swim +6")
    shown = await table.slash(player, "character show")
    await table.submit(
        player, await table.press(player, shown.message, button_ids.Revise), {"Traits": "darkvision"}
    )


async def gather(table, scene):
    await table.slash(table.gm, scene.command, START, **scene.options)
    await table.slash(table.player, "join")
    menu = (await table.press(table.friend, table.channel.messages[-1], button_ids.Join)).message
    await table.press(table.friend, menu, button_ids.JoinAs, character=None)
    await table.arrange(table.gm, "gm add", name="Guard", count=scene.creatures - 2)
    await table.slash(table.gm, "gm add", name="Porter")
    await table.slash(table.gm, "gm edit", creature="Porter", damage=1)
    await table.slash(table.gm, "gm remove", creature="Porter")


async def look_around(table, scene):
    player, gm = table.player, table.gm
    board = (await table.slash(player, "map")).message
    await table.slash(player, "map", "as text, making its terrain", format="text")
    await table.slash(player, "map", "as text", format="text")
    await table.press(player, (await table.press(player, board, button_ids.Pad)).message, button_ids.Status)
    await table.press(player, (await table.slash(player, "status")).message, button_ids.ShowMap)
    await table.slash(gm, "status", "all", creature="all")
    await table.slash(player, "help")
    await table.slash(player, "thinice check", thickness="3 in", size="large")
    await table.slash(player, "thinice check", "roll", thickness="3 in", size="large", roll=True)
    await table.slash(gm, "gm map", "vtt", format="vtt")
    await table.slash(gm, "gm map")
    await table.slash(gm, "gm map", "all", at="all")
    await table.slash(gm, "gm odds")
    await table.slash(gm, "gm odds", ROUTE, creature="Scout", to=scene.near_goal)
    await table.slash(player, "move", f"preview {ROUTE}", to=scene.goal, preview=True)


async def follow_the_odds(table, scene):
    """The button is pressed for a short way over painted ice, so that every seed offers it."""
    gm = table.gm
    await table.slash(gm, "gm odds", f"all the way {ROUTE}", creature="Scout", to=scene.goal)
    await table.arrange(gm, "thinice paint", area="A1:F6", thickness="12 in")
    await table.arrange(gm, "gm edit", creature="Scout", at="A1")
    odds = await table.arrange(gm, "gm odds", creature="Scout", to="F6")
    await table.press(gm, odds, button_ids.Send, ROUTE)
    await table.arrange(gm, "gm undo", steps=3)


async def type_commands(table):
    await table.arrange(table.gm, "scene save", name="Draft")
    for command, option in list_autocompletes(table.standin.commands.values()):
        filled = {"action": "tie"} if option == "target" else {}
        user = table.gm if command.startswith(("gm", "scene")) else table.player
        await table.suggest(user, command, option, **filled)


async def move_about(table, scene):
    """Each move is undone, so that no seed's bad luck can leave the next one impossible."""
    player = table.player

    async def open_pad():
        await table.slash(table.gm, "gm undo")
        return (await table.press(player, table.channel.messages[-1], button_ids.Pad)).message

    await table.slash(player, "move", ROUTE, to=scene.goal)
    await table.press(player, await open_pad(), button_ids.Seek, ROUTE, goal=scene.goal)
    await table.press(player, await open_pad(), button_ids.Go, direction=Direction.N)
    await table.submit(
        player, await table.press(player, await open_pad(), button_ids.AskWhere), {"Where to?": "n 5"}
    )
    await table.press(player, await open_pad(), button_ids.Do, verb="done")
    await table.slash(table.gm, "gm undo")
    await table.slash(player, "move", to="n 5")
    await table.slash(table.gm, "gm undo")
    acted = await table.slash(player, "act", action="prone")
    await table.press(player, acted.message, button_ids.Done)


async def pass_time(table):
    gm = table.gm
    await table.press(gm, (await table.slash(gm, "gm tick")).message, button_ids.Tick)
    await table.slash(gm, "gm undo")
    await table.slash(gm, "gm redo")
    await table.slash(gm, "gm wait", time="1 hour")
    await table.slash(gm, "gm rules", real_dice=True)
    await table.slash(gm, "gm timer", every="1 day")
    for route in (EDITS, SENDS):
        table.standin.faults.fail(route, 400)  # A post that Discord refuses pauses the timer.
    await table.arrange(gm, "gm rules", real_dice=False)
    await table.press(gm, await table.arrange(gm, "map"), button_ids.Resume)
    await table.slash(table.player, "log")
    await table.press(gm, await table.arrange(gm, "log", secret=True), button_ids.LogPage)


async def reshape(table, scene):
    gm = table.gm
    await table.slash(gm, "thinice paint", area="A1:F6", thickness="12 in")
    await table.arrange(gm, "gm edit", creature="Scout", at="C3")
    await table.slash(table.player, "thinice gauge")
    if scene.command == "iceberg start":
        await table.slash(gm, "iceberg paint", area="A1:B2", terrain="steep")
        await table.slash(gm, "gm spot")
        await table.slash(gm, "iceberg drift")


async def fight(table):
    gm, player = table.gm, table.player
    await table.arrange(gm, "gm tick")
    await table.arrange(gm, "thinice paint", area="A1:F6", thickness="12 in")
    await table.arrange(gm, "gm edit", creature="Scout", at="C3")
    await table.slash(gm, "gm add", "under the ice", name="Ice elemental", at="F6", under=True)
    await table.slash(gm, "move", f"chase {ROUTE}", creature="foes", to="party")
    await table.slash(player, "effect", name="fly", on="Scout", lasts="3 rounds")
    await table.slash(gm, "effect", "clock", name="Dawn", lasts="20 min")
    await table.slash(gm, "move", "pushed", creature="Scout", to="e 5", pace="pushed")
    await table.slash(player, "move", "teleport", to="B2", pace="teleport")
    await table.slash(gm, "thinice blast", at="D4", size=20, damage=20)
    await table.slash(
        gm, "gm edit", "several, with a note", creature="Scout, foes", damage=1, note="Sparks fly."
    )


async def wind_up(table, scene):
    gm, admin = table.gm, table.admin
    await table.slash(gm, "gm share", user=table.friend)
    saved = (await table.slash(gm, "gm export")).message.files["encounter.json"]
    rows = (await table.arrange(gm, "gm map", format="text")).files["map.txt"]
    await table.slash(gm, "gm end")
    await keep_scenes(table, scene)
    if scene.command == "iceberg start":
        await table.slash(gm, "iceberg roll", START, kind=scene.options.get("kind", "super"))
        preview = await table.slash(gm, scene.command, f"preview {START}", preview=True, **scene.options)
        await table.press(gm, preview.message, button_ids.StartBerg, f"reroll {START}", seed=None)
        await table.press(gm, preview.message, button_ids.StartBerg, START)
        await table.arrange(gm, "gm end")
    else:
        await start_own_maps(table, rows)
    await table.slash(gm, "gm import", START, file=("encounter.json", saved))
    await table.slash(admin, "server takeover")
    await table.slash(admin, "server gm-role", role="GM")
    warning = (await table.slash(admin, "server forget")).message
    await table.press(admin, warning, button_ids.Forget)


async def keep_scenes(table, scene):
    gm = table.gm
    ready = "Wreck" if scene.command == "iceberg start" else "Wolves"
    await table.slash(gm, "scene save", name="Prep")
    for name, variant in (("Prep", "saved"), (ready, "ready")):
        await table.slash(gm, "scene start", f"{variant} {START}", name=name)
        await table.arrange(gm, "gm end")
    await table.slash(gm, "scene delete", name="Prep")


async def start_own_maps(table, rows):
    wishes = {
        "current": {"current": "north-east"},
        "map": {"map": ("map.txt", rows)},
        "picture": {"picture": ("art.jpg", make_art())},
    }
    for name, options in wishes.items():
        await table.slash(table.gm, "thinice start", f"{name} {START}", **options)
        await table.arrange(table.gm, "gm end")


def list_commands(registered):
    """Each command's full name, with its options."""
    for command in registered:
        options = command.get("options", [])
        branches = {f"{command['name']} {one['name']}": one for one in options if one["type"] == 1}
        for name, branch in (branches or {command["name"]: command}).items():
            yield name, branch.get("options", [])


def list_autocompletes(registered):
    commands = list_commands(registered)
    return [(name, one["name"]) for name, options in commands for one in options if one.get("autocomplete")]
