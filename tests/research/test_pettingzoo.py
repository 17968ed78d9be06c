import copy
import hashlib
import pickle
from functools import partial

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv
from hypothesis import given
from pettingzoo.test import api_test, seed_test

import uno_rules as uno
from helpers import BUNDLED, EDITIONS, FIVE, TEN, position, rules
from uno_rules import testing
from uno_rules._engine.combinations import as_listed
from uno_rules.pettingzoo import Encoding, env, policy_bot, single_agent_env
from uno_rules.simulation import simulate

TABLES = {
    f"{preset}-{len(names)}": rules(*names, preset=preset, hand_size=3, target_score=60)
    for preset in ("default", "classic")
    for names in ((), FIVE, (*TEN, "hot_streak"), BUNDLED)
} | {name: rules(preset=name, max_rounds=1) for name in EDITIONS}


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_pettingzoos_own_tests(table):
    api_test(env(table, 4), num_cycles=300)
    seed_test(lambda: env(table, 4), num_cycles=100)


def composed(state, encoding, view, picked=()):
    for step in np.flatnonzero(encoding.mask(view, picked)):
        taken = encoding.take(view, step, picked)
        if isinstance(taken, tuple):
            found = list(composed(state, encoding, view, taken))
            assert found, "a step leads nowhere"
            yield from found
        elif taken:
            yield as_listed(state, taken) if isinstance(taken, uno.Play) else taken


@given(state=testing.states())
def test_the_steps_compose_exactly_the_legal_actions(state):
    if len(state.hands) not in state.rules.player_counts:
        return
    encoding = Encoding(state.rules, len(state.hands))
    for view in map(state.view, state.seats):
        legal = view.legal_actions()
        plays = [action for action in legal if isinstance(action, uno.Play)]
        if len(plays) < 30 and all(len(play.cards) < 6 for play in plays):
            wanted = set(legal) - {uno.Play(it.seat, it.cards, it.color) for it in plays if it.uno}
            assert set(composed(state, encoding, view)) == wanted
            for action in wanted:
                taken = ()
                for step in encoding.steps(view, action):
                    taken = encoding.take(view, step, taken)
                assert taken == action


def at(state):
    game = env(state.rules, len(state.hands))
    game.reset(seed=1, options={"state": state})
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


def test_an_illegal_action_has_no_steps():
    view = position("R5 G5 W", "B1").view(0)
    for action in (uno.Pass(0), None, uno.Play(0, "G5"), uno.Play(0, "R5 G5"), uno.Play(0, "W")):
        with pytest.raises(uno.IllegalAction):
            Encoding().steps(view, action)
    with pytest.raises(uno.ConfigError, match="with 3 players"):
        Encoding(players=3).mask(view)


@pytest.mark.parametrize("make", [env, single_agent_env])
def test_a_step_before_reset_or_after_the_end(make):
    game = make(rules(max_rounds=1), render_mode="ansi")
    for too_early in (partial(game.step, 0), game.render):
        with pytest.raises(uno.UnoError, match=r"call reset\(\) first"):
            too_early()
    game.reset(options={"hands": ["R1", "B9"], "top": "R3"})
    assert "Hand: R1" in game.render() and "B9" not in game.render()
    game.step(game.encoding.step_names.index("card R1"))
    with pytest.raises(uno.UnoError, match=r"call reset\(\)"):
        game.step(0)


def test_scores_are_in_the_infos_until_the_agents_are_gone():
    game = at(position("R1", "B9", rules=rules(max_rounds=1)))
    take(game, "card R1")
    assert game.last()[4] == {"scores": (9, 0)}
    for _ in game.agent_iter():
        game.step(None)
    with pytest.raises(uno.UnoError, match="the episode is over"):
        game.step(None)


@pytest.mark.parametrize("start", [{"hands": ["R1", "R2"]}, {"state": uno.new_game(players=3)}])
def test_a_start_that_does_not_fit(start):
    with pytest.raises(uno.ConfigError):
        env().reset(options=start)


def deals_met(policy):
    game, deals = env(rules("jump_in", preset="classic", max_rounds=2, hand_size=3), 3), {}
    for episode in range(3):
        game.reset(seed=None if episode else 5)
        while not game.game.is_over:
            deals.setdefault((episode, game.game.round), game.game.hands)
            game.step(policy(np.flatnonzero(game.last()[0]["action_mask"])))
    return deals


def test_no_deal_depends_on_the_policy():
    assert deals_met(min) == deals_met(np.random.default_rng(1).choice)


def test_a_seeds_first_episode_is_that_of_release_1_0():
    game, digest = env(rules(*FIVE, preset="classic", max_rounds=1), 3), hashlib.sha256()
    game.reset(seed=5)
    for count in range(300):
        seen, _, terminated, *_ = game.last()
        if not terminated:
            digest.update(seen["observation"].tobytes() + seen["action_mask"].tobytes())
            steps = np.flatnonzero(seen["action_mask"])
            game.step(steps[count % len(steps)])
    assert digest.hexdigest()[:16] == "5e5629a2ebbcb32e"


def test_a_pickled_environment_goes_on_alike():
    game = at(position("W R1 R2", "B1 B2"))
    take(game, "card W")
    twin = pickle.loads(pickle.dumps(game))
    assert offered(twin) == offered(game) and offered(game)[1][0] == "color red"


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_gymnasiums_own_test(table):
    check_env(single_agent_env(table, 4), skip_render_check=True)


@pytest.mark.parametrize("kind", [SyncVectorEnv, AsyncVectorEnv])
def test_vector_environments(kind):
    games = kind([partial(single_agent_env, rules(max_rounds=1), opponents="eager")] * 2)
    (_, info), rewards = games.reset(seed=1), set()
    for _ in range(200):
        assert np.array_equal(games.call("action_masks"), info["action_mask"])
        _, reward, _, _, info = games.step(info["action_mask"].argmax(axis=1))
        rewards.update(reward)
    games.close()
    assert rewards == {-1, 0, 1}


def test_a_masked_step_makes_the_default_move():
    game = single_agent_env(opponents="eager")
    game.reset(options={"hands": ["G1", "B1 B2"], "top": "R3"})
    *_, info = game.step(game.encoding.step_names.index("challenge"))
    assert info["was_masked"] and len(game.game.hands[0]) == 2


def first_step(observation, mask):
    return mask.argmax()


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_policy_plays_in_a_simulation(table):
    report = simulate(
        table, 4, bots=[policy_bot(first_step), "random"], matches=2, seed=1, max_moves=500
    )
    assert list(report.bot_win_rates) == ["first_step", "random"]


def test_a_policy_bot_sees_what_the_environment_shows():
    state, seen = position("W R1 R2", "B1"), []
    bot = policy_bot(lambda observation, mask: seen.append(observation) or np.flatnonzero(mask)[2])
    assert str(bot.act(state.view(0))) == "0 play W color=green"
    take(game := at(state), "card W")
    assert np.array_equal(seen[1], game.last()[0]["observation"])
