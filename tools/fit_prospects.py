"""Prints the weights for `bots/_prospects.py`: `python tools/fit_prospects.py`."""

import numpy as np

import uno_rules as uno
from uno_rules.bots import make_bot
from uno_rules.bots._prospects import traits

ROUNDS = 20_000


def main() -> None:
    rules, bot = uno.Rules.from_dict({"preset": "classic", "max_rounds": 1}), make_bot("tips", 0)
    leads, wins = [], list[bool]()
    for seed in range(ROUNDS):
        state = uno.new_game(rules, seed=seed)
        while action := bot.act(state.view(state.turn)):
            if state.phase == "turn" and not state.penalty:
                leads.append(
                    [a - b for a, b in zip(traits(state, 0), traits(state, 1), strict=True)]
                )
            state = state.apply(action)
        wins += [state.round_winner == 0] * (len(leads) - len(wins))

    x, y = np.array(leads, float), np.array(wins, float)
    weights = np.zeros(x.shape[1])
    for _ in range(10):  # Newton's method
        p = 1 / (1 + np.exp(-x @ weights))
        weights += np.linalg.solve((x.T * p * (1 - p)) @ x, x.T @ (y - p))
    print(tuple(weights.round(3).tolist()))


if __name__ == "__main__":
    main()
