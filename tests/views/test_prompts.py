"""Every prompt offers the way forward."""

from contextlib import suppress
from random import Random

import pytest

from bot.rules.model.actions import Act, EndRound, Move, RaiseWall
from bot.rules.model.creature import Side
from bot.rules.model.errors import RuleError
from bot.rules.model.grid import Direction
from bot.rules.model.sheet import Trait
from bot.views.channel import posts
from bot.views.controls import prompts
from tests.rules.random_play import random_action
from tests.rules.scenes import SURE, area, berg, hole, over_thin_ice, sheet, trapped
from tests.views import button_player as scenes
from tests.views.button_player import SCENES, action_of, labels_for, offered, play_round, try_each, view_of

SEEDS = [*range(2), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 40))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scene", SCENES)
def test_a_player_who_only_presses_the_first_button_gets_through(scene, seed):
    game, is_over = scene(seed)
    events = game.log
    while not is_over(game):
        assert game.encounter.round < 120, game.log.kinds[-20:]
        events = play_round(game, events, is_over)


@pytest.mark.parametrize("seed", SEEDS[1:12])
@pytest.mark.parametrize("scene", SCENES)
def test_whatever_else_the_players_do_every_button_works(scene, seed):
    rng, (game, _) = Random(seed), scene(seed)
    for _ in range(40):
        action = random_action(rng, game.encounter, game.atlas)
        events = []
        with suppress(RuleError):
            events = game.do(action) if isinstance(action, Move | Act | EndRound) else []
        try_each(game, offered(game, events))


def test_after_climbing_out_the_first_button_crawls_off_the_fragile_edge():
    game = over_thin_ice(swim=SURE, climb=SURE)
    game.tick()
    events = game.act("Ada", "climb")
    assert labels_for(game, "Ada", events)[0] == "Crawl clear"
    game.do(action_of(offered(game, events)[0][0].control))
    assert game["Ada"].prone and not game.cell(game.at("Ada")).fragile


def test_a_wall_that_is_too_hard_offers_pitons_and_aid_and_not_continue():
    game, _ = scenes.at_a_wall(0)
    game.add("Bo", "D10", owner=2)
    assert labels_for(game, "Ada")[0] == "Drive pitons" and "Continue" not in labels_for(game, "Ada")
    assert labels_for(game, "Bo") == ["Aid Ada"]


def test_a_fall_from_a_face_offers_another_try():
    game = berg()
    game.do(RaiseWall(area("F1:F26"), Direction.W, 90))
    game.add("Ada", "E5", climb=18)
    game.rule(real_dice=True)
    game.act("Ada", "climb", die=20)
    forks = (game.fork(seed) for seed in range(50))
    fallen = next(one for one in forks if one.tick(2).of("fell") and one["Ada"].is_afoot)
    assert {"Continue", "Drive pitons"} <= set(labels_for(fallen, "Ada"))


def test_a_taut_rope_offers_both_remedies_and_continue_only_once_it_is_slack():
    game, _ = scenes.on_a_taut_rope(0)
    assert game.tick().obstacles == ["rope taut"] or game.tick().obstacles == ["rope taut"]
    assert labels_for(game, "Ada")[0] == "Untie" and "Continue" not in labels_for(game, "Ada")
    assert labels_for(game, "Bo") == ["Catch up with Ada"]
    game.move("Bo", "Ada")
    assert labels_for(game, "Ada")[0] == "Continue"


def test_a_friend_is_not_led_onto_the_edge_for_someone_who_can_catch_a_rope():
    game = hole()
    game.add("Bo", "Z5", owner=2)
    game.do(action_of(offered(game)[-1][0].control))
    assert game["Bo"].order.goal.name == "K5"


def test_a_creak_offers_backing_off_first():
    game = sheet(60)
    game.freeze("F1:H26", 3)
    game.add("Ada", "D5", perception=SURE)
    assert labels_for(game, "Ada", game.move("Ada", "K5"))[:3] == ["Back off", "Go prone", "Continue"]


def advice_after(game, events):
    view = view_of(game)
    return prompts.trouble_embeds(view, prompts.in_trouble(view, game.encounter.creatures), events)[
        0
    ].description


def test_advice_is_given_once_though_a_swimmer_goes_under_and_comes_up():
    game = hole(swim=-2)
    rounds = [advice_after(game, game.log), *(advice_after(game, game.tick()) for _ in range(9))]
    assert game.log.of("went_under") and game.log.of("surfaced")
    assert ["The climb is DC 20" in text for text in rounds] == [True] + [False] * 9
    assert "The climb is DC 20" in advice_after(game, None)


def test_reaching_the_opening_brings_new_advice_and_its_distance_is_always_told():
    game = trapped(Trait.DARKVISION, at="G5", swim=SURE)
    assert "The opening is 10 ft" in advice_after(game, game.tick())
    assert "The climb is DC 20" in advice_after(game, game.act("Ada", "swim"))


def test_foes_and_those_who_live_under_the_ice_get_no_prompts():
    foe = trapped()
    foe.edit("Ada", side=Side.FOE)
    for game in foe, trapped(Trait.NO_BREATH, swim_speed=30):
        game.add("Bo", "G5", owner=2)
        assert offered(game) == prompts.in_trouble(view_of(game), game.encounter.creatures) == []


def test_a_climb_is_told_before_the_fall_that_ends_it():
    start = berg()
    start.do(RaiseWall(area("F1:F26"), Direction.W, 90))
    start.add("Ada", "E5", climb=18)
    start.act("Ada", "climb")
    start.tick()
    forks = map(start.fork, range(200))
    game = next(one for one in forks if {"climbed", "fell"} <= set(one.tick().kinds))
    text = "\n".join(embed.description for embed in posts.post_message(view_of(game), game.log).embeds)
    assert text.index("ft up the") < text.index("comes off") < text.index("falls")


def test_an_answer_whose_buttons_may_need_routes_is_kept_off_the_event_loop():
    calm = sheet(60)
    assert posts.is_quickly_answered(view_of(calm), calm.add("Ada", "C3"))
    assert not posts.is_quickly_answered(view_of(hole()), [])


def test_a_friend_who_is_on_the_way_somewhere_can_still_throw_a_rope():
    game = hole()
    game.add("Bo", "H9", owner=2, speed=10)
    game.move("Bo", "H25")
    game.tick()
    assert game["Bo"].has_order and labels_for(game, "Bo")[0] == "Throw Ada a rope"
