"""Play many random moves under mixed rules, and check each: `python tools/soak.py --help`.

Every move is checked with `check_transition`. Every 25th also gets `check_invariants`, a stray
action, the check for leaked secrets, and a save that must open again.
"""

import argparse
import random

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import uno_rules as uno
from uno_rules import testing
from uno_rules.testing._invariants import check_saving, check_verdict
from uno_rules.testing._secrecy import check_secrecy
from uno_rules.testing._strategies import openings, random_action, stray_action

MOVES_PER_TABLE = 500
MOVES_PER_FULL_CHECK = 25
TABLES_PER_BATCH = 200  # Hypothesis remembers every example of a run, so the runs are short


def soak(moves: int, plugins: list[str]) -> tuple[int, int]:
    """Play at least this many moves. Return how many were played, and under how many rule sets."""
    played = 0
    rule_hashes: set[int] = set()

    @settings(
        max_examples=min(TABLES_PER_BATCH, moves // MOVES_PER_TABLE + 1),
        deadline=None,
        database=None,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(testing.rule_sets(*plugins, mixed=True).flatmap(openings), st.integers(0, 2**64))
    def play_batch(state: uno.State, seed: int) -> None:
        nonlocal played
        play_table(state, random.Random(seed))
        played += MOVES_PER_TABLE
        rule_hashes.add(hash(state.rules))

    while played < moves:
        play_batch()
    return played, len(rule_hashes)


def play_table(state: uno.State, rng: random.Random) -> None:
    """Play and check `MOVES_PER_TABLE` moves, with a new match whenever one ends."""
    for move in range(MOVES_PER_TABLE):
        if state.is_over:
            players = rng.choice(state.rules.player_counts)
            state = uno.new_game(state.rules, players, seed=rng.getrandbits(64))
        action = random_action(state, rng)
        before, state = state, state.apply(action)
        testing.check_transition(before, action, state)
        if move % MOVES_PER_FULL_CHECK == 0:
            stray = stray_action(state, rng)
            testing.check_invariants(state)
            check_verdict(state, stray, state.legal_actions(stray.seat))
            check_secrecy(state, rng.choice(state.seats), [stray], rng)
            check_saving(state)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("moves", nargs="?", type=int, default=5_000_000)
    parser.add_argument("plugins", nargs="*", help="house rules or an edition that are always on")
    arguments = parser.parse_args()
    played, rule_sets = soak(arguments.moves, arguments.plugins)
    print(f"{played:,} moves under {rule_sets:,} rule sets broke no invariant")


if __name__ == "__main__":
    main()
