"""uno-rules beside RLCard 1.2, in one run: `python benchmarks/run.py [speed|strength]`.

`speed` needs `pip install rlcard==1.2.0` and two free cores. `strength` plays the bots.
"""

import compileall
import platform
import random
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

import uno_rules as uno
from uno_rules.simulation import simulate

SEATS = 4
FIVE = ["stacking", "jump_in", "multi_play", "seven_zero", "draw_until_playable"]
CLASSIC = uno.Rules.from_dict({"preset": "classic"})
HOUSE = uno.Rules.from_dict({"preset": "classic", "variants": FIVE})


def play_ours(rules: uno.Rules, moves: int, history: list[uno.State] | None = None) -> None:
    choose, seeds = random.Random(1).choice, count()
    state = uno.new_game(rules, SEATS, seed=next(seeds))
    for _ in range(moves):
        if state.is_over:
            state = uno.new_game(rules, SEATS, seed=next(seeds))
        if history is not None:
            history.append(state)
        state = state.apply(choose(state.legal_actions()))


def play_ours_with_undo(moves: int) -> None:
    """Keeps what RLCard keeps for `step_back`: every state since the deal."""
    choose, seeds = random.Random(1).choice, count()
    state, history = uno.new_game(CLASSIC, SEATS, seed=next(seeds)), list[uno.State]()
    for _ in range(moves):
        if state.is_over:
            state = uno.new_game(CLASSIC, SEATS, seed=next(seeds))
        if state.phase == "round_over" or not state.ply:
            history.clear()
        history.append(state)
        state = state.apply(choose(state.legal_actions()))


def play_rlcard(moves: int, keep_history: bool = False) -> None:
    from rlcard.games.uno.game import UnoGame

    choose = random.Random(1).choice
    game = UnoGame(allow_step_back=keep_history, num_players=SEATS)
    game.np_random.seed(1)
    state, _ = game.init_game()
    for _ in range(moves):
        if game.is_over():
            state, _ = game.init_game()
        state, _ = game.step(choose(state["legal_actions"]))


def best_of_five(*trials: Callable[[], float]) -> list[float]:
    """The trials take turns, so that a busy moment on the machine hits them alike."""
    results = [[trial() for trial in trials] for _ in range(5)]
    return [min(column) for column in zip(*results, strict=True)]


def seconds_per_move(play: Callable[[int], None], moves: int) -> float:
    start = time.process_time()
    play(moves)
    return (time.process_time() - start) / moves


def bytes_per_state(moves: int = 50_000) -> float:
    history: list[uno.State] = []
    tracemalloc.start()
    play_ours(CLASSIC, moves, history)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept / len(history)


def import_seconds(modules: str) -> float:
    program = f"from time import process_time as t; s = t(); import {modules}; print(t() - s)"
    return float(subprocess.check_output([sys.executable, "-c", program]))


def simulation_seconds(jobs: int) -> float:
    start = time.perf_counter()
    simulate(CLASSIC, SEATS, bots="eager", matches=400, seed=1, jobs=jobs)
    return time.perf_counter() - start


def speed() -> None:
    play_rlcard(1)  # its import is not part of its moves
    theirs, plain, house, their_history, our_undo, our_history = best_of_five(
        partial(seconds_per_move, play_rlcard, 100_000),
        partial(seconds_per_move, partial(play_ours, CLASSIC), 100_000),
        partial(seconds_per_move, partial(play_ours, HOUSE), 100_000),
        partial(seconds_per_move, partial(play_rlcard, keep_history=True), 500),
        partial(seconds_per_move, play_ours_with_undo, 100_000),
        partial(seconds_per_move, lambda moves: play_ours(CLASSIC, moves, []), 20_000),
    )
    for label, ours, peer in (
        ("no house rules", plain, theirs),
        ("five house rules", house, theirs),
        ("keeping the round's states", our_undo, their_history),
        ("keeping 20,000 states", our_history, their_history),
    ):
        print(f"{label}: {1 / ours:,.0f} moves/s, RLCard {1 / peer:,.0f}: {peer / ours:.2f}x")
    print(f"memory per state in a history: {bytes_per_state():,.0f} bytes")

    compileall.compile_dir(Path(uno.__file__).parent, quiet=1)  # as pip does for the others
    ours, base = best_of_five(*(partial(import_seconds, m) for m in ("uno_rules", "attrs, pluggy")))
    print(f"import: {ours * 1e3:.0f} ms, attrs and pluggy {base * 1e3:.0f} ms: {ours / base:.2f}x")
    one, two = best_of_five(partial(simulation_seconds, 1), partial(simulation_seconds, 2))
    print(f"two jobs: {two:.1f} s, one job {one:.1f} s: {one / two:.2f}x")


def strength() -> None:
    one_round = uno.Rules.from_dict({"preset": "classic", "max_rounds": 1})
    for bot, rival, rounds in (("tips", "eager", 40_000), ("search", "tips", 3_000)):
        report = simulate(one_round, 2, bots=[bot, rival], matches=rounds, seed=2026, jobs=2)
        won = report.bot_round_win_rates[bot]
        interval = f"{won.low:.1%} to {won.high:.1%}"
        print(f"{bot} against {rival}: {won.value:.1%} ({interval}) of {rounds:,} rounds")


if __name__ == "__main__":
    print(platform.python_implementation(), platform.python_version(), platform.machine())
    {"speed": speed, "strength": strength}[sys.argv[1] if sys.argv[1:] else "speed"]()
