"""A creature's status, and what it has learned."""

from discord import Embed

from bot.rules.model.creature import Creature
from bot.rules.model.grid import Area
from bot.rules.verbs.chances import options
from bot.rules.world import turns
from bot.rules.world.visibility import Sight
from bot.table.table_view import TableView
from bot.views import board, button_ids
from bot.views.characters import sheet_lines
from bot.views.creatures import clocks, hit_points
from bot.views.map_messages import ground_in_words
from bot.views.message import ICE, Button, Message, fit, plain, plural
from bot.views.verb_buttons import label_for

_MOST_DETAILED = 3


def status_message(view: TableView, shown: list[Creature], user: int) -> Message:
    """The creatures asked about in full; with none, everyone in brief."""
    sight = view.sight
    if shown:
        embeds = [
            _status(sight, one, in_full=one.owner == user or user in view.gms)
            for one in shown[:_MOST_DETAILED]
        ]
    else:
        roster = fit(board.roster_lines(sight, 60), 3_900, "/status with a creature's name")
        embeds = [Embed(title="Everyone here", description=roster or "Nobody yet. Use `/join`.", colour=ICE)]
    embeds[-1].set_footer(text=board.round_line(sight.encounter))
    return Message(embeds, [[Button("My turn", button_ids.Pad()), Button("Map", button_ids.ShowMap())]])


def _status(sight: Sight, creature: Creature, *, in_full: bool) -> Embed:
    lines = [
        board.roster_line(sight, creature),
        f"{creature.size.label} · {ground_in_words(sight.chart.cell(creature.at))}",
    ]
    lines += clocks(sight, creature)
    if creature.unsure_of:
        lines.append(f"Unsure of the ice in {Area.around(*creature.unsure_of).name}; someone else may try.")
    if in_full:
        verbs = {option.verb: option for option in options(sight, creature)}
        deeds = [plain(label_for(sight, creature, option)) for option in verbs.values()]
        lines.append(f"{hit_points(creature)} · {plural(turns.actions_left(creature), 'action')} left")
        lines += [f"Loads the ice as {creature.load.label}"] if creature.load_size else []
        lines += [f"{creature.bonus:+} on every check, from the GM"] if creature.bonus else []
        lines += ["", *sheet_lines(creature.sheet), "", f"**Can now:** {' · '.join(deeds) or 'nothing'}"]
    return Embed(description="\n".join(lines)[:1_800], colour=ICE)
