"""Print the weights for `bots/_evaluation.py`: `python tools/fit_evaluation.py`.

It plays rounds between `tips` bots, and fits a conditional logit: which seat won the round, given
every seat's features at some earlier turn. It takes a few minutes.
"""

import random
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

import numpy as np

import uno_rules as uno
from uno_rules.bots._evaluation import Features, all_features
from uno_rules.bots._tips import tips_action

ROUNDS = 40_000
TABLE_SIZES = {"_WEIGHTS_FOR_TWO": (2,), "_WEIGHTS_FOR_MORE": (3, 4, 4, 5, 8)}
SHARE_OF_TURNS_KEPT = 0.15
SHARE_OF_RANDOM_MOVES = 0.02  # the search also evaluates positions that `tips` never reaches

Position = dict[int, Features]


def positions_and_winners(table_sizes: tuple[int, ...]) -> Iterator[tuple[Position, int]]:
    """Positions from many rounds, each with the seat that went on to win."""
    rules = uno.Rules.from_dict({"preset": "classic", "max_rounds": 1})
    rng = random.Random(0)
    for seed, players in enumerate(islice(cycle(table_sizes), ROUNDS)):
        state, positions = uno.new_game(rules, players, seed=seed), []
        while not state.is_over:
            is_plain_turn = state.phase == "turn" and not state.penalty
            if is_plain_turn and rng.random() < SHARE_OF_TURNS_KEPT:
                positions.append(all_features(state))
            if is_plain_turn and rng.random() < SHARE_OF_RANDOM_MOVES:
                state = state.apply(rng.choice(state.legal_actions()))
            else:
                state = state.apply(tips_action(state))
        if state.round_winner is not None:
            yield from ((position, state.round_winner) for position in positions)


def fit(samples: list[tuple[Position, int]]) -> Any:
    """The weights that make the winners likeliest, by Newton's method."""
    features = np.array([[*row.values()] for position, _ in samples for row in position.values()])
    has_won = np.array([seat == winner for position, winner in samples for seat in position])
    sizes = np.array([len(position) for position, _ in samples])
    starts = np.cumsum(sizes) - sizes
    weights = np.zeros(features.shape[1])
    for _ in range(10):
        odds = np.exp(features @ weights)
        chances = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        weighted = features * chances[:, None]
        means = np.add.reduceat(weighted, starts)
        curvature = weighted.T @ features - means.T @ means
        # Least squares, because two features are the same wherever no card gives another turn.
        weights += np.linalg.lstsq(curvature, features.T @ (has_won - chances), rcond=1e-12)[0]
    return weights


if __name__ == "__main__":
    for name, table_sizes in TABLE_SIZES.items():
        weights = fit(list(positions_and_winners(table_sizes)))
        print(f"{name} = {tuple(weights.round(3).tolist())}", flush=True)
