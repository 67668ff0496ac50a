"""What a creature can do, as labels and buttons."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.rules.model.creature import Creature, Luck
from bot.rules.model.grid import Square
from bot.rules.verbs import escapes, ice, own_turn
from bot.rules.verbs.chances import Option, each_target
from bot.rules.verbs.declaration import Actor
from bot.rules.world.visibility import Sight
from bot.table.table_view import TableView
from bot.views.button_ids import Cue, Do
from bot.views.message import Button, percent
from bot.views.wording.verbs import WORDS


def cue_for(view: TableView, creature: Creature) -> Cue:
    return Cue(view.stamp, creature.id, creature.deeds)


def target_name(sight: Sight, option: Option) -> str:
    if isinstance(option.target, Square):
        return option.target.name
    other = sight.encounter.find(option.target)
    return other.name if other else ""


def label_for(sight: Sight, creature: Creature, option: Option) -> str:
    """With the chance of success, where the creature can know it."""
    words = WORDS[option.verb]
    label = (words.in_water.get(creature.depth, words.label) if creature.depth else words.label).format(
        target_name(sight, option)
    )
    if option.chance is None:
        return f"{label} (DC unknown)" if isinstance(option.verb, ice.Break) else label
    return f"{label} ({percent(option.chance)})"


def buttons_for(view: TableView, creature: Creature, options: Sequence[Option]) -> list[Button]:
    """Where taking 10 makes sure of it, that comes before the roll."""
    cue, buttons = cue_for(view, creature), []
    for option in options:
        if _is_worth_taking_ten(view.sight, creature, option):
            sure = Do(cue, option.verb.name, option.target, take_ten=True)
            buttons.append(Button(f"{option.verb.name.capitalize()}, taking 10", sure, ButtonStyle.success))
        buttons.append(
            Button(label_for(view.sight, creature, option), Do(cue, option.verb.name, option.target))
        )
    return buttons


def _is_worth_taking_ten(sight: Sight, creature: Creature, option: Option) -> bool:
    """For a climb or a jump that a 10 makes sure of, and a 1 would not."""
    if creature.in_water or not isinstance(option.verb, escapes.Climb | escapes.Jump | own_turn.Continue):
        return False
    actor, sure = Actor(sight, creature), option._replace(chance=1)
    with_ten, with_one = (
        each_target(actor, option.verb, luck) for luck in (Luck(take_ten=True), Luck(die=1))
    )
    return sure in with_ten and sure not in with_one
