"""A table of players who only press the first button of each prompt, and scenes for them to get out of."""

from random import Random

from bot.rules.model import actions as do
from bot.rules.model.creature import Luck
from bot.rules.model.grid import Direction
from bot.rules.model.sheet import Trait
from bot.rules.model.terrain import Terrain
from bot.rules.world.visibility import public_events
from bot.table.stale_buttons import Stamp
from bot.table.table_view import TableView
from bot.views import button_ids
from bot.views.controls import prompts
from bot.views.wording.events import tagged
from bot.views.wording.telling import Tag
from tests.rules.scenes import HOPELESS, area, berg, sheet, square

MOST_PRESSES_A_ROUND = 12


def view_of(game):
    return TableView(game.seen, Stamp(1, game.encounter.round), None, (99,))


def offered(game, events=()):
    """The rows of buttons under these events."""
    view = view_of(game)
    everyone = view.sight.encounter.creatures
    stopped = {event.creatures[-1].id for event in tagged(public_events(events), Tag.PROMPTS)}
    warned = [one for one in everyone if one.id in stopped]
    return prompts.prompt_rows(view, prompts.in_trouble(view, everyone), warned)


def labels_for(game, name, events=()):
    """Without the name or the odds."""
    buttons = [
        one for row in offered(game, events) for one in row if one.control.cue.creature == game[name].id
    ]
    return [one.label.removeprefix(f"{name}: ").partition(" (")[0] for one in buttons]


def action_of(control):
    if isinstance(control, button_ids.Seek):
        return do.Move((control.cue.creature,), control.goal)
    return do.Act((control.cue.creature,), control.verb, control.target, Luck(take_ten=control.take_ten))


def try_each(game, rows):
    """On a copy of the game. No button may be refused, or only repeat a stop."""
    controls = [button.control for row in rows for button in row]
    assert len(set(controls)) == len(controls)
    for control in controls:
        kinds = game.fork(0).do(action_of(control)).kinds
        assert kinds != ["halted"] or getattr(control, "verb", None) != "continue", control


def play_round(game, events, is_over):
    for _ in range(MOST_PRESSES_A_ROUND):
        rows = offered(game, events)
        try_each(game, rows)
        if not rows or is_over(game):
            return game.tick()
        events = game.do(action_of(rows[0][0].control))
    raise AssertionError(f"The first button leads nowhere: {game.log.kinds[-MOST_PRESSES_A_ROUND:]}")


def is_safe(game, name):
    one = game[name]
    cell = game.cell(one.at.name)
    return one.is_afoot and not cell.fragile and cell.terrain != Terrain.CREVASSE


def _add(game, rng, name, at, **numbers):
    skills = {"swim": rng.randint(4, 9), "climb": rng.randint(2, 8), "strength": rng.randint(14, 18)}
    game.add(name, at, Trait.DARKVISION, owner=len(game.encounter.creatures) + 1, **skills | numbers)


def _knock_out(game, name):
    game.edit(name, nonlethal=100, damage=1)


def through_the_ice(seed):
    """Ada goes in, with a friend somewhere on the thick ice."""
    rng, game = Random(seed), sheet(60, seed=seed)
    game.freeze("J10", 0.5)
    _add(game, rng, "Ada", "J10")
    _add(game, rng, "Bo", rng.choice(["G10", "M14", "Z26"]))
    game.tick()
    return game, lambda game: is_safe(game, "Ada")


def in_wide_water(seed):
    """Ada could never climb out unaided."""
    rng, game = Random(seed), sheet(60, seed=seed)
    game.paint("H8:L12", Terrain.WATER)
    _add(game, rng, "Ada", "J10", climb=-3, swim=10)
    _add(game, rng, "Bo", rng.choice(["F10", "N14", "Z26"]))
    return game, lambda game: is_safe(game, "Ada")


def unconscious_in_the_water(seed):
    rng, game = Random(seed), sheet(60, seed=seed)
    game.paint(rng.choice(["J10", "J8:L12"]), Terrain.WATER)
    game.add("Ada", "J10", Trait.NO_BREATH, Trait.CONSTANT_ENDURE_ELEMENTS)
    _knock_out(game, "Ada")
    _add(game, rng, "Bo", rng.choice(["I10", "M14", "C3"]))
    return game, lambda game: game["Ada"].is_afoot


def unconscious_under_the_ice(seed):
    rng, game = Random(seed), sheet(8, seed=seed)
    game.add("Ada", "J10", Trait.NO_BREATH, Trait.CONSTANT_ENDURE_ELEMENTS)
    game.edit("Ada", condition=do.Condition.TRAPPED)
    _knock_out(game, "Ada")
    _add(game, rng, "Bo", rng.choice(["I10", "M14", "C3"]))
    return game, lambda game: game["Ada"].is_afoot


def _fallen(seed):
    rng, game = Random(seed), berg(seed=seed)
    game.paint(rng.choice(["J1:J26", "J1:K26"]), Terrain.CREVASSE, rng.choice([20, 30]), hidden=True)
    _add(game, rng, "Ada", "H10", perception=HOPELESS)
    _add(game, rng, "Bo", rng.choice(["G10", "D14", "A26", "P12"]))
    game.move("Ada", "N10")
    return game


def down_a_crevasse(seed):
    game = _fallen(seed)
    return game, lambda game: is_safe(game, "Ada")


def unconscious_down_a_crevasse(seed):
    game = _fallen(seed)
    _knock_out(game, "Ada")
    return game, lambda game: is_safe(game, "Ada") and is_safe(game, "Bo")


def at_a_wall(seed):
    rng, game = Random(seed), berg(seed=seed)
    top, side = ("E1:E26", Direction.E) if seed % 2 else ("F1:F26", Direction.W)
    game.do(do.RaiseWall(area(top), side, rng.choice([10, 15])))
    _add(game, rng, "Ada", "C10", climb=rng.randint(5, 9))
    game.move("Ada", "H10")
    return game, lambda game: game["Ada"].at.x >= square("F1").x


def on_a_taut_rope(seed):
    rng, game = Random(seed), berg(seed=seed)
    _add(game, rng, "Ada", "B10")
    _add(game, rng, "Bo", "A10")
    game.act("Ada", "tie", "Bo")
    goal = rng.choice(["Z10", "T24", "R1"])
    game.move("Ada", goal)
    return game, lambda game: game.at("Ada") == goal


SCENES = [
    through_the_ice,
    in_wide_water,
    unconscious_in_the_water,
    unconscious_under_the_ice,
    down_a_crevasse,
    unconscious_down_a_crevasse,
    at_a_wall,
    on_a_taut_rope,
]
