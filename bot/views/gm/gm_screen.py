"""Behind the GM's screen. Everything here holds secrets, and is only ever sent privately."""

from discord import ButtonStyle

from bot.maps import WHOLE_MAP_SIDE, WIDEST_VIEW, Extent, Focus, draw_berg
from bot.maps.vtt import PIXELS_PER_SQUARE, export_battle_map
from bot.rules.events import Event
from bot.rules.gm.events import Reshaped
from bot.rules.model.cells import INCH
from bot.rules.model.grid import SQUARE_FEET
from bot.rules.model.sites import Berg
from bot.rules.world.visibility import Sight
from bot.table.new_games import BergWish
from bot.views import button_ids
from bot.views.channel import board
from bot.views.channel.headlines import story, story_embed
from bot.views.gm.odds import risk_lines
from bot.views.gm.scenes import notes_embeds
from bot.views.map_messages import with_map
from bot.views.message import SLATE, Button, File, Message, card, fit, joined
from bot.views.reference import berg_lines
from bot.views.wording.sites import site_words

_NEXT_STEPS = (
    "Players press **Join**. Add others with `/gm add`, end each round with `/gm tick` or `/gm timer`, "
    "and see the truth again with `/gm map`."
)


def start_message(sight: Sight, events: list[Event]) -> Message:
    site = sight.encounter.site
    if isinstance(site, Berg):
        lines = berg_lines(site, events)
    else:
        inches = "–".join(dict.fromkeys(f"{end / INCH:g}" for end in (site.thinnest, site.thickest)))
        lines = [f"{site.columns * SQUARE_FEET} × {site.rows * SQUARE_FEET} ft, with ice {inches} in thick."]
        if site.art and not site.drawn:
            lines.append("Your picture is only a backdrop. Match the ground to it with `/thinice paint`.")
    text = "\n".join([*lines, f"Seed `{sight.encounter.dice.seed}`", "", _NEXT_STEPS])
    name = site_words(sight.encounter).name
    message = card(f"🔒 {name}" if sight.encounter.plot else f"🔒 Your {name.lower()}", text, SLATE)
    message.embeds[:0] = notes_embeds(sight.encounter)
    return _with_true_map(message, sight, Extent.ALL if max(site.columns, site.rows) <= WIDEST_VIEW else None)


def berg_preview(sight: Sight, events: list[Event], wish: BergWish) -> Message:
    site, seed = sight.encounter.site.as_berg(), sight.encounter.dice.seed
    message = card("🔒 A berg to consider", "\n".join([*berg_lines(site, events), f"Seed `{seed}`"]), SLATE)
    start = Button("Start here", button_ids.StartBerg(wish, seed), ButtonStyle.success)
    message.rows = [[start, Button("Reroll", button_ids.StartBerg(wish))]]
    return message.show(draw_berg(sight), "berg")


def true_map(sight: Sight, focus: Focus, *, as_text: bool) -> Message:
    roster = fit(board.roster_lines(sight, 30), 2_000, "/status")
    text = joined("\n\n", roster, fit(risk_lines(sight), 900, "/gm odds")) or "Nobody is here yet."
    message = card(f"🔒 The true map · Round {sight.encounter.round}", text, SLATE)
    return with_map(message, sight, focus, as_text=True) if as_text else _with_true_map(message, sight, focus)


def vtt_message(sight: Sight, focus: Focus) -> Message:
    area, picture, universal_vtt = export_battle_map(sight, focus)
    bounds = sight.chart.bounds
    text = joined(
        "\n",
        f"{area.name}: {area.columns} × {area.rows} squares of {PIXELS_PER_SQUARE} px, with no secrets.",
        area != bounds and f"The whole map is {bounds.name}. Choose another part with `at`.",
        "**Foundry:** import `map.dd2vtt`, which has the walls, with Universal Battlemap Importer.",
        "**Roll20 and others:** stretch `map.png` over a page of that many squares.",
    )
    message = card("A battle map", text, SLATE).show(picture)
    message.files.append(File("map.dd2vtt", universal_vtt))
    return message


def _with_true_map(message: Message, sight: Sight, focus: Focus) -> Message:
    bounds = sight.chart.bounds
    if focus is not Extent.ALL and max(bounds.columns, bounds.rows) > WHOLE_MAP_SIDE:
        message.embeds[-1].set_footer(text=f"Part of {bounds.name}. /gm map at:all shows more.")
    return with_map(message, sight, focus)


def receipt(events: list[Event]) -> Message:
    """All that an action did, secrets too."""
    embed = story_embed([event for event in events if not isinstance(event, Reshaped)])
    embed.title, embed.colour = "🔒 Done", SLATE
    return Message([embed])


def aside(events: list[Event]) -> Message:
    return card("🔒 For your eyes only", story(events, 3_000), SLATE)
