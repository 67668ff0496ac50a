"""Joining by the board's button and its menu."""

from tests.club import accepted, components, labels


async def open_join_menu(club, player):
    """The private message, and its choices' values by label."""
    board = next(post for post in reversed(club.posts()) if "Join" in labels(post))
    menu = await club.press(player, board, "Join")
    return menu, {one["label"]: one["value"] for one in components(menu)[0]["options"]}


async def join_by_menu(club, player, name):
    menu, choices = await open_join_menu(club, player)
    value = next(value for label, value in choices.items() if label.startswith(name))
    return accepted(await player.select(menu, [value], custom_id=components(menu)[0]["custom_id"]))
