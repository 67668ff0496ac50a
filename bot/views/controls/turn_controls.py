"""A player's private controls: enough to play a whole scene by buttons."""

from typing import NamedTuple

from discord import ButtonStyle

from bot.maps import draw_close_up
from bot.rules.events import Event
from bot.rules.model.creature import Creature
from bot.rules.model.errors import RuleError
from bot.rules.model.grid import Direction
from bot.rules.model.sites import Landmark
from bot.rules.movement.goals import find_landmark
from bot.rules.movement.standing_orders import why_immobile
from bot.rules.movement.step_costs import Mover, Way
from bot.rules.verbs.chances import options
from bot.rules.verbs.registry import VERBS
from bot.rules.world import turns
from bot.rules.world.visibility import Sight
from bot.table.table_view import TableView
from bot.views import button_ids
from bot.views.button_ids import Control, Stride
from bot.views.channel.board import roster_line, timer_line
from bot.views.channel.headlines import story
from bot.views.controls.advice import advice_for, calls_for_advice, outlook
from bot.views.controls.prompts import steps_for
from bot.views.controls.verb_buttons import buttons_for, cue_for
from bot.views.creatures import actions_in_words, clocks, is_in_trouble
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
)
from bot.views.wording.events import condensed
from bot.views.wording.verbs import WORDS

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


class Press(NamedTuple):
    """The press that drew these controls. Under the finger they leave nothing for a second tap to set off."""

    control: Control
    at: float
    slot: int | None  # Its place in the top row, if it was there.
    label: str


def pad_message(
    view: TableView,
    creature: Creature,
    stride: Stride,
    others: list[Creature],
    events: list[Event],
    press: Press | None = None,
) -> Message:
    """`others` are the rest of the user's creatures, and `events` what the last press did.

    A chat grows upward from its foot, so the compass comes last, where nothing above can shift it.
    """
    sight = view.sight
    is_new_plight = is_in_trouble(sight, creature) and calls_for_advice(creature, events)
    plight = *clocks(sight, creature), outlook(sight, creature), is_new_plight and advice_for(sight, creature)
    state = joined("\n", roster_line(sight, creature), *plight, _actions(creature), timer_line(view))
    text = joined("\n\n", story(condensed(events), 1_500), state)
    in_turn = turns.whose_turn(sight.encounter)
    whose = f"Waiting for {plain(in_turn.name)}" if in_turn and in_turn.id != creature.id else "Your turn"
    message = card(f"{whose} · Round {view.stamp.round}", text)
    message.rows = [
        *_deed_rows(view, creature, stride, others, press),
        *_arrow_rows(view, creature, stride, press),
    ]
    return message.show(draw_close_up(sight, creature.space, planned_route(creature)))


def destination_form(ask: button_ids.AskWhere) -> Form:
    return Form("Move", ask, [Field("Where to?", hint="C7, ne 15, shore, summit or a name")])


def _deed_rows(
    view: TableView, creature: Creature, stride: Stride, others: list[Creature], press: Press | None
) -> list[list[Button] | Menu]:
    """Buttons for the likeliest deeds, and a menu for the rest: smashing the ice should take two taps."""
    legal = [one for one in options(view.sight, creature) if one.verb is not _DONE]
    foes = {one.id for one in view.sight.encounter.creatures if not one.in_party}
    legal.sort(key=lambda one: one.target in foes)  # A full menu loses its end.
    everyday = buttons_for(view, creature, [one for one in legal if WORDS[one.verb].is_everyday])
    deeds = {one.control: one for one in steps_for(view, creature)}
    deeds |= {one.control: one for one in everyday if one.control not in deeds}
    quick = list(deeds.values())[:_QUICK_BUTTONS]
    deeds |= {one.control: one for one in buttons_for(view, creature, legal[:MOST_CHOICES])}
    choices = _goals(view, creature)
    choices += [("Status", button_ids.Status()), ("The whole board", button_ids.ShowMap())]
    choices += [(f"Switch to {one.name}", button_ids.Pad(one.id, stride)) for one in others[:_MOST_OTHERS]]
    listed = {control for _, control in choices}
    choices += [
        (one.label, one.control) for one in [*deeds.values()][len(quick) :] if one.control not in listed
    ]
    if press and press.slot is not None:
        quick.insert(press.slot, Button(f"✓ {press.label}", press.control, enabled=False))
    return [quick, Menu("More: go to, aid, rope, status…", button_ids.Pick(), choices[:MOST_CHOICES])]


def _actions(creature: Creature) -> str:
    if not creature.can_act:
        return ""
    is_spent = not (turns.actions_left(creature) or creature.turn.feet_left)
    return joined(
        ". ", actions_in_words(creature), is_spent and "A move now starts when the round has ended."
    )


def _arrow_rows(
    view: TableView, creature: Creature, stride: Stride, press: Press | None
) -> list[list[Button]]:
    cue, can_move = cue_for(view, creature), why_immobile(view.sight, creature) is None
    mover = Mover(view.sight, creature)
    pressed = (
        {press.control.direction: press.at} if press and isinstance(press.control, button_ids.Go) else {}
    )
    goes = [button_ids.Go(cue, way, stride, pressed.get(way, 0)) for way in _ARROWS]
    arrows = [_arrow(mover, go, enabled=can_move) for go in goes]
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
    friends.sort(key=lambda one: (not one.in_water, one.owner is None, not one.in_party))
    apart = [one for one in friends if one.feet_to(creature) > 5][:3]
    elsewhere = [one for one in site.landmarks if not _is_at(sight, creature, one)]
    goals: list[tuple[str, Landmark | int]] = [(f"the {one}", one) for one in elsewhere]
    goals += [(one.name, one.id) for one in apart]
    return [(f"Go to {name}", button_ids.Seek(cue, goal)) for name, goal in goals]


def _is_at(sight: Sight, creature: Creature, landmark: Landmark) -> bool:
    try:
        return creature.is_afoot and find_landmark(sight, landmark, creature.at) == creature.at
    except RuleError:
        return False
