"""What the cogs have in common."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, Literal

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.discord_io.answering import answer
from bot.discord_io.discord_errors import NETWORK_FAULTS
from bot.discord_io.replies import Reply
from bot.discord_io.services import Services
from bot.rules.model.errors import RefusedError

SizeName = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
Compass = Literal["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
Format = Literal["picture", "text"]
Modifier = app_commands.Range[int, -50, 50]
Die = app_commands.Range[int, 1, 20]

LUCK_OPTIONS = {
    "modifier": "A situational bonus or penalty on the check",
    "take10": "Take 10, where the rules allow it",
    "roll": "A d20 rolled at the table, if the GM allows that",
}
MAP_OPTIONS = {
    "at": "A square, place or creature to centre on, or all",
    "format": "Text is for screen readers",
}
NUMBER_OPTIONS = {
    "size": "Its size",
    "hp": "Hit points",
    "con": "Constitution score",
    "strength": "Strength score",
    "speed": "Land speed in feet",
    "swim": "Swim total",
    "climb": "Climb total",
    "perception": "Perception total",
    "survival": "Survival total",
    "numbers": "Any numbers, such as: Fort +4, Acrobatics +2, swim speed 20",
    "traits": "Such as: darkvision, outfit, endurance. A minus takes one away",
}


class FloeCog(commands.Cog):
    def __init__(self, client: discord.Client, services: Services) -> None:
        self.client = client
        self.services = services
        self.table = services.table


def answered[C: FloeCog, **P](
    command: Callable[Concatenate[C, Interaction, P], Awaitable[Reply]],
) -> Callable[Concatenate[C, Interaction, P], Coroutine[Any, Any, None]]:
    """Lets a command return its reply, or raise its refusal."""

    @wraps(command)
    async def serve(self: C, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
        await answer(self.services, interaction, lambda: command(self, interaction, *args, **kwargs))

    return serve


async def download(file: discord.Attachment, most_bytes: int) -> bytes:
    if file.size > most_bytes:
        raise RefusedError(f"That file is over the limit of {most_bytes // 2**20} MB. Send a smaller one.")
    try:
        return await file.read()
    except NETWORK_FAULTS:
        raise RefusedError("I could not fetch that file from Discord. Please attach it again.") from None
