"""The board: the round, who is where, who is still to act, and the timer."""

from discord import ButtonStyle, Embed

from bot.maps import token_labels
from bot.rules.hazards.cold import DAY_SECONDS
from bot.rules.model.creature import Creature
from bot.rules.model.encounter import Encounter
from bot.rules.world import turns
from bot.rules.world.visibility import Sight
from bot.table.table_view import TableView
from bot.views import button_ids
from bot.views.creatures import effect_in_words, hit_points, notes_on
from bot.views.message import ICE, Button, bold, fit, isolated, joined, span_of
from bot.views.wording.sites import site_words

_ROSTER_ROOM = 1_000
_MOST_NAMED = 6
_MOST_ON_BOARD = 30


def board_embed(view: TableView, story: str = "", *, is_under_news: bool = False) -> Embed:
    """Under news it leaves out a scene's aim, since a phone shows only the foot of a long message."""
    encounter = view.sight.encounter
    title = f"{site_words(encounter).name} · {'ended' if encounter.ended else f'Round {encounter.round}'}"
    roster = fit(roster_lines(view.sight, _MOST_ON_BOARD, with_scenery=False), _ROSTER_ROOM, "/status")
    is_empty = not roster or (encounter.plot and not any(one.owner for one in encounter.creatures))
    call = f"Nobody {'has joined' if roster else 'is here'} yet. Press **Join**, or use `/join`."
    clocks = [f"⏳ {effect_in_words(encounter, clock)}" for clock in encounter.clocks]
    parts = [
        story,
        joined("\n", roster, is_empty and not encounter.ended and call),
        joined("\n", not is_under_news and site_words(encounter).aim, *clocks),
        timer_line(view),
    ]
    embed = Embed(title=title, description=joined("\n\n", *parts), colour=ICE)
    return embed.set_footer(text=joined(" · ", waiting_line(encounter), _clock(encounter)) or None)


def roster_lines(sight: Sight, most: int, *, with_scenery: bool = True) -> list[str]:
    """The players' creatures first, unless there is an initiative order. Past `most`, just the names."""
    encounter = sight.encounter
    labels, creatures = token_labels(encounter.creatures), turns.in_order(encounter)
    creatures = [one for one in creatures if with_scenery or not _is_scenery(encounter, one)]
    if not encounter.rulings.initiative:
        creatures.sort(key=lambda one: (one.owner is None, not one.in_party))
    lines = [f"`{labels[one.id]}` {roster_line(sight, one)}" for one in creatures[:most]]
    return lines + [f"{bold(one.name)} {one.at.name}" for one in creatures[most:]]


def _is_scenery(encounter: Encounter, creature: Creature) -> bool:
    is_ward = encounter.plot and encounter.plot.ward == creature.id
    return creature.is_object and not (is_ward or creature.puller or creature.carrier)


def roster_line(sight: Sight, creature: Creature) -> str:
    """Players see the hit points of players' creatures only."""
    is_hurt = creature.hp < creature.sheet.hp or creature.nonlethal
    return joined(
        " · ",
        f"{bold(creature.name)} {creature.at.name}",
        is_hurt and (creature.owner or sight.truth) and hit_points(creature),
        sight.encounter.rulings.initiative
        and creature.initiative is not None
        and f"initiative {creature.initiative}",
        *notes_on(sight, creature),
    )


def waiting_line(encounter: Encounter) -> str:
    if encounter.ended:
        return ""
    if first := turns.whose_turn(encounter):
        return f"{isolated(first.name)}'s turn"
    names = [
        joined(" ", isolated(one.name), _out_of_actions(one) and "(press Done)")
        for one in turns.still_to_act(encounter)
    ]
    if names:
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        return f"Still to act: {', '.join(names[:_MOST_NAMED])}{more}"
    return "Every player has acted" if any(one.owner and one.can_act for one in encounter.creatures) else ""


def round_line(encounter: Encounter) -> str:
    return joined(" · ", f"Round {encounter.round}", waiting_line(encounter))


def _out_of_actions(creature: Creature) -> bool:
    return not (turns.actions_left(creature) or creature.turn.feet_left)


def timer_line(view: TableView) -> str:
    if view.timer is None:
        return ""
    return "⏸️ The timer is paused." if view.timer.paused else f"⏱️ Round ends <t:{int(view.timer.deadline)}:R>"


def turn_buttons(view: TableView) -> list[Button]:
    in_turn = turns.whose_turn(view.sight.encounter)
    return [
        Button("My turn", button_ids.Pad(), ButtonStyle.primary),
        Button("Done", button_ids.Done(view.stamp, in_turn.id if in_turn else None), ButtonStyle.success),
    ]


def board_buttons(view: TableView) -> list[Button]:
    is_empty = not any(one.owner for one in view.sight.encounter.creatures)
    buttons = [
        *(one._replace(style=ButtonStyle.secondary) if is_empty else one for one in turn_buttons(view)),
        Button("Join", button_ids.Join(), ButtonStyle.primary if is_empty else ButtonStyle.secondary),
        Button("End round", button_ids.Tick(view.stamp, view.sight.encounter.held_open)),
    ]
    if view.timer and view.timer.paused:
        buttons.append(Button("Resume timer", button_ids.Resume(view.stamp)))
    return buttons


def _clock(encounter: Encounter) -> str:
    if encounter.seconds < DAY_SECONDS // 24:
        return f"{span_of(encounter.seconds)} gone" if encounter.seconds else ""
    weather = f"{span_of(encounter.seconds // 60 * 60)} gone · {encounter.temperature} °F"
    return joined(" · ", weather, site_words(encounter).journey)
