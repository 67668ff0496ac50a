"""Who sent an interaction, and from where."""

import discord

from bot.store.characters import Player


def where(interaction: discord.Interaction) -> int:
    assert interaction.channel_id
    return interaction.channel_id


def player_in(interaction: discord.Interaction) -> Player:
    assert interaction.guild_id
    return Player(interaction.guild_id, interaction.user.id)


def is_on_private_message(interaction: discord.Interaction) -> bool:
    return bool(interaction.message and interaction.message.flags.ephemeral)
