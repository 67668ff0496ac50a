"""Seeded games and random actions of every kind, legal and illegal."""

from contextlib import suppress
from functools import cache
from random import Random

from msgspec.structs import replace

from bot.rules.book.iceberg import roll_figures
from bot.rules.gm import odds
from bot.rules.hazards.effects import SPELLS
from bot.rules.model import actions as do
from bot.rules.model.actions import Condition, Heading
from bot.rules.model.cells import INCH
from bot.rules.model.creature import Luck, Pace, Side
from bot.rules.model.dice import Dice
from bot.rules.model.encounter import Encounter, Rulings
from bot.rules.model.errors import RuleError
from bot.rules.model.grid import OFFSETS, Area, Direction, Square
from bot.rules.model.sheet import Sheet, Trait
from bot.rules.model.sites import Landmark
from bot.rules.model.sizes import Size
from bot.rules.model.terrain import Terrain
from bot.rules.reducer import apply
from bot.rules.verbs.chances import options
from bot.rules.verbs.registry import VERBS
from bot.rules.world.visibility import acting_sight, gm_sight
from bot.terrain import make_berg, make_lake

KINDS = ("sheet", "lake", "river", "growler", "standard", "super")
_ACROSS = {"growler": 75, "standard": 200, "super": 2_500}
_SIZES = [*Size, *[Size.SMALL, Size.LARGE] * 3, *[Size.MEDIUM] * 10]
_NAMES = ("Brakka", "Lia", "Pip", "Oren", "Mule", "Wolf", "Sled")


@cache
def new_game(kind, seed):
    """An encounter with nobody in it yet, and its atlas."""
    if kind in _ACROSS:
        site, atlas = make_berg(seed, roll_figures(Dice(seed), across=_ACROSS[kind]))
    else:
        thickness = (3 * INCH, 3 * INCH) if kind == "sheet" else None
        site, atlas = make_lake(seed, columns=16, rows=16, river=kind == "river", thickness=thickness)
    return Encounter(site, Dice(seed)), atlas


def play(kind, seed, length):
    """Yield (before, atlas, action, after, events) for each random action that is accepted."""
    rng, (encounter, atlas) = Random(f"{kind}{seed}"), new_game(kind, seed)
    for _ in range(length):
        action = random_action(rng, encounter, atlas)
        with suppress(RuleError):
            after, events = apply(encounter, atlas, action)
            yield encounter, atlas, action, after, events
            encounter = encounter if after.ended else after


def random_action(rng, encounter, atlas):
    """Numbers stay within what the commands accept. Squares, targets and verbs need not make sense."""
    return Chooser(rng, encounter, atlas).choose()


class Chooser:
    def __init__(self, rng, encounter, atlas):
        self.rng, self.encounter, self.atlas = rng, encounter, atlas
        able = [one for one in encounter.creatures if one.can_act]
        self.actor = self.pick(*able * 3, *encounter.creatures, None)
        self.needs_company = len(able) < 3

    def choose(self):
        if self.actor is None or (self.needs_company and self.rng.random() < 0.3):
            return self.add()
        weights = {
            self.legal_act: 30,
            self.move: 20,
            self.scout: 4,
            self.send: 2,
            self.end_round: 18,
            self.any_act: 8,
            self.edit: 8,
            self.fight: 12,
            self.paint: 6,
            self.pass_time: 3,
            self.set_rulings: 2,
            self.add: 2,
            lambda: do.Remove((self.anyone(),)): 2,
            do.Spot: 1,
            do.Finish: 0.1,
        }
        return self.rng.choices(list(weights), list(weights.values()))[0]()

    def pick(self, *choices):
        return self.rng.choice(choices)

    def sometimes(self, value, chance=0.2, otherwise=None):
        return value if self.rng.random() < chance else otherwise

    def anyone(self):
        return self.pick(*[one.id for one in self.encounter.creatures] * 5, 404)

    def square(self):
        x, y = self.actor.at if self.actor else self.encounter.site.landing
        reach = self.pick(1, 1, 2, 3, 6, 20)
        return Square(
            max(0, x + self.rng.randint(-reach, reach)), max(0, y + self.rng.randint(-reach, reach))
        )

    def luck(self):
        die = self.sometimes(self.rng.randint(1, 20))
        return Luck(self.sometimes(self.pick(-20, 2, 30), otherwise=0), self.sometimes(True, 0.1, False), die)

    def sheet(self):
        skills = ("fortitude", "reflex", "swim", "climb", "perception", "survival", "acrobatics", "stealth")
        return Sheet(
            self.pick(*_NAMES),
            size=self.pick(*_SIZES),
            speed=self.pick(0, 5, 20, 30, 30, 30, 30, 60),
            swim_speed=self.sometimes(30, 0.1, 0),
            climb_speed=self.sometimes(20, 0.1, 0),
            fly_speed=self.sometimes(40, 0.1, 0),
            hp=self.pick(1, 10, 40, 200),
            strength=self.pick(None, 3, 10, 18, 40),
            con=self.pick(None, 1, 4, 12, 18),
            cold_resistance=self.sometimes(3, otherwise=0),
            traits=frozenset(trait for trait in Trait if self.rng.random() < 0.05)
            | self.sometimes({Trait.OBJECT}, 0.1, set()),
            **{skill: self.pick(-5, 0, 5, 12, 30) for skill in skills},
        )

    def add(self):
        at, hidden = self.sometimes(self.square(), 0.6), self.sometimes(True, 0.15, False)
        load_size = self.sometimes(self.pick(*Size), 0.1)
        owner, under_ice = self.pick(None, 1, 2), self.sometimes(True, 0.1, False)
        side = Side.ALLY if owner else self.pick(*Side)
        return do.Add(self.sheet(), at, self.pick(1, 1, 1, 2), owner, hidden, load_size, side, under_ice)

    def goal(self):
        heading = Heading(self.pick(*Direction), self.pick(None, None, 5, 15, 60))
        return self.pick(self.square(), self.square(), heading, self.pick(*Landmark), self.anyone())

    def party(self, chance):
        some = [one.id for one in self.encounter.creatures if self.rng.random() < 0.7][:5]
        return tuple(self.sometimes(some, chance) or [self.actor.id])

    def move(self):
        return do.Move(self.party(0.15), self.goal(), self.sometimes(self.pick(*Pace), 0.4), self.luck())

    def scout(self):
        return do.Scout(self.party(0.8), self.goal(), self.luck())

    def send(self):
        """Along the routes that the GM's odds find."""
        truth, goal = gm_sight(self.encounter, self.atlas), self.encounter.site.bounds.fit(self.square(), 1)
        with suppress(RuleError):
            movers = odds.movers_for(truth, [*map(self.encounter.find, self.party(0.2))])
            if crossing := odds.best_crossing(
                truth, movers, goal, self.pick(Pace.WALK, Pace.CRAWL, Pace.RUN)
            ):
                return do.Follow(crossing.plans)
        return self.move()

    def offered(self):
        return options(acting_sight(self.encounter, self.atlas), self.actor)

    def legal_act(self):
        """By verb first, so that rare verbs are not crowded out by those with many targets."""
        legal = self.offered()
        if not legal:
            return self.any_act()
        verb = self.pick(*sorted({option.verb.name for option in legal}))
        target = self.pick(*(one.target for one in legal if one.verb.name == verb))
        return do.Act((self.actor.id,), verb, target, self.luck())

    def any_act(self):
        return do.Act(
            (self.actor.id,), self.pick(*VERBS), self.pick(None, self.square(), self.anyone()), self.luck()
        )

    def fight(self):
        who, goal = self.party(0.15), self.pick(self.square(), Heading(self.pick(*Direction), None))
        toward = self.pick(*OFFSETS.values(), (3, -1))
        spread = do.Spread(self.square(), self.pick(5, 15, 30), self.pick(*do.Shape), toward)
        effect = do.Affect(
            self.sometimes((), 0.1, who), self.pick(*SPELLS, "haste"), self.pick(None, 0, 6, 18)
        )
        moves = (kind(who, goal) for kind in (do.Push, do.FiveFootStep, do.Teleport))
        return self.pick(*moves, do.Chase(who), do.Blast(spread, self.pick(3, 20, 60)), effect, effect)

    def end_round(self):
        return do.EndRound(self.pick(1, 1, 1, 1, 3, 12))

    def edit(self):
        changes = {
            "sheet": replace(self.sheet(), name=self.sometimes("Lia", otherwise=self.actor.name)),
            "at": self.square(),
            "owner": self.pick(None, 1),
            "hidden": self.pick(True, False),
            "load_size": self.pick(*Size),
            "side": self.pick(*Side),
            "initiative": self.pick(3, 17),
            "bonus": self.pick(-4, 0, 10),
            "hp": self.pick(-3, 0, 500),
            "damage": self.pick(1, 11, 41),
            "nonlethal": self.pick(1, 10, 60),
            "healing": self.pick(1, 50),
            "condition": self.pick(*Condition),
        }
        chosen = dict(self.rng.sample(list(changes.items()), self.pick(1, 1, 2, 3)))
        return do.Edits((do.Edit(self.sometimes(self.anyone(), 0.1, self.actor.id), **chosen),))

    def paint(self):
        area, terrain = Area.around(self.square(), self.square()), self.pick(*Terrain, Terrain.ICE)
        measure = self.pick(50, 300, 900) if terrain is Terrain.ICE else self.pick(5, 25, 100)
        hidden = terrain is Terrain.CREVASSE and self.pick(True, False)
        paint = do.Paint(area, terrain, measure, hidden, self.sometimes(self.pick(5, 60)))
        wall = do.RaiseWall(area, self.pick(*list(Direction)[:4]), self.pick(0, 10, 80))
        return self.pick(paint, paint, paint, wall, do.Shatter(area), do.Thicken(area, self.pick(-200, 300)))

    def pass_time(self):
        wait = do.Wait(self.pick(1, 25, 480), self.pick(None, 50, 20, -5, -60), self.pick(None, True, False))
        return self.pick(wait, do.Drift(self.pick(1, 3), self.pick(True, False), self.pick(None, *Direction)))

    def set_rulings(self):
        flags = {name: self.pick(True, False) for name in Rulings.__struct_fields__}
        return do.SetRulings(Rulings(**flags | {"fragile_rounds": self.pick(0, 2)}), self.sometimes(-10))
