"""A small table, quick to draw."""

SHEET = {"thickness": "10 in", "width": 40, "length": 40, "seed": 1}


async def seat(club, **start):
    """The players of Brakka, at C3, and Lia, at D3."""
    await club.run(club.gm, "thinice start", **SHEET | start)
    await club.join(club.players[0], "C3", name="Brakka")
    await club.join(club.players[1], "D3", name="Lia")
    return club.players[:2]
