"""A creature's status, and what it has learned."""

from dataclasses import replace

from discord import Embed

from bot.rules.model.creature import Creature
from bot.rules.model.encounter import MOST_CREATURES
from bot.rules.model.grid import Area
from bot.rules.verbs.chances import options
from bot.rules.world.visibility import Sight
from bot.table.table_view import TableView
from bot.views import button_ids
from bot.views.channel import board
from bot.views.characters import sheet_lines
from bot.views.controls.advice import advice_for, outlook
from bot.views.controls.verb_buttons import label_for
from bot.views.creatures import actions_in_words, clocks, hit_points, is_in_trouble
from bot.views.map_messages import ground_in_words
from bot.views.message import ICE, Button, Message, joined, plain

_MOST_DETAILED = 3
_PAGE_ROOM = 2_000


def status_message(view: TableView, shown: list[Creature], user: int, page: int = 0) -> Message:
    """The creatures asked about in full; with none, a page of everyone in brief."""
    is_gm = user in view.gms
    sight = replace(view.sight, truth=is_gm)  # The GM sees everyone's wounds.
    buttons = [Button("My turn", button_ids.Pad()), Button("Map", button_ids.ShowMap())]
    embeds = [_status(sight, one, in_full=one.owner == user or is_gm) for one in shown[:_MOST_DETAILED]]
    if not shown:
        pages = _pages(board.roster_lines(sight, MOST_CREATURES) or ["Nobody yet. Use `/join`."])
        page = min(page, len(pages) - 1)
        title = joined(" · ", "Everyone here", len(pages) > 1 and f"page {page + 1} of {len(pages)}")
        embeds = [Embed(title=title, description=pages[page], colour=ICE)]
        buttons += [Button("Previous", button_ids.Status(page - 1))] if page else []
        buttons += [Button("Next", button_ids.Status(page + 1))] if pages[page + 1 :] else []
    embeds[-1].set_footer(text=board.round_line(sight.encounter))
    return Message(embeds, [buttons])


def _pages(lines: list[str]) -> list[str]:
    pages = lines[:1]
    for line in lines[1:]:
        if len(pages[-1]) + len(line) < _PAGE_ROOM:
            pages[-1] += f"\n{line}"
        else:
            pages.append(line)
    return pages


def _status(sight: Sight, creature: Creature, *, in_full: bool) -> Embed:
    lines = [
        board.roster_line(sight, creature),
        f"{creature.size.label} · {ground_in_words(sight.chart.cell(creature.at))}",
    ]
    lines += clocks(sight, creature)
    if is_in_trouble(sight, creature):
        lines.append(joined(" ", outlook(sight, creature), advice_for(sight, creature)))
    if creature.unsure_of:
        lines.append(f"Unsure of the ice in {Area.around(*creature.unsure_of).name}; someone else may try.")
    if in_full:
        verbs = {option.verb: option for option in options(sight, creature)}
        deeds = [plain(label_for(sight, creature, option)) for option in verbs.values()]
        lines.append(f"{hit_points(creature)} · {actions_in_words(creature)}")
        lines += [f"Loads the ice as {creature.load.label}"] if creature.load_size else []
        lines += [f"{creature.bonus:+} on every check, from the GM"] if creature.bonus else []
        lines += ["", *sheet_lines(creature.sheet), "", f"**Can now:** {' · '.join(deeds) or 'nothing'}"]
    return Embed(description="\n".join(lines)[:1_800], colour=ICE)
