import copy

import numpy as np
import pytest
from hypothesis import given
from pettingzoo.test import api_test, seed_test

import uno_rules as uno
from helpers import FIVE, TEN, position, rules
from uno_rules import testing
from uno_rules._engine.combinations import as_listed
from uno_rules.pettingzoo import env
from uno_rules.pettingzoo._steps import in_picked_order, open_steps, step_names

TABLES = {
    f"{preset}-{len(names)}": rules(*names, preset=preset, hand_size=3, target_score=60)
    for preset in ("default", "classic")
    for names in ((), FIVE, (*TEN, "hot_streak"))
}


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_pettingzoos_own_tests(table):
    api_test(env(table, 4), num_cycles=300)
    seed_test(lambda: env(table, 4), num_cycles=100)


def composed(state, view, picked=()):
    for name, step in open_steps(view, picked).items():
        assert name in step_names(view.rules, len(view.hands))
        if isinstance(step, uno.Card):
            found = list(composed(state, view, (*picked, step)))
            assert found, "a step leads nowhere"
            yield from found
        elif isinstance(step, uno.Play):
            play = in_picked_order(step, picked)
            yield as_listed(state, play)
        elif step:
            yield step


@given(state=testing.states())
def test_the_steps_compose_exactly_the_legal_actions(state):
    for seat in state.seats:
        legal = state.legal_actions(seat)
        plays = [action for action in legal if isinstance(action, uno.Play)]
        if len(plays) < 30 and all(len(play.cards) < 6 for play in plays):
            forgetful = {uno.Play(seat, it.cards, it.color) for it in plays if it.uno}
            assert set(composed(state, state.view(seat))) == set(legal) - forgetful


def at(state):
    game = env(state.rules, len(state.hands))
    game.reset(seed=1)
    game._enter(state)
    return game


def offered(game):
    mask = game.observe(game.agent_selection)["action_mask"]
    return game.agent_selection, [game.action_names[number] for number in np.flatnonzero(mask)]


def take(game, *names):
    for name in names:
        game.step(game.action_names.index(name))


def test_a_multi_play_and_a_declined_cut_step_by_step():
    table = rules("multi_play", "jump_in", deck="classic", max_rounds=1)
    game = at(position("R5 G5 Y9", "G9", "G5 B1", rules=table))
    take(game, "card R5")
    assert offered(game) == ("player_0", ["card G5", "finish"])
    take(game, "card G5")
    assert offered(game) == ("player_2", ["card G5", "decline"])
    assert game.game.exposed is None
    take(game, "decline", "card G9")
    assert game.rewards == {"player_0": -0.5, "player_1": 1, "player_2": -0.5}
    assert all(game.terminations.values())


def test_an_observation_shows_the_own_hand_and_no_other():
    seen = [
        at(position(*hands)).observe("player_0")["observation"]
        for hands in (("R1", "B1"), ("R1", "G2"), ("R2", "B1"))
    ]
    assert np.array_equal(seen[0], seen[1]) and not np.array_equal(seen[0], seen[2])


def test_a_masked_action_is_refused_and_changes_nothing():
    game = at(position("R1", "B1"))
    before = copy.copy(game.game)
    with pytest.raises(uno.IllegalAction, match="is masked"):
        take(game, "challenge")
    assert game.game == before


def test_an_episode_is_truncated_at_the_cap():
    game = env(max_moves=1)
    game.reset(seed=1)
    take(game, "draw")
    assert all(game.truncations.values()) and not any(game.terminations.values())
