"""What the message box offers next: commands, then options, then values."""

import re
from contextlib import suppress
from dataclasses import dataclass

from simcord import MemberActor

from bot.practice.channel import Channel
from bot.practice.command_line import CommandLine, InputError, read_command, split_entries


@dataclass
class Suggestion:
    label: str
    detail: str
    # All that is before the caret, once this is chosen.
    text: str


async def suggest(channel: Channel, viewer: MemberActor, text: str) -> list[Suggestion]:
    entry = text[text.rindex(split_entries(text)[-1]) :]
    if not entry.startswith("/"):
        return []
    commands, before = channel.commands(viewer), text.removesuffix(entry)
    wanted = entry[1:].lower()
    if names := [name for name in commands if wanted in name]:
        names.sort(key=lambda name: (not name.startswith(wanted), name))
        return [Suggestion(f"/{name}", commands[name].description, f"{before}/{name} ") for name in names]
    try:
        line = read_command(entry, commands)
    except InputError:
        return []
    return await _values(channel, viewer, line, text) + _options(line, text)


def _options(line: CommandLine, text: str) -> list[Suggestion]:
    word = re.split(r"\s", text)[-1]
    before = text.removesuffix(word)
    return [
        Suggestion(f"{name}:", f"{'Required. ' * option.required}{option.description}", f"{before}{name}:")
        for name, option in line.options.items()
        if name.startswith(word) and f" {name}:" not in text.rpartition(f"/{line.name}")[2]
    ]


async def _values(channel: Channel, viewer: MemberActor, line: CommandLine, text: str) -> list[Suggestion]:
    if not line.typed:
        return []
    *earlier, (name, typed) = line.typed.items()
    before, named, after = text.rpartition(f"{name}:")
    if not named or (typed and after[-1].isspace()):
        return []
    option, choices = line.options[name], channel.choices()
    offered = {label: label for label in choices.listed(option) if typed.casefold() in label.casefold()}
    if option.autocomplete:
        filled = {}
        for other, value in earlier:
            with suppress(InputError):
                filled[other] = choices.value(line.options[other], value)
        async with channel.turn:
            answers = await viewer.autocomplete(channel.handle, line.name, name, typed, **filled)
        offered = {answer["name"]: answer["value"] for answer in answers}
    return [Suggestion(label, "", f"{before}{name}:{value} ") for label, value in offered.items()]
