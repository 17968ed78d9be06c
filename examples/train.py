"""Train a small agent by REINFORCE, then evaluate it: `python train.py [EPISODES]`."""

import sys
from typing import Any

import numpy as np

import uno_rules as uno
from uno_rules.pettingzoo import policy_bot, single_agent_env
from uno_rules.simulation import Estimate, simulate

RULES = uno.Rules.from_dict({"preset": "classic", "hand_size": 3, "max_rounds": 1})


class LinearPolicy:
    def __init__(self, inputs: int, steps: int) -> None:
        self.weights = np.zeros((inputs + 1, steps))

    def chances(self, observation: Any, mask: Any) -> tuple[Any, Any]:
        features = np.append(np.minimum(observation, 1) / 10, 1)
        odds = np.exp(features @ self.weights) * mask
        return features, odds / odds.sum()

    def __call__(self, observation: Any, mask: Any) -> int:
        return int(self.chances(observation, mask)[1].argmax())


def train(episodes: int) -> LinearPolicy:
    env = single_agent_env(RULES, opponents="eager", max_moves=200)
    observation, _ = env.reset(seed=1)
    policy = LinearPolicy(len(observation), len(env.action_masks()))
    chance, usual_reward = np.random.default_rng(1), 0.0
    for _ in range(episodes):
        gradient, done = np.zeros_like(policy.weights), False
        while not done:
            features, chances = policy.chances(observation, env.action_masks())
            step = chance.choice(len(chances), p=chances)
            chances[step] -= 1
            gradient -= np.outer(features, chances)
            observation, reward, terminated, truncated, _ = env.step(step)
            done = terminated or truncated
        policy.weights += 0.05 * (reward - usual_reward) * gradient
        usual_reward += 0.05 * (reward - usual_reward)
        observation, _ = env.reset()
    return policy


def win_rate(bot: Any) -> Estimate:
    report = simulate(RULES, 2, bots=[bot, "eager"], matches=300, seed=1, max_moves=1000)
    return next(iter(report.bot_win_rates.values()))


if __name__ == "__main__":
    trained = policy_bot(train(int(sys.argv[1]) if sys.argv[1:] else 1000))
    for label, bot in (("random steps", "random"), ("trained", trained)):
        rate = win_rate(bot)
        print(f"{label}: wins {rate.value:.0%} against eager ({rate.low:.0%} to {rate.high:.0%})")
