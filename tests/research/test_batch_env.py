"""`batch_env`, on arrays and as a loop over the engine, and the example that trains on it."""

import copy
import pickle
import runpy
from itertools import count
from pathlib import Path

import attrs
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import uno_rules as uno
from helpers import EDITIONS, rules
from uno_rules import testing
from uno_rules.pettingzoo import batch_env, env

ONE_ROUND = {"max_rounds": 1}
BOTH_KINDS = pytest.mark.parametrize(
    "table", [rules(**ONE_ROUND), rules("jump_in", **ONE_ROUND)], ids=["arrays", "loop"]
)


class OrdinaryGame:
    """One game of a batch, played in the AEC environment."""

    def __init__(self, table, players, max_moves, seeds):
        self.env, self.seeds = env(table, players, max_moves=max_moves), seeds
        self.deal()

    def deal(self):
        seed = next(self.seeds)
        start = uno.new_game(self.env.game.rules, self.env.max_num_agents, seed=seed)
        self.env.reset(seed=seed, options={"state": start})

    def shown(self):
        """The observation, the mask and the seat."""
        seen, agent = self.env.last()[0], self.env.agent_selection
        return seen["observation"], seen["action_mask"], self.env.possible_agents.index(agent)

    def step(self, step):
        """Return the rewards and the flags, and deal again after an end."""
        self.env.step(step)
        rewards = np.array(list(self.env.rewards.values()), np.float32)
        _, _, terminated, truncated, _ = self.env.last(observe=False)
        if terminated or truncated:
            self.deal()
        return rewards, terminated, truncated


def assert_same_as_ordinary(table, players, *, seed, size, steps, max_moves=100, eagerness=1):
    """Play both kinds of environment with the same steps. Return every batch but the first.

    A card's step is `eagerness` times as likely as any other.
    """
    games = batch_env(table, players, size, max_moves=max_moves)
    ordinary = [OrdinaryGame(table, players, max_moves, count(seed + i, size)) for i in range(size)]
    weights = [eagerness if name.startswith("card") else 1 for name in games.encoding.step_names]
    rng, batches = np.random.default_rng(abs(seed)), [games.reset(seed=seed)]
    for _ in range(steps):
        batch = batches[-1]
        shown = zip(*(game.shown() for game in ordinary), strict=True)
        assert_equal_arrays([batch.observation, batch.mask, batch.seat], shown)
        chosen = (batch.mask * weights / rng.exponential(size=batch.mask.shape)).argmax(axis=1)
        batches.append(batch := games.step(chosen))
        results = zip(*map(OrdinaryGame.step, ordinary, chosen), strict=True)
        assert_equal_arrays([batch.rewards, batch.terminated, batch.truncated], results)
    return batches[1:]


def assert_equal_arrays(found, wanted):
    for ours, theirs in zip(found, map(np.array, wanted), strict=True):
        assert ours.dtype == theirs.dtype and ours.shape == theirs.shape
        assert not (differences := np.argwhere(ours != theirs).tolist()), differences


def assert_same_under_drawn_settings(table, data, size, steps):
    assume(table.player_counts)
    assert_same_as_ordinary(
        table,
        players=data.draw(st.sampled_from(table.player_counts)),
        seed=data.draw(st.integers(-10, 2**130)),
        max_moves=data.draw(st.sampled_from([100, 30, 1])),
        eagerness=data.draw(st.sampled_from([5, 1, 0.2])),
        size=size,
        steps=steps,
    )


@given(table=testing.rule_sets(config=ONE_ROUND), data=st.data())
def test_the_arrays_play_as_the_ordinary_environment_under_any_options(table, data):
    assert_same_under_drawn_settings(table, data, size=2, steps=50)


@settings(max_examples=max(settings().max_examples // 20, 2))
@pytest.mark.parametrize("plugins", [(), *([name] for name in EDITIONS)], ids=str)
@given(data=st.data())
def test_the_loop_plays_as_the_ordinary_environment_under_any_rules(plugins, data):
    table = data.draw(testing.rule_sets(*plugins, mixed=True, config=ONE_ROUND))
    assert_same_under_drawn_settings(table, data, size=2, steps=30)


SMALL_DECK = {"R1": 2, "G2": 2, "G1": 1, "RR": 1, "GS": 1, "R+2": 1, "W": 1, "W+4": 3}
RARE_EVENTS = {
    "challenges and reshuffles": {"deck": SMALL_DECK, "hand_size": 2},
    "the other bluff test": {"deck": SMALL_DECK, "hand_size": 2, "bluff_test": "color_or_rank"},
    "forbidden bluffs": {"deck": SMALL_DECK, "hand_size": 2, "wild_draw_four": "strict"},
    "early calls": {"deck": SMALL_DECK, "hand_size": 2, "early_call": True, "must_play": True},
    "more cards than a byte counts": {
        "deck": {"R1": 120, "G1": 3, "G2": 2},
        "decks": 8,
        "hand_size": 3,
    },
    "no calls at all": {"deck": SMALL_DECK, "hand_size": 2, "early_call": True, "uno_penalty": 0},
    "blocked rounds": {"deck": {"R1": 2, "G2": 2, "B3": 2, "Y4": 2}, "hand_size": 2},
    "no card to open with": {"deck": {"R1": 1, "G2": 1, "W+4": 5}, "hand_size": 2},
}


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("config", RARE_EVENTS.values(), ids=RARE_EVENTS)
def test_the_arrays_play_as_the_ordinary_environment_where_rare_events_are_common(config, players):
    table = rules(preset="classic", **ONE_ROUND, **config)
    batches = assert_same_as_ordinary(table, players, seed=1, size=6, steps=70, eagerness=2)
    assert sum(batch.terminated.sum() for batch in batches) > 3


def test_a_round_that_ends_on_its_last_allowed_move_is_not_truncated():
    table = rules(hand_size=1, must_play=True, **ONE_ROUND)
    batches = assert_same_as_ordinary(table, 2, seed=1, size=4, steps=20, max_moves=1)
    assert any(batch.terminated.any() for batch in batches)
    assert any(batch.truncated.any() for batch in batches)


def first_steps(batch):
    return batch.mask.argmax(axis=1)


def assert_same_batch(one, other):
    assert_equal_arrays(attrs.astuple(one), attrs.astuple(other))


@BOTH_KINDS
@pytest.mark.parametrize("masked", [-1, 83, 84, 2**63 - 1])
def test_a_masked_step_raises_and_changes_no_game(table, masked):
    games = batch_env(table, 2, 3)
    batch = games.reset(seed=1)
    untouched, steps = copy.deepcopy(games), first_steps(batch)
    batch.mask[:] = 1  # the caller's array is not the one that counts
    with pytest.raises(uno.IllegalAction, match=f"{masked} is masked in game 2"):
        games.step([*steps[:2], masked])
    assert_same_batch(games.step(steps), untouched.step(steps))


@pytest.mark.parametrize("steps", [3, [1], [1.0, 2.0], [True, True], [[1], [2, 3]], "ab", None])
def test_steps_must_be_one_whole_number_for_each_game(steps):
    games = batch_env(ONE_ROUND, 2, 2)
    with pytest.raises(uno.UnoError, match=r"call reset\(\) first"):
        games.step(steps)
    games.reset()
    with pytest.raises(uno.UnoError, match="2 whole numbers, one for each game"):
        games.step(steps)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((uno.Rules(), 2, 4), "need max_rounds = 1, but it is unset"),
        (({"max_rounds": 2}, 2, 4), "need max_rounds = 1, but it is 2"),
        ((ONE_ROUND, 1, 4), "2 to 10 players"),
        ((ONE_ROUND, 2, 0), "size must be"),
        ((ONE_ROUND, 2, 4.0), "of type float"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(uno.ConfigError, match=message):
        batch_env(*arguments)


@BOTH_KINDS
def test_a_reset_without_a_seed_deals_the_next_rounds(table):
    games = batch_env(table, 2, 4)
    games.reset(seed=np.int64(10))
    assert_same_batch(games.reset(), games.reset(seed=14))


@BOTH_KINDS
def test_later_steps_leave_a_batch_as_it_was(table):
    games = batch_env(table, 2, 4)
    first = batch = games.reset(seed=1)
    kept = copy.deepcopy(first)
    for _ in range(5):
        batch = games.step(first_steps(batch))
    assert_same_batch(first, kept)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        first.seat = batch.seat


@BOTH_KINDS
def test_a_pickled_batch_goes_on_alike_and_names_nothing_private(table):
    games = pickle.loads(pickle.dumps(batch_env(table, 3, 4, max_moves=25)))
    batch = games.reset(seed=1)
    for _ in range(40):
        pickled = pickle.dumps((games, batch))
        twin, _ = pickle.loads(pickled)
        steps = first_steps(batch)
        assert_same_batch(batch := games.step(steps), twin.step(steps))
    assert b"pettingzoo._" not in pickled and b"uno_rules._" not in pickled


def test_the_example_learns_by_self_play_and_is_evaluated_in_a_simulation():
    example = runpy.run_path(Path(__file__).parents[2] / "examples" / "train.py")
    games = batch_env(example["RULES"], 2, 100)
    batch, draw = games.reset(seed=10**6), games.encoding.step_names.index("draw")

    def chance_of_drawing(policy):
        could_play = batch.mask.sum(axis=1) > 1
        return policy.probabilities(batch.observation, batch.mask)[could_play, draw].mean()

    untrained, trained = example["train"](0), example["train"](4)
    assert chance_of_drawing(trained) < chance_of_drawing(untrained) / 2
    assert example["win_rate"](trained, "random", rounds=40).low > 0.5
