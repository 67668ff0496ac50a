"""/scene"""

from collections.abc import Iterable

from discord import Interaction, app_commands

from bot.discord_io.handlers import scenes
from bot.discord_io.interactions import player_in
from bot.discord_io.replies import Reply
from bot.discord_io.services import Services
from cogs.autocomplete import completer
from cogs.base import FloeCog, answered


@completer
async def any_scene(services: Services, interaction: Interaction) -> Iterable[tuple[str, str]]:
    return (await scenes.choices(services, interaction)).items()


@completer
async def own_scene(services: Services, interaction: Interaction) -> list[str]:
    return await services.scenes.names(player_in(interaction))


class Scenes(FloeCog):
    group = app_commands.Group(name="scene", description="Ready scenes, and your own prep")

    @group.command(description="GM: start a ready scene, or one that you saved")
    @app_commands.describe(name="Which scene", seed="The same seed and actions give the same game")
    @app_commands.autocomplete(name=any_scene)
    @answered
    async def start(self, interaction: Interaction, name: str, seed: int | None = None) -> Reply:
        return await scenes.start(self.services, interaction, name, seed)

    @group.command(description="GM: keep this encounter's map, creatures and rulings, to start later")
    @app_commands.describe(name="What to call it. It replaces any scene of yours with that name")
    @answered
    async def save(self, interaction: Interaction, name: str) -> Reply:
        return await scenes.save(self.services, interaction, name)

    @group.command(description="Delete a scene that you saved")
    @app_commands.describe(name="Which scene")
    @app_commands.autocomplete(name=own_scene)
    @answered
    async def delete(self, interaction: Interaction, name: str) -> Reply:
        return await scenes.delete(self.services, interaction, name)
