"""Interactions that Discord's own client would not send, and all that comes back."""

import json

from simcord import interactions
from simcord.actors import _dispatch_actor_interaction as dispatch

from bot.views.button_ids import Pick, id_of

COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
BUTTON, MENU, TEXT_INPUT, STRING = 2, 3, 4, 3


async def send_command(club, user, channel, name, options, focused=None):
    """Whether or not Discord would show this user the command. `focused` asks for autocomplete."""
    tree, (first, *rest) = club.env.bot.tree, name.split()
    root = tree.get_command(first).to_dict(tree)
    leaf, nesting = interactions.walk_to_subcommand(root, rest)
    given, resolved = interactions.build_options(
        club.gm, name, leaf, options, partial=bool(focused), channel_id=club.channel.id
    )
    if focused:
        given.append({"name": focused, "type": STRING, "value": "", "focused": True})
    data = {"id": "1", "name": first, "type": 1, "options": interactions.nest_options(root, nesting, given)}
    return await dispatch(user, AUTOCOMPLETE if focused else COMMAND, channel, data | {"resolved": resolved})


async def send_button(user, channel, custom_id):
    return await dispatch(user, COMPONENT, channel, {"component_type": BUTTON, "custom_id": custom_id})


async def send_choice(user, channel, custom_id):
    data = {"component_type": MENU, "custom_id": id_of(Pick()), "values": [custom_id]}
    return await dispatch(user, COMPONENT, channel, data)


async def send_form(user, channel, custom_id, answers=("south",)):
    inputs = [{"type": TEXT_INPUT, "custom_id": str(n), "value": text} for n, text in enumerate(answers)]
    rows = [{"type": 1, "components": [field]} for field in inputs]
    return await dispatch(user, FORM, channel, {"custom_id": custom_id, "components": rows})


async def everything_in(result):
    """The words, controls, forms, suggestions and files of a reply, without Discord's own ids."""
    words, files = [result.modal, result.autocomplete_choices], []
    for message in filter(None, [result.response, *result.followups]):
        embeds = [(embed.title, embed.description, embed.footer.text) for embed in message.embeds]
        words += [
            message.content,
            embeds,
            message.components,
            [one.description for one in message.attachments],
        ]
        files += [await one.read() for one in message.attachments]
    texts = [file.decode() for file in files if not file.startswith(b"\x89PNG")]
    return json.dumps([words, texts], ensure_ascii=False), files


async def state_of(club, channel=None):
    game = await club.game(channel)
    return game and (game.record, game.encounter)
