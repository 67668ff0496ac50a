"""What a creature can do, as labels and buttons."""

from discord import ButtonStyle

from bot.rules.legality import Option
from bot.rules.model.actions import Verb
from bot.rules.model.creature import Creature, Luck, Place
from bot.rules.model.grid import Square
from bot.rules.prospects import chance_of
from bot.rules.world.visibility import Sight
from bot.table.table_view import TableView
from bot.views.button_ids import Cue, Do
from bot.views.message import Button, percent

LABELS = {
    Verb.SWIM: "Swim to the opening",
    Verb.CLIMB: "Climb to {}",
    Verb.BREAK: "Break the ice",
    Verb.CHOP: "Chop the ice",
    Verb.CONTINUE: "Continue",
    Verb.BACK: "Back off",
    Verb.PRONE: "Go prone",
    Verb.STAND: "Stand up",
    Verb.GAUGE: "Gauge the ice",
    Verb.JUMP: "Jump to {}",
    Verb.HAUL: "Haul {}",
    Verb.THROW: "Throw {} a rope",
    Verb.STABILISE: "Stabilise {}",
    Verb.CUT: "Cut {} loose",
    Verb.AGAIN: "Repeat last move",
    Verb.STOP: "Stop",
    Verb.PITON: "Drive pitons",
    Verb.AID: "Aid {}",
    Verb.TIE: "Tie on to {}",
    Verb.UNTIE: "Untie",
    Verb.CARRY: "Carry {}",
    Verb.RIDE: "Ride {}",
    Verb.DROP: "Put {} down",
    Verb.DISMOUNT: "Dismount",
    Verb.HITCH: "Hitch up {}",
    Verb.DONE: "Done",
}
_ESCAPES = {Verb.SWIM, Verb.CLIMB, Verb.HAUL, Verb.STABILISE}


def cue_for(view: TableView, creature: Creature) -> Cue:
    return Cue(view.stamp, creature.id, creature.deeds)


def target_name(sight: Sight, option: Option) -> str:
    if isinstance(option.target, Square):
        return option.target.name
    other = sight.encounter.find(option.target)
    return other.name if other else ""


def label_for(sight: Sight, creature: Creature, option: Option) -> str:
    """With the chance of success, where the creature can know it."""
    label = LABELS[option.verb].format(target_name(sight, option))
    if option.verb is Verb.SWIM and creature.place is not Place.TRAPPED:
        label = "Swim up" if creature.under_water else "Swim after the berg"
    elif option.verb is Verb.CLIMB and creature.in_water:
        label = "Climb out"
    elif option.verb in (Verb.BREAK, Verb.CHOP) and not creature.in_water:
        label += f" at {target_name(sight, option)}"
    chance = chance_of(sight, creature, *option)
    if chance is None:
        return f"{label} (DC unknown)" if option.verb is Verb.BREAK else label
    return f"{label} ({percent(chance)})"


def buttons_for(view: TableView, creature: Creature, options: list[Option]) -> list[Button]:
    cue, buttons = cue_for(view, creature), []
    for option in options:
        style = ButtonStyle.primary if option.verb in _ESCAPES else ButtonStyle.secondary
        buttons.append(Button(label_for(view.sight, creature, option), Do(cue, *option), style))
        if _is_worth_taking_ten(view.sight, creature, option):
            buttons.append(Button("Climb, taking 10", Do(cue, *option, take_ten=True), ButtonStyle.success))
    return buttons


def _is_worth_taking_ten(sight: Sight, creature: Creature, option: Option) -> bool:
    if option.verb is not Verb.CLIMB or creature.in_water:
        return False
    is_sure_with_ten = chance_of(sight, creature, *option, Luck(take_ten=True)) == 1
    return is_sure_with_ten and chance_of(sight, creature, *option) != 1
