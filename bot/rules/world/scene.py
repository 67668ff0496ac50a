"""An encounter while one action is being resolved: the true state, and the events so far."""

from msgspec.structs import replace

from bot.rules.model.creature import Creature, Luck, Side
from bot.rules.model.dice import Check, Roll
from bot.rules.model.encounter import Encounter
from bot.rules.model.errors import RuleError, Why
from bot.rules.model.events import BaseEvent, Who
from bot.rules.world.atlas import Atlas
from bot.rules.world.terrain_map import Ground
from bot.rules.world.visibility import Sight

MOST_EVENTS = 3_000  # A wait or a fast-forward stops once it has told this many.


class Scene(Sight):
    def __init__(self, before: Encounter, atlas: Atlas) -> None:
        encounter = before.copy()
        self._as_they_were = {creature.id: creature for creature in before.creatures}
        self.ground = Ground(encounter, atlas)
        super().__init__(encounter, self.ground, truth=True)
        # Whatever is planned or refused is decided from here, so that neither can give a secret away.
        self.known = Sight(encounter, self.ground.known)
        self.events: list[BaseEvent] = []
        self.luck = Luck()
        # By a hidden creature's id: who first came close to it, even in passing, and how many feet off.
        self.close_calls: dict[int, tuple[Who, int]] = {}

    def creature(self, creature_id: int) -> Creature:
        creature = self.encounter.find(creature_id)
        if creature is None:
            raise RuleError(Why.GONE)
        return creature

    def is_undisturbed(self, creature: Creature) -> bool:
        """Whether neither it nor any terrain has changed."""
        return not self.ground.has_changed and creature == self._as_they_were.get(creature.id)

    def roll(
        self, check: Check, count: int, sides: int, roller: Creature | None = None, purpose: str = ""
    ) -> Roll:
        """A `purpose` gives a secret use of a skill dice of its own, apart from the skill's open uses."""
        return self.encounter.dice.roll(check, count, sides, f"{roller.id if roller else ''}{purpose}")

    def behind_screen(self, roll: Roll) -> Roll:
        return replace(roll, secret=not self.encounter.rulings.open_rolls)

    def tell[E: BaseEvent](self, event: E) -> E:
        """Record an event. Whatever involves a hidden creature is secret."""
        event.round = self.encounter.round
        creatures = [self.creature(who.id) for who in event.creatures]
        event.secret |= any(creature.hidden for creature in creatures)
        event.of_foes = bool(creatures) and all(creature.side is Side.FOE for creature in creatures)
        self.events.append(event)
        return event
