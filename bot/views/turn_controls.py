"""A player's private controls: enough to play a whole scene by buttons."""

from discord import ButtonStyle

from bot.maps import draw_close_up
from bot.rules.events import Event
from bot.rules.model.creature import Creature
from bot.rules.model.grid import Direction
from bot.rules.model.sites import Landmark
from bot.rules.movement.standing_orders import why_immobile
from bot.rules.movement.step_costs import Mover, Way
from bot.rules.verbs.chances import Option, options
from bot.rules.verbs.registry import VERBS
from bot.rules.world import turns
from bot.table.table_view import TableView
from bot.views import button_ids
from bot.views.board import roster_line, timer_line
from bot.views.button_ids import Control, Stride
from bot.views.creatures import clocks
from bot.views.headlines import story
from bot.views.map_messages import planned_route
from bot.views.message import (
    MOST_CHOICES,
    Button,
    Field,
    Form,
    Menu,
    Message,
    card,
    joined,
    plain,
    plural,
)
from bot.views.verb_buttons import buttons_for, cue_for
from bot.views.wording.events import condensed
from bot.views.wording.verbs import WORDS, Offer

_ARROWS = {
    Direction.NW: "↖️",
    Direction.N: "⬆️",
    Direction.NE: "↗️",
    Direction.W: "⬅️",
    Direction.E: "➡️",
    Direction.SW: "↙️",
    Direction.S: "⬇️",
    Direction.SE: "↘️",
}
_QUICK_BUTTONS = 3
_MOST_OTHERS = 5
_DONE = VERBS["done"]


def pad_message(
    view: TableView, creature: Creature, stride: Stride, others: list[Creature], events: list[Event]
) -> Message:
    """`others` are the rest of the user's creatures, and `events` what the last press did."""
    sight = view.sight
    state = joined(
        "\n", roster_line(sight, creature), *clocks(sight, creature), _actions(creature), timer_line(view)
    )
    text = joined("\n\n", story(condensed(events), 1_500), state)
    in_turn = turns.whose_turn(sight.encounter)
    whose = f"Waiting for {plain(in_turn.name)}" if in_turn and in_turn.id != creature.id else "Your turn"
    message = card(f"{whose} · Round {view.stamp.round}", text)
    message.rows = [*_arrow_rows(view, creature, stride), *_deed_rows(view, creature, stride, others)]
    return message.show(draw_close_up(sight, creature.space, planned_route(creature)))


def destination_form(ask: button_ids.AskWhere) -> Form:
    return Form("Move", ask, [Field("Where to?", hint="C7, ne 15, shore, summit or a name")])


def _deed_rows(
    view: TableView, creature: Creature, stride: Stride, others: list[Creature]
) -> list[list[Button] | Menu]:
    """Buttons for the likeliest deeds, and a menu for the rest: smashing the ice should take two taps."""
    legal = [one for one in options(view.sight, creature) if one.verb is not _DONE]
    likely = [
        one for one in legal if Offer.CONTROLS in WORDS[one.verb].offer or _is_urgent(view, creature, one)
    ]
    rest = likely[_QUICK_BUTTONS:] + [one for one in legal if one not in likely]
    choices = _goals(view, creature)
    choices += [("Status", button_ids.Status()), ("The whole board", button_ids.ShowMap())]
    choices += [(f"Switch to {one.name}", button_ids.Pad(one.id, stride)) for one in others[:_MOST_OTHERS]]
    room = MOST_CHOICES - len(choices)
    choices += [(deed.label, deed.control) for deed in buttons_for(view, creature, rest[:room])][:room]
    quick = buttons_for(view, creature, likely[:_QUICK_BUTTONS])
    return [quick, Menu("More: go to, aid, rope, status…", button_ids.Pick(), choices)]


def _is_urgent(view: TableView, creature: Creature, option: Option) -> bool:
    other = view.sight.encounter.find(option.target) if isinstance(option.target, int) else None
    return creature.in_water or bool(other and (other.in_water or other.climb))


def _actions(creature: Creature) -> str:
    left, feet = turns.actions_left(creature), int(creature.turn.feet_left)
    if not (left or feet):
        return "No actions left. A move now starts when the round has ended." if creature.can_act else ""
    return f"{plural(left, 'action')} left" + (f", and {feet} ft of this move" if feet else "")


def _arrow_rows(view: TableView, creature: Creature, stride: Stride) -> list[list[Button]]:
    cue, can_move = cue_for(view, creature), why_immobile(view.sight, creature) is None
    mover = Mover(view.sight, creature)
    arrows = [_arrow(mover, button_ids.Go(cue, way, stride), enabled=can_move) for way in _ARROWS]
    strides = list(Stride)
    next_stride = strides[(strides.index(stride) + 1) % len(strides)]
    can_finish = bool(options(view.sight, creature, [_DONE]))
    refresh = Button("🔄", button_ids.Pad(creature.id, stride))
    return [
        [*arrows[:3], Button(stride.capitalize(), button_ids.Pad(creature.id, next_stride))],
        [arrows[3], refresh, arrows[4], Button("Go to…", button_ids.AskWhere(cue), enabled=can_move)],
        [*arrows[5:], Button("Done", button_ids.Do(cue, _DONE.name), ButtonStyle.success, can_finish)],
    ]


def _arrow(mover: Mover, go: button_ids.Go, *, enabled: bool) -> Button:
    """A step into the water or over an edge does not look like any other."""
    at = mover.creature.at
    step = mover.step(at, at.toward(go.direction))
    if step and (step.way is Way.DIVE or (step.climb and step.climb.down)):
        return Button("🕳️" if step.climb else "🌊", go, ButtonStyle.danger, enabled)
    return Button(_ARROWS[go.direction], go, ButtonStyle.primary, enabled and step is not None)


def _goals(view: TableView, creature: Creature) -> list[tuple[str, Control]]:
    sight, site = view.sight, view.sight.encounter.site
    if why_immobile(sight, creature):
        return []
    cue = cue_for(view, creature)
    friends = [
        one for one in sight.encounter.creatures if one.id != creature.id and one.in_play and not one.hidden
    ]
    friends.sort(key=lambda one: (not one.in_water, one.owner is None))
    apart = [one for one in friends if one.feet_to(creature) > 5][:3]
    goals: list[tuple[str, Landmark | int]] = [(f"the {one}", one) for one in site.landmarks]
    goals += [(one.name, one.id) for one in apart]
    return [(f"Go to {name}", button_ids.Seek(cue, goal)) for name, goal in goals]
