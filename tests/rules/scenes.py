"""Hand-made scenes. Typed dice and huge modifiers force the outcomes."""

from contextlib import contextmanager
from functools import cache
from typing import get_args

import pytest
from msgspec.structs import replace

from bot.parsing.places import read_square
from bot.rules.events import Event
from bot.rules.model import actions as do
from bot.rules.model.cells import CHUNK_SIDE, INCH, Cell, open_water
from bot.rules.model.creature import Luck
from bot.rules.model.dice import Dice
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RuleError
from bot.rules.model.grid import Area, Square
from bot.rules.model.sheet import Sheet
from bot.rules.model.sites import RELIEF_SIDE, Berg, BergKind, Lake
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.reducer import apply
from bot.rules.verbs.chances import each_target, options
from bot.rules.verbs.declaration import Actor
from bot.rules.verbs.registry import VERBS
from bot.rules.world.atlas import Atlas
from bot.rules.world.visibility import gm_sight, players_sight

KINDS = {kind.__struct_config__.tag for kind in get_args(Event)}
SURE, HOPELESS = 60, -50


def square(name):
    return read_square(name, Area.at(Square(0, 0), 2**14))


def area(name):
    first, _, last = name.partition(":")
    return Area.around(square(first), square(last or first))


@contextmanager
def refused(why):
    with pytest.raises(RuleError) as caught:
        yield
    assert caught.value.why is why


def kind_of(event):
    return event.__struct_config__.tag


def chance_of(sight, creature, verb, target):
    return next(
        one.chance for one in each_target(Actor(sight, creature), VERBS[verb]) if one.target == target
    )


class Events(list):
    @property
    def kinds(self):
        return [kind_of(event) for event in self]

    def of(self, *kinds):
        assert set(kinds) <= KINDS, "There is no such event"
        return [event for event in self if kind_of(event) in kinds]

    @property
    def health(self):
        return [event.health for event in self.of("health_changed")]

    @property
    def obstacles(self):
        return [event.obstacle for event in self.of("halted")]

    def rolls(self, check):
        return [event.roll for event in self if event.roll and event.roll.check == check]

    def dcs(self, check):
        return [roll.dc for roll in self.rolls(check)]


class Game:
    """An encounter played through `apply`, with creatures by name and squares as "C7"."""

    def __init__(self, encounter, atlas):
        self.encounter, self.atlas, self.log = encounter, atlas, Events()

    def __getitem__(self, name):
        return next(one for one in self.encounter.creatures if one.name == name)

    @property
    def truth(self):
        return gm_sight(self.encounter, self.atlas)

    @property
    def seen(self):
        return players_sight(self.encounter, self.atlas)

    def fork(self, seed):
        """The same position with other dice."""
        return Game(replace(self.encounter, dice=Dice(seed)), self.atlas)

    def do(self, action):
        self.encounter, events = apply(self.encounter, self.atlas, action)
        self.log += events
        return Events(events)

    def add(self, name, at=None, *traits, owner=1, hidden=False, count=1, **numbers):
        sheet = Sheet(name, traits=frozenset(traits), **{"hp": 100} | numbers)
        return self.do(do.Add(sheet, at and square(at), count, owner, hidden))

    def edit(self, name, **changes):
        return self.do(do.Edits((do.Edit(self[name].id, **changes),)))

    def rule(self, **rulings):
        return self.do(do.SetRulings(replace(self.encounter.rulings, **rulings)))

    def paint(self, where, terrain, measure=0, **more):
        return self.do(do.Paint(area(where), terrain, measure, **more))

    def freeze(self, where, inches):
        return self.paint(where, Terrain.ICE, round(inches * INCH))

    def move(self, names, goal, pace=None, **luck):
        return self.do(do.Move(self._ids(names), self._aim(goal), pace, Luck(**luck)))

    def act(self, names, verb, target=None, **luck):
        return self.do(do.Act(self._ids(names), verb, self._aim(target), Luck(**luck)))

    def tick(self, rounds=1):
        """Exactly this many rounds, whatever happens in them."""
        return Events(event for _ in range(rounds) for event in self.do(do.EndRound()))

    def at(self, name):
        return self[name].at.name

    def cell(self, name):
        return self.truth.chart.cell(square(name))

    def verbs(self, name):
        return {option.verb.name for option in options(self.seen, self[name])}

    def squares_where(self, test):
        chart = self.truth.chart
        return {at for at in chart.bounds.squares() if test(chart.cell(at))}

    def _ids(self, names):
        return tuple(self[name].id for name in names.split("+"))

    def _aim(self, target):
        if type(target) is not str:
            return target
        return self[target].id if target.isalpha() else square(target)


@cache
def _uniform(cell):
    chunk = open_water(CHUNK_SIDE, CHUNK_SIDE)
    chunk[...] = cell
    return Atlas(lambda key: {key: chunk})


def sheet(inches, *, seed=1, river=False, side=26):
    """Ice of one thickness from edge to edge."""
    landing = Square(side // 2, side // 2)
    site = Lake(columns=side, rows=side, landing=landing, river=river, sheet=True)
    return Game(Encounter(site, Dice(seed)), _uniform(Cell(Terrain.ICE, round(inches * INCH))))


def berg(*, seed=1, side=26, kind=BergKind.STANDARD):
    """A level berg of gradual slope, 100 feet up, from edge to edge. Its summit would be 200 feet up."""
    figures = {"across": 5 * side, "height": 200, "depth": 1_800, "relief": bytes(RELIEF_SIDE**2)}
    site = Berg(columns=side, rows=side, landing=Square(1, 1), summit=Square(5, 5), kind=kind, **figures)
    return Game(Encounter(site, Dice(seed)), _uniform(Cell(Terrain.GRADUAL, elevation=100)))


def hole(*traits, inches=8, river=False, **numbers):
    """Ada swims in a hole at E5, with no fragile ice around it."""
    game = sheet(inches, river=river)
    game.paint("E5", Terrain.WATER)
    game.add("Ada", "E5", *traits, **numbers)
    return game


def trapped(*traits, at="H5", inches=3, river=False, **numbers):
    """Ada is under the ice, some way from a hole at E5."""
    game = hole(*traits, inches=inches, river=river, **numbers)
    game.edit("Ada", at=square(at), condition=do.Condition.TRAPPED)
    return game


def over_thin_ice(*traits, size=Size.MEDIUM, river=False, **numbers):
    """Ada stands at J10 on a patch that is sure to break, in ice that holds anyone."""
    game = sheet(60, river=river)
    game.do(do.Paint(Area.at(square("J10"), size.span), Terrain.ICE, INCH // 2))
    game.add("Ada", "J10", *traits, size=size, **numbers)
    return game
