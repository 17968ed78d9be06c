"""A long run over mixed rule sets: `python tools/soak.py [MOVES [EDITION]]`.

Every move is checked with `check_transition`. Every 25th also gets `check_invariants`, a stray
action, the check for leaked secrets and a trip through a save.
"""

import random
import sys

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import uno_rules as uno
from uno_rules import testing
from uno_rules.testing._hosting import check_saving, check_secrecy
from uno_rules.testing._invariants import check_verdict
from uno_rules.testing._strategies import openings, random_action, stray_action

MOVES_PER_TABLE = 500


def soak(moves: int, *edition: str) -> tuple[int, int]:
    played, rule_sets, tables = 0, set[int](), testing.rule_sets(*edition, mixed=True)

    @settings(
        max_examples=min(200, moves // MOVES_PER_TABLE + 1),
        deadline=None,
        database=None,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(state=tables.flatmap(openings), seed=st.integers(0, 2**64))
    def play_some_tables(state: uno.State, seed: int) -> None:
        nonlocal played
        rules, chance = state.rules, random.Random(seed)
        rule_sets.add(hash(rules))
        for move in range(MOVES_PER_TABLE):
            if state.is_over:
                state = uno.new_game(rules, chance.choice(rules.player_counts), seed=seed + move)
            action = random_action(state, chance)
            before, state = state, state.apply(action)
            testing.check_transition(before, action, state)
            if move % 25 == 0:
                stray = stray_action(state, chance)
                testing.check_invariants(state)
                check_verdict(state, stray, state.legal_actions(stray.seat))
                check_secrecy(state, chance.choice(state.seats), [stray], chance)
                check_saving(state)
            played += 1

    while played < moves:
        play_some_tables()
    return played, len(rule_sets)


if __name__ == "__main__":
    played, rule_sets = soak(int(sys.argv[1]) if sys.argv[1:] else 5_000_000, *sys.argv[2:])
    print(f"{played:,} moves under {rule_sets:,} rule sets broke no invariant")
