"""Random play that starts with a mount, a sled, ropes and a lurker, so that features keep meeting."""

from random import Random
from typing import NamedTuple

from bot.rules.model import actions as do
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RuleError
from bot.rules.model.grid import Direction
from bot.rules.model.sheet import Sheet, Trait
from bot.rules.model.sizes import Size
from bot.rules.reducer import apply
from bot.rules.world.atlas import Atlas
from bot.scenes.scripts import ready_scripts
from bot.scenes.staging import stage
from tests.rules.random_play import Chooser, new_game
from tests.rules.scenes import Events, Game

SCENES = tuple(ready_scripts())
_BEAST = frozenset({Trait.NO_HANDS})
_CAST = (
    Sheet("Ada", hp=60, climb=8, swim=4, strength=16),
    Sheet("Bo", hp=60, perception=12, survival=10, acrobatics=10),
    Sheet("Cy", size=Size.SMALL, hp=30, swim=-4),
    Sheet("Horse", size=Size.LARGE, speed=50, hp=60, strength=18, traits=_BEAST),
    Sheet("Dog", speed=40, hp=40, traits=_BEAST),
    Sheet("Ox", size=Size.LARGE, hp=60, strength=18, traits=_BEAST),
    Sheet("Elk", speed=50, hp=40, survival=12, traits=_BEAST),
    Sheet("Wagon", size=Size.LARGE, hp=60, traits=frozenset({Trait.OBJECT})),
)


class Step(NamedTuple):
    """One action. If it was refused, `after` is `before`."""

    before: Encounter
    atlas: Atlas
    action: do.Action
    after: Encounter
    events: Events
    refusal: RuleError | None = None


def take(encounter, atlas, action):
    try:
        after, events = apply(encounter, atlas, action)
    except RuleError as error:
        return Step(encounter, atlas, action, encounter, Events(), error)
    return Step(encounter, atlas, action, after, Events(events))


def mixed_play(kind, seed, length):
    """`kind` is a kind of site, or a ready scene. An action that ends the game is then taken back."""
    rng = Random(f"mixed {kind}{seed}")
    game, setting_out = (_scene if kind in SCENES else _expedition)(kind, seed)
    encounter = game.encounter
    for _ in range(length):
        action = setting_out.pop() if setting_out else _Mixer(rng, encounter, game.atlas).choose()
        step = take(encounter, game.atlas, action)
        yield step
        encounter = encounter if step.after.ended else step.after


def _scene(name, seed):
    game = Game(*stage(ready_scripts()[name], seed)[:2])
    game.rule(initiative=seed % 2 == 1)
    return game, [do.Join(sheet, 1) for sheet in _CAST[:3]]


def _expedition(kind, seed):
    game = Game(*new_game(kind, seed))
    landing = game.encounter.site.landing
    for sheet in _CAST:
        game.do(do.Add(sheet, landing, owner=1))
    game.add("Yeti", owner=None, hidden=True, size=Size.HUGE, stealth=30)
    game.edit("Yeti", at=game.encounter.site.bounds.fit(landing._replace(x=landing.x + 6), 3))
    team = ("Dog hitch Wagon", "Ox hitch Wagon", "Elk hitch Wagon")[: 1 + seed % 3]
    for deed in ("Ada ride Horse", *team, "Bo tie Cy", "Bo throw Dog"):
        game.act(*deed.split())
    game.rule(initiative=seed % 2 == 1)
    moves = [do.Move((game[name].id,), do.Heading(Direction.E, 25)) for name in ("Dog", "Horse", "Yeti")]
    return game, [do.Join(Sheet("Di"), 2), *moves]


class _Mixer(Chooser):
    def choose(self):
        if self.actor is None or self.rng.random() < 0.65:
            return super().choose()
        ways = [*[self.company] * 5, *[self.hazard, self.lead, self.go_on] * 2, self.party_act, self.join]
        return self.pick(*ways, *[self.hasten_ending] * 2 * bool(self.encounter.plot))()

    def go_on(self):
        """For one who was stopped."""
        stopped = [one.id for one in self.encounter.creatures if one.order and one.order.halted]
        return do.Act((self.pick(*stopped),), self.pick("risk", "continue")) if stopped else self.scout()

    def hasten_ending(self):
        """Bring the ward and the party to one place, or a clock to its last round."""
        plot, creatures = self.encounter.plot, self.encounter.creatures
        party = [one.id for one in creatures if one.owner or one.id == plot.ward] or [self.actor.id]
        at = self.pick(self.encounter.site.landing, plot.safety.far_corner, self.square())
        return self.pick(
            do.Edits(tuple(do.Edit(one, at=at) for one in party)),
            do.Teleport(tuple(party), at),
            do.Affect((), plot.deadline or plot.hunt, 6),
        )

    def lead(self):
        """A move by a mount, a sled's puller or a lurker."""
        creatures = self.encounter.creatures
        leaders = [one.carrier or one.puller or (one.hidden and one.id) for one in creatures]
        leader = self.pick(*filter(None, leaders), self.actor.id)
        return do.Move((leader,), do.Heading(self.pick(*Direction), self.pick(10, 30)))

    def company(self):
        verb, other = self.pick("ride", "carry", "hitch", "tie", "throw", "haul"), self.anyone()
        offered = [one for one in self.offered() if one.verb.name == verb]
        return do.Act((self.actor.id,), verb, self.pick(*offered).target if offered else other)

    def hazard(self):
        """A change to the ground right under someone."""
        action = self.paint()
        return action.__replace__(
            area=self.actor.space.grown(self.pick(0, 1)).clipped(self.encounter.site.bounds)
        )

    def party_act(self):
        party = tuple(one.id for one in self.encounter.creatures if one.owner and not one.hidden)
        verb = self.pick("gauge", "climb", "swim", "prone", "stand", "continue", "back", "break", "done")
        return do.Act(party or (self.actor.id,), verb)

    def join(self):
        return do.Join(self.sheet(), self.pick(1, 2), self.sometimes(self.square(), 0.7))
