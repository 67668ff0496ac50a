"""A game night on a lake and two weeks on a berg, by slash commands and buttons alone."""

import pytest
from discord import ChannelType

from bot.rules.model.creature import Health
from bot.rules.model.sheet import Trait
from tests.club import accepted, labels, refusal, text_of

DAY = 24 * 60 * 60
BRAKKA = """Brakka CR 3
LN Medium humanoid (dwarf)
Init +0; Senses darkvision 60 ft.; Perception +2
hp 38 (4d10+16)
Fort +7, Ref +1, Will +3
Speed 20 ft.
Str 16, Dex 10, Con 16, Int 10, Wis 14, Cha 8
Skills Climb +1, Perception +2, Swim -2
"""


async def until(club, happened, *steps):
    """Take the steps, and undo them with fresh dice until the story goes as it is written."""
    for _ in range(60):
        start = (await club.game()).record.step
        for user, command, options in steps:
            reply = await club.run(user, command, **options)
        if happened(text_of(reply)):
            return reply
        await club.run(club.gm, "gm undo", steps=(await club.game()).record.step - start, reroll=True)
    raise AssertionError(text_of(reply))


async def test_a_frozen_lake_played_live(club):
    gm, (brakka, lia, pip, oren), run = club.gm, club.players, club.run
    tick = (gm, "gm tick", {})

    # 1. The GM preps: 120 ft of ice between the shores, and players are told no thickness.
    assert (await run(gm, "thinice start", thickness="8 in", width=160, length=80, seed=1)).ephemeral
    for area, thickness in (
        ("A1:D16", "shore"),
        ("AC1:AF16", "shore"),
        ("K1:V16", "5 in"),
        ("O1:R16", "3 in"),
    ):
        assert (await run(gm, "thinice paint", area=area, thickness=thickness)).ephemeral
    assert not any(" in" in text_of(post).replace("nobody knows", "") for post in club.posts()[1:])

    # 2. Players join.
    form = await brakka.slash(club.channel, "character import")
    assert "Assumed" in text_of(accepted(await brakka.submit_modal(form, {"0": BRAKKA})))
    await run(lia, "character new", name="Lia", hp=30, strength=14, survival=17, perception=30)
    await run(pip, "character new", name="Pip", size="small", speed=20, survival=9)
    await run(oren, "character new", name="Oren", hp=18)
    for player, square in ((brakka, "D5"), (lia, "D7"), (pip, "D8"), (oren, "D10")):
        await club.join(player, square)

    # 3. A mule, a sled and a cat.
    await run(gm, "gm add", name="mule", at="D13", player=lia)
    await run(gm, "gm add", name="sled", at="B13")
    await run(gm, "gm add", name="cat", at="C10", player=oren)
    await run(lia, "act", action="hitch", creature="mule")
    await run(oren, "act", action="carry", target="cat")

    # 4. Lia tests the ice and Pip aids. Nobody sees the dice.
    await run(pip, "act", action="aid", target="Lia")
    gauged = text_of(await run(lia, "thinice gauge"))
    assert "it holds Large" in gauged
    assert "DC" not in gauged
    await run(gm, "gm tick")

    # 5 and 6. They cross together, and halt when the sled reaches thinner ice.
    await run(gm, "gm edit", creature="mule", numbers="speed 15")
    await run(gm, "move", to="e 45", creature="party")
    warning = await run(gm, "gm tick", rounds=20)
    assert "creaks and cracks under **Sled**" in text_of(warning)
    assert {"Mule: Back off", "Mule: Go prone", "Mule: Continue"} <= set(labels(warning))

    # 7. They pull back, unload and rope up.
    await club.press(lia, warning, "Mule: Back off")
    await run(gm, "gm edit", creature="sled", load="medium")
    for name, square in (("Brakka", "M6"), ("Lia", "M7"), ("Oren", "M8"), ("Pip", "M10")):
        await run(gm, "gm edit", creature=name, at=square)
    await run(lia, "act", action="tie", target="Brakka")
    assert "roped to Brakka" in text_of(await run(gm, "gm tick"))

    # 8. Pip crosses; Lia and Oren crawl.
    assert "costs 60 ft" in text_of(await run(pip, "move", to="S10", preview=True))
    await run(pip, "move", to="S10")
    await run(oren, "move", to="e 5", pace="crawl")
    await run(oren, "act", action="again")
    await run(lia, "act", action="prone")
    assert "no actions left" in await club.refused(oren, "act", action="stand")

    # 9 and 10. Brakka walks into the channel, and the GM knows the odds before ticking.
    await run(brakka, "move", to="O6")
    assert "**Brakka** at O6: 1 over, 70%" in text_of(await run(gm, "gm odds"))
    broke = await until(club, lambda text: "**Brakka** plunges in and is trapped" in text, tick)
    assert "− 4 = " in text_of(broke)
    assert broke.content == brakka.mention

    # 11. He has air, darkvision and the odds of each way out.
    assert "Breath: 32 rounds left" in text_of(broke)
    assert "they know the way" in text_of(broke)
    assert any(label.endswith("Swim to the opening (45%)") for label in labels(broke))
    assert "climb" in await club.suggest(brakka, "act", "action")

    # 12 and 13. Lia hauls while Oren aids. He forgot a bonus, and the dice are on the table.
    await run(gm, "gm rules", real_dice=True)
    await run(oren, "act", action="aid", target="Lia", roll=8)
    assert "does not budge" in text_of(await run(lia, "act", action="haul", roll=11))
    await run(gm, "gm undo", steps=2)
    await run(oren, "act", action="aid", target="Lia", roll=8, modifier=2)
    hauled = text_of(await run(lia, "act", action="haul", roll=11))
    assert "Strength 11 + 4 = 15 vs DC 15 (typed die)" in hauled
    assert "edge is fragile" in hauled

    # 14. He climbs out and crawls clear before the tick.
    assert "vs DC 5" in text_of(await run(brakka, "act", action="climb", roll=4))
    await run(brakka, "move", to="w 5")
    await run(gm, "gm tick")
    assert (await club.creature("Brakka")).depth is None

    # 15. Wolves arrive and a fireball lands.
    await run(gm, "gm add", name="wolf", count=3, at="AD4")
    await run(gm, "gm edit", creature="Oren", damage=9)
    await run(gm, "gm edit", creature="Oren", healing=4)
    await run(gm, "gm edit", creature="Wolf 1", size="large")
    await run(gm, "gm edit", creature="mule", numbers="swim +30")
    blast = await run(gm, "thinice paint", area="E12:L15", thickness="broken")

    # 16. The mule and the sled go in. The harness is cut, and the GM says what sinks.
    assert "**Sled** goes into the water" in text_of(blast)
    assert "harness" in await club.refused(lia, "move", to="shore", creature="mule")
    await run(lia, "act", action="cut", creature="mule")
    await run(gm, "gm edit", creature="sled", condition="sunk")
    assert not [roll for roll in await club.rolls() if roll["creature"] == "Sled" and roll["check"] == "swim"]

    # 17. Shore and a fire.
    await run(gm, "gm edit", creature="party", at="AD10")
    await run(gm, "gm wait", time="1 hour", shelter=True)
    assert (await club.creature("Brakka")).cold.rounds == 0
    assert "**Oren**: 5 damage" in text_of(await run(gm, "gm end"))


@pytest.mark.thorough
async def test_an_iceberg_played_by_post(club):
    gm, (scout, wizard, ranger, sailor), run, wait = club.gm, club.players, club.run, club.env.advance_time
    thread = await club.env.bot.get_channel(club.channel.id).create_thread(
        name="Adrift", type=ChannelType.public_thread
    )
    club.channel = next(one for one in club.channel.threads if one.id == thread.id)

    # 1. A private preview, a reroll, and a start.
    preview = await run(gm, "iceberg start", across=350, height=75, preview=True)
    assert preview.ephemeral
    assert "**675 ft** below" in text_of(await club.press(gm, preview, "Reroll"))
    assert await club.game() is None
    await club.press(
        gm, await run(gm, "iceberg start", across=350, height=75, seed=2, preview=True), "Start here"
    )
    await run(gm, "iceberg paint", area="AA30:AP44", terrain="gradual", elevation=60)
    await run(gm, "iceberg paint", area="AF30:AG44", terrain="hidden crevasse", feet=50)
    await run(gm, "gm timer", every="2 days", early=False)

    # 2. Players land at different hours.
    for player, name, square in (
        (scout, "Scout", "AC36"),
        (wizard, "Wizard", "AB35"),
        (ranger, "Ranger", "AD37"),
    ):
        await run(player, "character new", name=name, hp=60, perception=-5, numbers="Fort +4, level 5")
        await club.join(player, square)
        await wait(3 * 3600)
    await club.join(sailor, "AB38", name="Sailor")
    assert "Still to act: Scout, Wizard, Ranger" in text_of(
        await run(gm, "act", action="done", creature="Sailor")
    )

    # 3. The preview goes straight over the hidden crevasse, and says nothing of it.
    assert "costs 35 ft" in text_of(await run(scout, "move", to="AJ36", preview=True))
    assert "gradual slope" in text_of(await run(scout, "map", format="text"))

    # 4. She cannot make DC 20, and drops 50 ft. The wizard's feather fall comes after an undo.
    fall = await run(scout, "move", to="AJ36")
    assert "falls 50 ft" in text_of(fall)
    assert "Fall 5d6" in text_of(fall)
    assert fall.content == scout.mention
    await run(gm, "gm undo")
    await run(gm, "gm edit", creature="Scout", traits="feather fall")
    await run(scout, "move", to="AJ36")
    assert (await club.creature("Scout")).hp == 60

    # 5. A rope makes DC 30 into 5, and one order takes her all the way up.
    await run(gm, "gm tick")
    assert "cannot succeed" in await club.refused(scout, "act", action="climb")
    await run(ranger, "act", action="throw", target="Scout")
    board = club.last_post
    climb = await club.press(scout, board, "Scout: Climb, taking 10")
    assert "15 ft up a 50-ft crevasse" in text_of(climb)
    assert "reaches the top" in text_of(await run(gm, "gm tick", rounds=20))

    # 6. The bot restarts.
    board = club.last_post
    await club.restart()
    await wait(DAY)
    assert "roped to Ranger" in text_of(await club.press(scout, board, "My turn"))
    await run(gm, "gm timer", every="off")

    # 7. Eight hours at −5 °F: the sailor drops long before they are up.
    await run(gm, "gm edit", creature="Ranger", traits="outfit")
    await run(gm, "gm edit", creature="Wizard", traits="endure elements")
    night = text_of(await run(gm, "gm wait", time="8 hours", temperature=-5))
    assert "**Sailor** falls unconscious" in night
    assert "8 hours" not in night
    assert "**Wizard** fails" not in night

    # 8. They dig a shelter.
    await run(gm, "gm wait", time="20 hours", shelter=True)
    party = (await club.game()).encounter.creatures
    assert not any(one.nonlethal or one.fatigued or one.cold.saves for one in party)

    # 9. Three days adrift. Real time passes no game time.
    drift = text_of(await run(gm, "iceberg drift", days=3, heading="east"))
    assert "30 miles to the east" in drift
    assert Trait.ENDURE_ELEMENTS not in (await club.creature("Wizard")).sheet.traits
    seconds = (await club.game()).encounter.seconds
    await wait(3 * DAY)
    assert (await club.game()).encounter.seconds == seconds

    # 10. Sea trolls appear when they are noticed, and not before.
    await run(gm, "gm add", name="Troll", size="large", at="AA41", hidden=True, numbers="stealth +100")
    assert "spotting distance" in text_of(await run(gm, "gm spot"))
    assert "Troll" not in await club.suggest(scout, "move", "to")
    await run(gm, "gm edit", creature="Troll", numbers="stealth -50")
    await run(gm, "gm spot")
    assert "**Troll** comes into view" in text_of(club.last_post)

    # 11. A charge downhill, a stumble, and the sea.
    await run(gm, "iceberg paint", area="AK50:AM50", terrain="gradual", elevation=20)
    await run(gm, "iceberg paint", area="AK51:AM51", terrain="steep", elevation=10)
    await run(gm, "iceberg paint", area="AC52:AP58", terrain="sea")
    await run(
        gm, "gm edit", creature="Sailor", at="AL50", condition="standing", numbers="acrobatics -20, swim +30"
    )
    charge = text_of(await run(sailor, "move", to="s 20", pace="charge"))
    assert "vs DC 12" in charge
    assert "Cold bites in 10 rounds" in charge
    await run(gm, "gm tick")
    await run(gm, "gm tick")
    assert (await club.creature("Sailor")).at.name == "AK52"

    # 12. A player disappears: a nudge, then the ranger takes over, and a co-GM helps.
    await run(gm, "gm timer", every="1 day")
    await wait(DAY - 60)
    assert sailor.mention in club.last_post.content
    await wait(120)
    assert "**Sailor** treads water" in text_of(club.last_post)
    await run(gm, "gm edit", creature="Sailor", player=ranger)
    await run(ranger, "act", action="done", creature="Sailor")
    assert "not yours" in refusal(await sailor.slash(club.channel, "act", action="done", creature="Sailor"))
    await run(gm, "gm share", user=wizard)
    await run(wizard, "gm tick")

    # 13. A roll is disputed.
    log = text_of(await run(scout, "log", round=1))
    assert "(undone) ~~**Scout** falls 50 ft" in log
    assert "The GM edits **Scout**: traits feather fall" in log

    # 14. Rescue, long after.
    await run(gm, "gm timer", every="off")
    await wait(90 * DAY)
    assert (await club.creature("Scout")).health is Health.WELL
    assert {"fall", "climb", "fortitude", "acrobatics"} - {roll["check"] for roll in await club.rolls()} == {
        "fall"
    }
    await run(gm, "gm end")
    assert "**Scout**" in text_of(await run(scout, "character show"))
