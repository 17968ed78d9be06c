"""The AEC and Gymnasium environments, their encoding, and policies as bots."""

import copy
import hashlib
import pickle
import pickletools
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv
from hypothesis import given
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils import TerminateIllegalWrapper

import uno_rules as uno
from helpers import BUNDLED, EDITIONS, FIVE, TEN, position, rules, variant
from uno_rules import testing
from uno_rules._engine.combinations import as_listed
from uno_rules.pettingzoo import Encoding, env, policy_bot, single_agent_env
from uno_rules.plugin import MoveCards
from uno_rules.simulation import simulate

TABLES = {
    f"{preset}-{len(names)}": rules(*names, preset=preset, hand_size=3, target_score=60)
    for preset in ("default", "classic")
    for names in ((), FIVE, (*TEN, "hot_streak"), BUNDLED)
} | {name: rules(preset=name, max_rounds=1) for name in EDITIONS}
OWN_CARDS = {
    "WHEX": {"copies": 8, "does": [{"do": "draw", "who": "chosen", "cards": 2}]},
    "BLOCK": {"answers": True, "does": [{"do": "block"}]},
}
TABLES["own cards"] = rules(cards=OWN_CARDS, hand_size=3, max_rounds=1)


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_pettingzoos_own_tests(table):
    api_test(env(table, 4), num_cycles=100)
    seed_test(lambda: env(table, 4), num_cycles=50)


def actions_made_of_steps(state, encoding, view, picked=()):
    """Every action to which the open steps lead from the cards picked."""
    for step in np.flatnonzero(encoding.mask(view, picked)):
        taken = encoding.take(view, step, picked)
        if isinstance(taken, tuple):
            found = list(actions_made_of_steps(state, encoding, view, taken))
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
            assert set(actions_made_of_steps(state, encoding, view)) == wanted
            for action in wanted:
                taken = ()
                for step in encoding.steps(view, action):
                    taken = encoding.take(view, step, taken)
                assert taken == action


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_each_agent_observes_just_what_its_view_holds(table):
    game, rng = env(table, 4), np.random.default_rng(1)
    game.reset(seed=1)
    for _ in range(60):
        before = game.game
        game.step(rng.choice(np.flatnonzero(game.last()[0]["action_mask"])))
        if game.game.is_over:
            game.reset()
        if game.game is not before:  # so nothing is picked
            for seat, agent in enumerate(game.agents):
                wanted = game.encoding.observation(game.game.view(seat))
                assert np.array_equal(game.observe(agent)["observation"], wanted)


def at(state, **settings):
    """An AEC environment that starts from this state."""
    game = env(state.rules, len(state.hands), **settings)
    game.reset(seed=1, options={"state": state})
    return game


def offered(game):
    """The agent whose step it is, and the names of its open steps."""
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


def test_a_wild_attack_is_a_card_a_colour_and_a_seat():
    table = rules(preset="attack", max_rounds=1)
    game = at(position("B1", "WATTACK G1 G2", "B2", rules=table, turn=1))
    take(game, "card WATTACK", "color green")
    assert offered(game) == ("player_1", ["choose seat +1", "choose seat +2"])
    take(game, "choose seat +2")
    assert offered(game) == ("player_0", ["draw"]) and game.game.penalty == 2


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


def test_a_step_is_a_whole_number_of_any_type():
    game = at(position("R1 G2", "B1"))
    before, draw = game.game, game.action_names.index("draw")
    for wrong in (draw + 0.7, float(draw), str(draw), True, None):
        with pytest.raises(uno.IllegalAction, match=r"a step is a whole number, not .*of type"):
            game.step(wrong)
        with pytest.raises(uno.IllegalAction, match="a step is a whole number"):
            game.encoding.take(before.view(0), wrong)
    assert game.game == before
    game.step(np.array(draw))
    assert game.game == before.apply("0 draw")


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


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: env().reset(seed="x"), "seed must be a whole number.*'x', of type str"),
        (lambda: single_agent_env().reset(seed=[1]), "seed must be a whole number"),
        (lambda: env().reset(options=["hands"]), "options must be a dict"),
        (lambda: env(skip_forced="yes"), "skip_forced must be true or false"),
        (lambda: at(position("R1", "B1")).observe("bob"), "the agents are .* not 'bob'"),
        (lambda: Encoding().mask(uno.new_game()), "takes a seat's view"),
        (lambda: Encoding().observation(uno.new_game().view(0), "R+4"), "no such card"),
        (lambda: policy_bot("model.zip"), "a policy is a function"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(uno.UnoError, match=message):
        call()


def deals_met(policy):
    """The hands that each round of three episodes began with."""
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
def test_vector_environments_end_episodes_and_never_give_an_empty_mask(kind):
    games = kind([partial(single_agent_env, rules(max_rounds=1), opponents="eager")] * 2)
    (_, info), rewards = games.reset(seed=1), set()
    for _ in range(200):
        assert np.array_equal(games.call("action_masks"), info["action_mask"])
        assert info["action_mask"].any(axis=1).all()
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


def test_the_mask_is_not_empty_after_a_truncation():
    game = single_agent_env(opponents="eager", max_moves=1)
    game.reset(options={"hands": ["R1 R2 R4", "B1 B2"], "top": "R3"})
    *_, truncated, info = game.step(game.encoding.step_names.index("card R1"))
    assert truncated and np.flatnonzero(info["action_mask"]).tolist() == [
        game.encoding.step_names.index("decline")
    ]


def play_first_steps(game):
    """Play an episode of either environment. Return the number of open steps at each decision."""
    counts = []
    if isinstance(game, gymnasium.Env):
        while not game.game.is_over:
            counts.append(game.action_masks().sum())
            game.step(game.action_masks().argmax())
    while not game.game.is_over:
        mask = game.last()[0]["action_mask"]
        counts.append(mask.sum())
        game.step(mask.argmax())
    return counts


@pytest.mark.parametrize("make", [env, single_agent_env])
@pytest.mark.parametrize("variants", [(), ("jump_in", "multi_play")], ids=str)
def test_skip_forced_plays_the_same_match_without_the_steps_that_are_no_choice(make, variants):
    table = rules(*variants, preset="classic", max_rounds=2)
    every, skipping = make(table, 3), make(table, 3, skip_forced=True)
    for game in (every, skipping):
        game.reset(seed=1)
    counts = play_first_steps(every)
    assert 1 in counts and play_first_steps(skipping) == [it for it in counts if it > 1]
    assert skipping.game == every.game


def test_a_forced_step_that_ends_the_match_gives_its_reward():
    forced = rules(max_rounds=1, must_play=True)
    game = at(position("R1 R4", "R2", rules=forced), skip_forced=True)
    take(game, "card R1")
    assert game.rewards == {"player_0": -1, "player_1": 1} and all(game.terminations.values())
    with pytest.raises(uno.ConfigError, match="end before any agent has a step"):
        game.reset(options={"hands": ["R1", "R2"], "top": "R3"})


@pytest.mark.parametrize("make", [env, single_agent_env])
def test_the_global_state_holds_every_hand(make):
    game = make(players=3)
    with pytest.raises(uno.UnoError, match=r"call reset\(\) first"):
        game.state()
    game.reset(options={"hands": ["R1", "G2", "B4 B5"], "top": "R3", "turn": 2})
    seats = [0, 1, 2] if make is env else [2, 0, 1]
    wanted = [game.encoding.observation(game.game.view(seat)) for seat in seats]
    assert np.array_equal(game.state(), np.concatenate(wanted))
    assert game.state() in game.state_space


def test_the_registered_id_takes_a_config_as_a_dict():
    config = {"preset": "classic", "max_rounds": 1, "variants": {"stacking": {"mode": "same"}}}
    settings = {"rules": config, "players": 3, "opponents": "eager", "skip_forced": True}
    game = gymnasium.make("uno_rules.pettingzoo:uno_rules/Uno-v0", **settings)
    observation, _ = game.reset(seed=1)
    assert game.unwrapped.game.rules == uno.Rules.from_dict(config)
    games = gymnasium.make_vec("uno_rules/Uno-v0", 2, **settings)
    assert np.array_equal(games.reset(seed=1)[0][0], observation)
    with pytest.raises(uno.ConfigError, match="hand_size"):
        gymnasium.make("uno_rules/Uno-v0", rules={"hand_size": 0})


class Watcher:
    """A bot that keeps each view that it is shown."""

    def __init__(self, seed):
        self.seed, self.views = seed, []

    def observe_view(self, view):
        self.views.append(view)

    def act(self, view):
        assert view == self.views[-1]
        return view.legal_actions()[0]


def test_an_opponent_is_shown_the_first_deal_and_every_action():
    watchers = []

    def make_watcher(seed):
        watchers.append(Watcher(seed))
        return watchers[-1]

    game = single_agent_env(rules(max_rounds=2, uno_penalty=0), 3, opponents=make_watcher)
    game.reset(seed=1)
    play_first_steps(game)
    assert {watcher.views[0].seat for watcher in watchers} == {0, 1, 2} - {game.seat}
    for watcher in watchers:
        assert [view.ply for view in watcher.views] == list(range(game.game.ply + 1))
        assert "round_over" in [view.phase for view in watcher.views]


def test_an_opponent_gets_the_seed_that_release_1_1_gave_it():
    seeds = []
    game = single_agent_env(players=3, opponents=lambda seed: seeds.append(seed) or Watcher(seed))
    game.reset(seed=1)
    assert (game.seat, seeds) == (0, [2175216119781798972, 14037279428536751483])


@pytest.mark.parametrize("make", [env, partial(single_agent_env, opponents=["casual", "tips"])])
def test_a_pickle_names_only_public_things_and_goes_on_alike(make):
    game = pickle.loads(pickle.dumps(make(rules(*FIVE, max_rounds=1), 3, skip_forced=True)))
    game.reset(seed=1)
    pickled = pickle.dumps(game)
    words = {arg for _, arg, _ in pickletools.genops(pickled) if isinstance(arg, str)}
    assert not [word for word in words if word.startswith("uno") and "._" in word]
    twin = pickle.loads(pickled)
    assert play_first_steps(twin) == play_first_steps(game) and twin.game == game.game


def offer_gifts(self, table, seat):
    """Any seat may give any card but its last to any other, at any time."""
    hand = table.hands[seat]
    return {
        uno.Choice(seat, "give", [other, card]): [MoveCards([card], seat, other)]
        for card in (hand if len(hand) > 1 else ())
        for other in table.active
        if other != seat
    }


GIFTS = rules(variant("Gifts", offer_actions=offer_gifts), max_rounds=1)


def test_a_choice_that_holds_a_card_is_a_step_for_the_card_and_one_for_the_seat():
    state = position("R1 G1 G2 G4 G5 G6 G7 G8 G9 W", "B1", "B2", rules=GIFTS)
    game = at(state)
    take(game, "card R1")
    assert offered(game) == ("player_0", ["finish", "choose seat +1", "choose seat +2"])
    take(game, "choose seat +2")
    assert game.game == state.apply("0 give 2 R1")

    encoding, view = game.encoding, state.view(0)
    assert set(actions_made_of_steps(state, encoding, view)) == set(view.legal_actions())
    steps = encoding.steps(view, uno.parse_action("0 give 1 W"))
    assert [encoding.step_names[step] for step in steps] == ["card W", "choose seat +1"]
    with pytest.raises(uno.IllegalAction):
        encoding.steps(view, uno.Choice(0, "give", [0, uno.parse_card("G1")]))


def test_agents_that_only_trade_gifts_are_truncated():
    game = at(position("G1 G2", "B1", rules=GIFTS))
    for _ in range(1000):
        assert not any(game.truncations.values())
        take(game, "card G1", "choose seat +1")
    assert all(game.truncations.values()) and game.game.ply == 0


def offer_bids(self, table, seat):
    return {uno.Choice(seat, "bid", [f"n={number}"]): [] for number in range(40)}


def test_a_plugin_declares_the_steps_for_more_than_16_choices():
    table = rules(variant(offer_actions=offer_bids, choice_steps=24))
    game = at(position("R1", "B1", rules=table))
    assert game.action_names[: len(Encoding().step_names)] == Encoding().step_names
    take(game, "choose option 39")
    assert game.game.events == (uno.events.Chose(1, "bid", ("n=39",)),)


@pytest.mark.parametrize(
    ("steps", "message"),
    [(0, r"more than 16 choices.*bid n=16.*choice_steps"), ("9", "must be a whole number")],
)
def test_too_few_steps_for_a_plugins_choices_is_an_error_that_says_what_to_do(steps, message):
    table = rules(variant(offer_actions=offer_bids, choice_steps=steps))
    with pytest.raises(uno.PluginError, match=message):
        at(position("R1", "B1", rules=table))


SWAPS = rules("seven_zero", call_after_swap=True)


def test_an_agent_that_is_handed_one_card_has_called():
    game = at(position("R7 G1 G2", "B1", "Y1 Y2", rules=SWAPS))
    take(game, "card R7", "choose seat +1")
    assert game.game.events == (uno.events.UnoCalled(0),) and game.game.exposed is None
    assert offered(game) == ("player_1", ["draw"])


def test_the_learner_calls_after_a_swap_and_may_catch_a_bot_that_does_not():
    class Silent(Watcher):
        def act(self, view):
            return None if view.seat != view.turn else view.legal_actions()[0]

    def after_a_zero(*hands):
        game = single_agent_env(SWAPS, 3, opponents=Silent)
        game.reset(seed=1, options={"hands": hands, "top": "R3"})
        game.step(game.encoding.step_names.index("card R0"))
        return game.game, [game.encoding.step_names[it] for it in game.action_masks().nonzero()[0]]

    state, steps = after_a_zero("R0 G1 G2", "B1 B2", "Y1")
    assert len(state.hands[0]) == 1 and "uno" not in steps and state.turn == 0
    assert after_a_zero("R0 G1", "B1 B2", "Y1 Y2")[1] == ["decline", "catch"]


def test_a_policy_bot_calls_after_a_swap():
    state = position("R7 G1 G2", "B1", rules=SWAPS, moves=["0 play R7", "0 swap 1"])
    assert policy_bot(first_step).act(state.view(0)) == uno.CallUno(0)


def test_an_encoding_takes_any_rules_with_its_observations_and_steps():
    view = position("R1", "B1", rules=rules("stacking", leaving="free")).view(0)
    assert np.array_equal(Encoding().mask(view), Encoding(view.rules).mask(view))
    with pytest.raises(uno.ConfigError, match="the same observations and steps"):
        Encoding({"variants": ["play_on"]}).mask(view)


@pytest.mark.parametrize("make", [env, single_agent_env])
def test_render_with_no_mode_warns(make):
    game = make()
    game.reset()
    with pytest.warns(UserWarning, match="render_mode='ansi'"):
        assert game.render() is None


@pytest.mark.parametrize("make", [env, single_agent_env])
def test_the_human_mode_prints_the_first_table(make, capsys):
    make(render_mode="human").reset(options={"hands": ["R1", "B9"], "top": "R3"})
    assert "Hand: R1" in capsys.readouterr().out


def test_gymnasium_collects_the_frames_of_ansi_list():
    game = gymnasium.make("uno_rules/Uno-v0", render_mode="ansi_list")
    _, info = game.reset(seed=1)
    game.step(info["action_mask"].argmax())
    assert ["Hand:" in frame for frame in game.render()] == [True, True]


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
@pytest.mark.parametrize("caught", [TypeError, uno.ConfigError])
def test_an_unknown_render_mode_is_the_error_that_stable_baselines3_expects(caught):
    with pytest.raises(caught, match="render_mode"):
        gymnasium.make("uno_rules/Uno-v0", render_mode="rgb_array")


def test_under_the_wrapper_for_rllib_a_masked_step_loses_the_episode():
    game = TerminateIllegalWrapper(env(), illegal_reward=-1)
    game.reset(seed=1)
    offender = game.agent_selection
    game.step(game.last()[0]["action_mask"].argmin())
    rewards = {}
    for agent in game.agent_iter(3):
        _, rewards[agent], terminated, _, _ = game.last()
        assert terminated
        game.step(None)
    assert not game.agents and rewards[offender] == -1
