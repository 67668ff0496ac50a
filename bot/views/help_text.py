"""Help that fits the reader and the moment."""

from bot.table.table_view import TableView
from bot.views.controls import prompts
from bot.views.controls.advice import advice_for
from bot.views.gm.scenes import notes_embeds
from bot.views.message import Message, bold, card, joined
from bot.views.wording.sites import site_words

_FIRST_GAME = """**Your first break, in two commands**
1. `/scene start name:Miller`, then press **Join** and pick Brynja.
2. `/move to:Wren`, then press **End round** until it gives way.

`/scene start` has more scenes, `/thinice start` makes a whole lake, and `/iceberg start` rolls a berg. \
Replies that hold secrets are for your eyes only."""
_NO_GAME = """Nothing is running here. A GM starts with `/scene start`, `/thinice start` or \
`/iceberg start`; that takes a role named GM, the role set by `/server gm-role`, or Manage Server.

Meanwhile `/character import` saves your character, and `/thinice check` tells you what ice will hold."""
_GM = """**You are the GM here.**
`/gm tick` ends the round; `rounds:` fast-forwards until something happens. `/gm timer` ends them for you.
`/gm map` shows the truth, and `/gm spot` rolls who notices whom.
`/gm odds` has each chance of a break; with `creature:` and `to:` it finds the safest route.
`/log secret:True` has the secret rolls.
`/gm add`, `/gm edit` and `/gm remove` handle creatures; `/move` and `/act` take any `creature:`, and \
`/move` also `party`.
{terrain}
`/effect` gives a spell or a condition that runs out, or starts a clock on the board.
`/gm wait` passes time in the cold. `/gm undo` takes back anything.
`/gm rules`, `/gm share`, `/scene save`, `/gm export` and `/gm end` do the rest."""
_PLAYER = """Press **My turn** for a map and buttons, or type:
`/move` to a square (`C7`), a direction (`ne 15`), or a name (`{landmark}`). A far goal carries on each round.
`/act` lists everything else that you can do now. Press **Done** when you have finished.
`/effect` records a spell on you, such as `fly` or `water walk`.
`/map`, `/status` and `/log` show what your character knows.

{tips}"""
_IN_WATER = """Under ice, **swim** to the opening or **break** through; at an edge, **climb** out and crawl \
clear."""
_FRIENDS = "Friends can **throw** a rope, **haul** and **aid**."


def help_message(view: TableView | None, user: int, *, may_start: bool) -> Message:
    if view is None or view.sight.encounter.ended:
        return card("❄️ Floe referees thin ice and icebergs", _FIRST_GAME if may_start else _NO_GAME)
    encounter = view.sight.encounter
    site = site_words(encounter)
    if user in view.gms:
        text = _GM.format(terrain=site.gm_tools)
    else:
        text = _PLAYER.format(landmark=site.usual_goal, tips=joined("\n", site.aim, site.tips))
        if all(creature.owner != user for creature in encounter.creatures):
            text = f"**Start with `/join`**, with a saved character or just a name and size.\n\n{text}"
    if troubled := prompts.in_trouble(view, encounter.creatures):
        who = f"{bold(troubled[0].name)} is" if len(troubled) == 1 else f"{len(troubled)} creatures are"
        way_out = _IN_WATER if troubled[0].in_water else advice_for(view.sight, troubled[0])
        text = f"{who} in trouble. {way_out} {_FRIENDS}\n\n{text}"
    message = card(f"❄️ Help · Round {encounter.round}", text)
    message.embeds += notes_embeds(encounter)  # A player's view has none.
    return message
