"""Reading a slash command that was typed or pasted in full."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType as Kind
from discord.app_commands import Command, Parameter
from simcord import MemberActor, RoleHandle

type Commands = Mapping[str, Command[Any, ..., Any]]
type Upload = tuple[str, bytes]

# A value in quotes is taken whole, so it may hold what looks like another option.
_OPTION = re.compile(r'(?<!\S)(?P<name>[a-z][a-z0-9_]*):(?!//)(?:\s*"[^"]*"(?!\S))?')


class InputError(Exception):
    """Why the page cannot send something, in words for whoever typed it."""


@dataclass
class CommandLine:
    """A command, and the text given for each of its options in the order typed."""

    name: str
    options: dict[str, Parameter]
    typed: dict[str, str]


def split_entries(text: str) -> list[str]:
    """Each line that starts with a slash begins a command, which takes the lines after it."""
    return [entry.strip() for entry in re.split(r"\n(?=[^\S\n]*/)", text) if entry.strip()] or [""]


def read_command(text: str, commands: Commands) -> CommandLine:
    text = re.sub(r"\s+", " ", text).removeprefix("/")
    name = next((name for name in commands if f"{text} ".lower().startswith(f"{name} ")), None)
    if name is None:
        raise InputError(f"There is no command /{' '.join(text.split()[:2])}. Type / to see them all.")
    options = {option.display_name: option for option in commands[name].parameters}
    return CommandLine(name, options, _read_options(text[len(name) :], name, list(options)))


def _read_options(text: str, command: str, names: list[str]) -> dict[str, str]:
    # "traits: light" may be prose inside a value, but "trait:light" is a slip of the finger.
    marks = [
        mark
        for mark in _OPTION.finditer(text)
        if mark["name"] in names or re.match(r"[a-z_]+:\S", text[mark.start() :])
    ]
    unnamed, *values = (
        text[start:end]
        for start, end in zip(
            [0, *(mark.end("name") + 1 for mark in marks)],
            [*(mark.start() for mark in marks), None],
            strict=True,
        )
    )
    pairs = [(mark["name"], value) for mark, value in zip(marks, values, strict=True)]
    if unnamed.strip():
        pairs.insert(0, (names[0] if names else unnamed.strip(), unnamed))
    typed = {}
    for name, value in pairs:
        if name not in names:
            raise InputError(f"/{command} has no option {name}. It takes {', '.join(names) or 'none'}.")
        if name in typed:
            raise InputError(f"{name} is given twice.")
        typed[name] = re.sub(r'^"([^"]*)"$', r"\1", value.strip())
    return typed


@dataclass
class Choices:
    """What a user, a role or a file may stand for."""

    members: Sequence[MemberActor]
    roles: Sequence[RoleHandle]
    uploads: Sequence[Upload] = ()

    def listed(self, option: Parameter) -> dict[str, Any]:
        """The values that an option is limited to, by label. Empty if it takes any."""
        match option.type:
            case Kind.boolean:
                return {"True": True, "False": False}
            case Kind.user:
                return {f"@{member.name}": member for member in self.members}
            case Kind.role:
                return {f"@{role.name}": role for role in self.roles}
            case Kind.attachment:
                return {upload[0]: upload for upload in self.uploads}
        return {choice.name: choice.value for choice in option.choices}

    def value(self, option: Parameter, text: str) -> Any:
        name = option.display_name
        if listed := self.listed(option):
            for label, value in listed.items():
                if text.casefold().removeprefix("@") in (label.casefold().removeprefix("@"), value):
                    return value
            raise InputError(f"{name} must be one of: {', '.join(listed)}.")
        if option.type is Kind.attachment:
            raise InputError(f"{name} needs a file. Attach one with the + button.")
        try:
            return {Kind.integer: int, Kind.number: float}.get(option.type, str)(text)
        except ValueError:
            raise InputError(
                f"{name} must be a {'whole ' * (option.type is Kind.integer)}number, not {text}."
            ) from None

    def values(self, line: CommandLine) -> dict[str, Any]:
        """Every option's value. Files that were not named fill the file options in order."""
        values = {name: self.value(line.options[name], text) for name, text in line.typed.items() if text}
        spare = [upload for upload in self.uploads if upload not in values.values()]
        for name, option in line.options.items():
            if name in values:
                continue
            if option.type is Kind.attachment and spare:
                values[name] = spare.pop(0)
            elif option.required:
                how = "Attach it with the + button" if option.type is Kind.attachment else f"Add {name}:"
                raise InputError(f"/{line.name} needs its {name} option. {how}")
        return values
