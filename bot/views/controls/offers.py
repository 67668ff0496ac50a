"""Buttons for one creature, each made only if the rules would accept it now."""

from collections.abc import Iterator, Sequence

from bot.rules.model.creature import Creature, Order
from bot.rules.model.errors import RuleError
from bot.rules.model.grid import Square
from bot.rules.model.sites import Landmark
from bot.rules.movement.standing_orders import order_for
from bot.rules.verbs.chances import Option, each_target, options
from bot.rules.verbs.declaration import Actor
from bot.rules.verbs.registry import VERBS
from bot.table.table_view import TableView
from bot.views.button_ids import Seek
from bot.views.controls.verb_buttons import buttons_for, cue_for
from bot.views.message import Button


class Offers:
    def __init__(self, view: TableView, creature: Creature) -> None:
        self.view, self.sight, self.creature = view, view.sight, creature
        self.actor = Actor(view.sight, creature)
        self._orders: dict[Landmark | Square | int, Order | None] = {}

    def options(self, *verbs: str) -> list[Option]:
        return options(self.sight, self.creature, [VERBS[verb] for verb in verbs])

    def do(self, *verbs: str, at: Square | int | None = None) -> list[Button]:
        if at is None:
            return self.buttons(self.options(*verbs))
        aimed = [one for verb in verbs for one in each_target(self.actor, VERBS[verb], at=at)]
        return self.buttons(aimed)

    def buttons(self, offered: Sequence[Option]) -> list[Button]:
        return buttons_for(self.view, self.creature, offered)

    def go(self, label: str, goal: Landmark | Square | int | None) -> Iterator[Button]:
        if goal is not None and self._order(goal):
            yield Button(label, Seek(cue_for(self.view, self.creature), goal))

    def route_to(self, goal: Landmark | Square | int) -> list[Square]:
        order = self._order(goal)
        return order.route if order else []

    def _order(self, goal: Landmark | Square | int) -> Order | None:
        """Remembered, since it takes a search."""
        if goal not in self._orders:
            try:
                self._orders[goal] = order_for(self.sight, self.creature, goal, None)
            except RuleError:
                self._orders[goal] = None
        return self._orders[goal]
