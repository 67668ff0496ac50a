"""Two encounters that differ only in what is not yet revealed look the same to the players."""

from random import Random

import pytest

from tests.club import components, text_of
from tests.marks import mostly_slow

DIRECTIONS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
VERBS = ("prone", "stand", "done", "climb", "jump", "aid", "tie", "again", "back", "stop")
HOLDS_FOR_LIA = 3  # A seed whose first roll for the ice under her is 15 or more.
# What a player sees when a secret comes out in play.
REVEALING = ("creak", "groans", "gives way", "gauges", "crevasse", "comes into view")


async def as_seen(message):
    pictures = [(file.filename, file.description, await file.read()) for file in message.attachments]
    return text_of(message), components(message), pictures


class Twins:
    def __init__(self, club):
        self.club = club
        self.channels = [club.guild.create_text_channel(name) for name in ("one", "other")]

    async def gm(self, which, command, **options):
        await self.club.run(self.club.gm, command, channel=self.channels[which], **options)

    async def both(self, user, command, **options):
        """What each channel showed for it: the reply, and any posts."""
        seen = []
        for channel in self.channels:
            before = len(self.club.posts(channel))
            reply = (await user.slash(channel, command, **options)).response
            shown = [reply] * (user is not self.club.gm) + self.club.posts(channel)[before:]
            seen.append([await as_seen(message) for message in shown])
        return seen

    async def look(self, player, rng):
        """Everything that a player can ask for without changing anything."""
        for command, options in (
            ("map", {}),
            ("map", {"format": "text"}),
            ("map", {"at": "Troll"}),
            ("status", {}),
            ("status", {"creature": rng.choice(("all", "Troll"))}),
            ("log", {}),
            ("help", {}),
            ("move", {"to": rng.choice(("summit", "shore", "Troll", "R12", "e 90")), "preview": True}),
        ):
            one, other = await self.both(player, command, **options)
            assert one == other
        for asked in (("move", "to"), ("act", "action"), ("status", "creature"), ("gm edit", "creature")):
            one, other = [await player.autocomplete(channel, *asked, "") for channel in self.channels]
            assert one == other
        pads = [await self.club.press(player, self.club.posts(one)[-1], "My turn") for one in self.channels]
        assert await as_seen(pads[0]) == await as_seen(pads[1])

    async def play(self, rng, steps):
        """The number of steps before a secret came out."""
        players = self.club.players[:2]
        for player in players:
            one, other = await self.both(player, "join", name=rng.choice(("Troll", player.name)))
            assert one == other
        for step in range(steps):
            player = rng.choice(players)
            user, command, options = rng.choice(
                [(player, "move", {"to": f"{rng.choice(DIRECTIONS)} {rng.choice((5, 15, 60))}"})] * 3
                + [(player, "act", {"action": rng.choice(VERBS)}), (self.club.gm, "gm tick", {})] * 2
            )
            one, other = await self.both(user, command, **options)
            if one != other:
                assert any(word in text for text, *_ in one + other for word in REVEALING)
                return step
            if step % 7 == 0:
                await self.look(player, rng)
        return steps

    async def hide_a_troll(self, at):
        await self.gm(1, "gm add", name="Troll", size="small", at=at, hidden=True, numbers="stealth +100")


@pytest.mark.parametrize("seed", mostly_slow(range(3)))
async def test_thickness_and_hidden_creatures_do_not_show(club, seed):
    twins, rng = Twins(club), Random(seed)
    for which, thickness in enumerate(("4-8 in", "1-5 ft")):
        await twins.gm(which, "thinice start", thickness=thickness, width=100, length=80, seed=seed)
        await twins.gm(which, "thinice paint", area="N1:T16", thickness=("1 in", "2 ft")[which])
    await twins.hide_a_troll("K3")
    assert await twins.play(rng, 22) > 7


async def test_a_creak_that_nobody_hears_and_ice_that_holds_do_not_show(club):
    twins, player = Twins(club), club.players[0]
    await club.run(player, "character new", name="Lia", perception=-30)
    for which, thickness in enumerate(("3 in", "9 in")):
        await twins.gm(which, "thinice start", thickness=thickness, seed=HOLDS_FOR_LIA)
    for user, command, options in (
        (player, "join", {}),
        (player, "move", {"to": "e 15"}),
        (club.gm, "gm tick", {}),
    ):
        one, other = await twins.both(user, command, **options)
        assert one == other
    await twins.look(player, Random(0))
    rolls = [(roll["check"], roll["outcome"]) for roll in await club.rolls(twins.channels[0])]
    assert rolls == [("perception", "failure"), ("perception", "failure"), ("ice", "success")]


@pytest.mark.parametrize("seed", mostly_slow(range(3)))
@pytest.mark.thorough
async def test_hidden_crevasses_and_hidden_creatures_do_not_show(club, seed):
    twins, rng = Twins(club), Random(seed)
    for which in (0, 1):
        await twins.gm(which, "iceberg start", across=200, height=50, seed=seed)
    landing = (await club.game(twins.channels[0])).encounter.site.landing
    corners = [
        landing._replace(x=landing.x + east, y=landing.y + south).name for east, south in ((9, -9), (11, 9))
    ]
    await twins.gm(1, "iceberg paint", area=":".join(corners), terrain="hidden crevasse")
    await twins.hide_a_troll(landing._replace(x=landing.x + 7).name)
    await twins.gm(1, "gm spot")
    assert await twins.play(rng, 22) > 7
