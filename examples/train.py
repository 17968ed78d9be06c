"""Train a small agent by self-play, then evaluate it: `python train.py [UPDATES]`."""

import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import uno_rules as uno
from uno_rules.pettingzoo import Batch, batch_env, policy_bot
from uno_rules.simulation import Estimate, simulate

Array = NDArray[Any]

# With small hands, even an untrained policy ends some rounds and so has rewards to learn from.
RULES = uno.Rules.from_dict({"preset": "classic", "hand_size": 3, "max_rounds": 1})
PLAYERS = 2
GAMES = 256
STEPS_PER_UPDATE = 64
DISCOUNT = 0.98
LEARNING_RATE = 0.01


def features_of(observation: Array) -> Array:
    """Cap the counts, so that the size of the draw pile does not drown out the rest."""
    return np.minimum(observation, 2)


class LinearPolicy:
    """It scores each step by a weighted sum of the observation's features."""

    def __init__(self, inputs: int, steps: int) -> None:
        self.weights = np.zeros((inputs, steps), np.float32)

    def scores(self, observation: Array, mask: Array) -> Array:
        return np.where(mask, features_of(observation) @ self.weights, -np.inf)

    def probabilities(self, observation: Array, mask: Array) -> Array:
        scores = self.scores(observation, mask)
        odds: Array = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds

    def best_step(self, observation: Array, mask: Array) -> int:
        return int(self.scores(observation, mask).argmax())


class Decision(NamedTuple):
    """One step in every game: what the policy saw, what it did, and what came of it."""

    before: Batch
    probabilities: Array
    steps: Array
    after: Batch


def sample(probabilities: Array, rng: np.random.Generator) -> Array:
    """Draw one step for each game."""
    cumulative = probabilities.cumsum(axis=1)
    thresholds = rng.random((GAMES, 1)) * cumulative[:, -1:]
    return np.asarray((cumulative > thresholds).argmax(axis=1))


def improve(policy: LinearPolicy, decisions: list[Decision]) -> None:
    """REINFORCE: favour each step by the reward that its seat got at the end of that round."""
    gradient, every_game = np.zeros_like(policy.weights), np.arange(GAMES)
    returns = np.zeros((GAMES, PLAYERS), np.float32)
    for before, probabilities, steps, after in reversed(decisions):
        returns[after.terminated | after.truncated] = 0  # what came later was another round
        returns *= DISCOUNT
        returns += after.rewards
        score_gradient = -probabilities
        score_gradient[every_game, steps] += 1
        score_gradient *= returns[every_game, before.seat, None]
        gradient += features_of(before.observation).T @ score_gradient
    policy.weights += LEARNING_RATE * gradient / (gradient.std() + 1e-8)


def train(updates: int) -> LinearPolicy:
    """Let one policy play every seat of many games, and improve it as they go."""
    games = batch_env(RULES, PLAYERS, GAMES, max_moves=100)
    batch = games.reset(seed=1)
    policy = LinearPolicy(batch.observation.shape[1], batch.mask.shape[1])
    rng = np.random.default_rng(1)
    for _ in range(updates):
        decisions = []
        for _ in range(STEPS_PER_UPDATE):
            probabilities = policy.probabilities(batch.observation, batch.mask)
            steps = sample(probabilities, rng)
            after = games.step(steps)
            decisions.append(Decision(batch, probabilities, steps, after))
            batch = after
        improve(policy, decisions)
    return policy


def win_rate(policy: LinearPolicy, opponent: str, rounds: int = 1000) -> Estimate:
    """How often the policy beats one of the bundled bots."""
    agent = policy_bot(policy.best_step)
    report = simulate(RULES, PLAYERS, bots=[agent, opponent], matches=rounds, seed=1, max_moves=500)
    return report.bot_win_rates["best_step"]


if __name__ == "__main__":
    trained = train(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
    for opponent in ("random", "eager", "tips"):
        rate = win_rate(trained, opponent)
        print(f"against {opponent}: wins {rate.value:.0%} ({rate.low:.0%} to {rate.high:.0%})")
