"""Ready scenes through the real bot."""

import pytest

from bot.rules.model import actions as do
from bot.rules.model.plot import Ending
from bot.scenes.scripts import ready_scripts
from bot.views.message import plain
from tests.club import labels, text_of
from tests.guards.probes import everything_in
from tests.scenes.joining import join_by_menu, open_join_menu
from tests.scenes.parties import Reckless, Sensible, company

CHILD, WOLVES, BELL, SLEDGE, WRECK = ready_scripts().values()


def channel_text(club):
    return "\n".join(map(text_of, club.posts()))


async def replay(club, party, script, seed):
    """One person, the GM, types what a scripted adventurer did."""
    script_run = party(script, seed, company(seed, 1))
    ending = script_run.play()
    await club.run(club.gm, "scene start", name=script.title, seed=seed)
    for action in script_run.taken:
        match action:
            case do.Join():
                await join_by_menu(club, club.gm, action.sheet.name)
            case do.Move():
                await club.run(club.gm, "move", to=action.goal.name, pace="walk")
            case do.Act():
                target = {"target": script_run.find(action.target).name} if action.target else {}
                await club.run(club.gm, "act", action=action.verb, **target)
            case do.EndRound():
                await club.run(club.gm, "gm tick")
    return ending


@pytest.mark.parametrize(
    ("script", "party", "seed", "ending"),
    [
        (CHILD, Sensible, 2, Ending.WON),
        (WOLVES, Sensible, 5, Ending.WON),
        (BELL, Sensible, 0, Ending.WON),
        (SLEDGE, Sensible, 4, Ending.WON),
        (WRECK, Sensible, 0, Ending.WON),
        (BELL, Reckless, 3, Ending.CAUGHT),
        (SLEDGE, Reckless, 2, Ending.SOAKED),
    ],
)
@pytest.mark.thorough
async def test_one_person_plays_a_scene_to_its_ending(club, script, party, seed, ending):
    assert await replay(club, party, script, seed) is ending
    assert ("scene is won" if ending is Ending.WON else "scene is lost") in text_of(club.last_post)
    assert plain(script.endings[ending]) in text_of(club.last_post)
    assert plain(script.read_aloud) in channel_text(club)


async def test_the_first_break_takes_two_commands(club):
    await club.run(club.gm, "scene start", name="Miller", seed=1)
    await join_by_menu(club, club.gm, "Brynja")
    await club.run(club.gm, "move", to="Wren")
    for _ in range(4):
        if "The ice breaks" not in channel_text(club):
            await club.press(club.gm, club.last_post, "End round")
    assert "The ice breaks" in channel_text(club)


async def test_players_learn_no_secret_of_a_scene(club):
    player, seed = club.players[0], 918273645
    start = await club.run(club.gm, "scene start", name="bell", seed=seed)
    await join_by_menu(club, player, "Pim")
    await club.run(player, "move", to="e 20")
    await club.run(club.gm, "gm tick")
    asked = [("help", {}), ("map", {"format": "text"}), ("status", {"creature": "all"}), ("log", {})]
    replies = [(await everything_in(await player.slash(club.channel, one, **how)))[0] for one, how in asked]
    seen = channel_text(club) + "".join(replies) + str(await club.suggest(player, "move", "to"))
    secrets = ["keep pace beneath", "down to 3 in", "1.5–9 in", str(seed)]
    assert start.ephemeral and all(secret in text_of(start) for secret in secrets)
    assert "keep pace beneath" in text_of(await club.run(club.gm, "help"))
    assert [secret for secret in (*secrets, "Drowned", "Fingers like") if secret in seen] == []


async def test_a_scene_survives_undo_restart_export_and_import(club):
    await club.run(club.gm, "scene start", name="Wolves", seed=1)
    await join_by_menu(club, club.players[0], "Ukko")
    before = (await club.game()).encounter.plot
    await club.run(club.gm, "gm edit", creature="Odile", condition="dead")
    assert "The river keeps the courier" in text_of(club.last_post)
    await club.run(club.gm, "gm undo")
    await club.restart()
    assert (await club.game()).encounter.plot == before
    exported = (await club.export())["encounter.json"]
    await club.run(club.gm, "gm end")
    await club.run(club.gm, "gm import", file=("encounter.json", exported))
    for _ in range(WOLVES.hunt.rounds + 2):
        await club.run(club.gm, "gm tick")
    assert "Claws skitter" in text_of(club.last_post)


async def test_join_offers_saved_characters_then_free_adventurers(club):
    first, second, third, _ = club.players
    await club.run(club.gm, "scene start", name="Miller")
    await club.run(first, "character new", name="Lia", swim=3)
    await club.run(second, "join", character="pim")
    menu, choices = await open_join_menu(club, first)
    names = [label.partition(":")[0].split()[0] for label in choices]
    assert menu.ephemeral and names == ["Lia", "Brynja", "Dorrec", "Saelith", "Ukko", "Nettle", "Just"]
    await join_by_menu(club, first, "Just me")
    await club.run(third, "join")
    creatures = (await club.game()).encounter.creatures
    assert [one.name for one in creatures] == ["Wren", "Pim the Rogue", "Player 1", "Player 3"]
    await club.run(club.gm, "gm add", name="Ukko the Barbarian")
    assert (await club.creature("Ukko the Barbarian")).hp == 35
    assert (await club.suggest(first, "join", "character"))[:2] == ["Lia", "Brynja the Fighter"]


async def test_a_player_who_was_handed_people_can_still_join_and_only_once(club):
    player = club.players[0]
    await club.run(club.gm, "scene start", name="Miller")
    await club.run(club.gm, "gm add", name="Guard", player=player.user)
    await club.run(club.gm, "gm edit", creature="Wren", player=player.user)
    await club.run(player, "join", name="Pip")
    assert "already joined" in await club.refused(player, "join")
    await club.run(club.gm, "gm remove", creature="Pip")
    await club.run(player, "join")
    assert (await club.creature("Player 1")).owner == player.id


async def test_the_answer_to_join_replaces_the_menu_and_leads_toward_the_aim(club):
    first, second = club.players[:2]
    await club.run(club.gm, "scene start", name="Wolves", seed=3)
    answer = await join_by_menu(club, first, "Brynja")
    assert labels(answer)[0] == "Brynja: Carry Odile"
    assert not any("Who will you play" in text_of(one) for one in club.channel.history())
    assert labels(await join_by_menu(club, second, "Pim")) == ["Pim: Make for safety", "My turn", "Done"]
    board = await club.run(club.gm, "gm tick")
    assert labels(board)[:2] == ["Brynja: Carry Odile", "Pim: Make for safety"]
    assert plain(WOLVES.aim) in text_of(board)


async def test_a_scene_won_from_the_controls_stays_won_and_awaits_nobody(club):
    player = club.players[0]
    await club.run(club.gm, "scene start", name="Miller", seed=1)
    await club.join(player, "D11", character="Pim", size="tiny")
    await club.run(club.gm, "gm edit", creature="Wren", at="A2")
    summary = await club.press(player, await club.press(player, club.last_post, "My turn"), "⬅️")
    assert "scene is won" in text_of(summary) and not labels(summary)
    await club.run(club.gm, "gm undo")
    assert "scene is won" in text_of(await club.run(club.gm, "gm redo"))
    assert "Still to act" not in text_of(await club.run(player, "map"))
    assert "aim and notes" in text_of(await club.run(club.gm, "scene save", name="After"))


async def test_an_adventurer_is_not_mistaken_for_a_saved_character_with_a_longer_name(club):
    await club.run(club.gm, "scene start", name="Miller")
    await club.run(club.players[0], "character new", name="Pim the Rogue II")
    await join_by_menu(club, club.players[0], "Pim the Rogue:")
    assert await club.creature("Pim the Rogue")
