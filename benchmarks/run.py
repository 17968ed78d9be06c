"""uno-rules beside RLCard 1.2, in one run: `python benchmarks/run.py [speed|costs|strength]`.

`speed` needs `pip install rlcard==1.2.0`, and `costs` two free cores. `strength` plays the bots.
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
from uno_rules.pettingzoo import env
from uno_rules.simulation import simulate

SEATS = 4
FIVE = ["stacking", "jump_in", "multi_play", "seven_zero", "draw_until_playable"]
CLASSIC = uno.Rules.from_dict({"preset": "classic"})
HOUSE = uno.Rules.from_dict({"preset": "classic", "variants": FIVE})


SEEDS = count()  # new games in each repeat: a replayed one finds the caches warm


def play_ours(
    rules: uno.Rules, moves: int, keep: Callable[[uno.State], object] | None = None
) -> None:
    choose = random.Random(next(SEEDS)).choice
    state = uno.new_game(rules, SEATS, seed=next(SEEDS))
    for _ in range(moves):
        if state.is_over:
            state = uno.new_game(rules, SEATS, seed=next(SEEDS))
        if keep:
            keep(state)
        state = state.apply(choose(state.legal_actions()))


def play_by_views(moves: int, as_data: bool = False) -> None:
    choose = random.Random(next(SEEDS)).choice
    state = uno.new_game(CLASSIC, SEATS, seed=next(SEEDS))
    for _ in range(moves):
        if state.is_over:
            state = uno.new_game(CLASSIC, SEATS, seed=next(SEEDS))
        view = state.view(state.turn)
        if as_data:
            view.to_dict()
        state = state.apply(choose(view.legal_actions()))


def step_our_environment(steps: int) -> None:
    choose, game = random.Random(next(SEEDS)).choice, env(CLASSIC, 2)
    game.reset(seed=next(SEEDS))
    for _ in range(steps):
        observation, _, terminated, truncated, _ = game.last()
        if terminated or truncated:
            game.reset()
        else:
            game.step(choose(observation["action_mask"].nonzero()[0]))


def step_rlcards_environment(steps: int) -> None:
    import rlcard

    choose, game = random.Random(next(SEEDS)).choice, rlcard.make("uno", {"seed": next(SEEDS)})
    state, _ = game.reset()
    for _ in range(steps):
        if game.is_over():
            state, _ = game.reset()
        state, _ = game.step(choose(list(state["legal_actions"])))


def play_ours_with_undo(moves: int) -> None:
    """Keeps what RLCard keeps for `step_back`: every state since the deal."""
    choose = random.Random(next(SEEDS)).choice
    state, history = uno.new_game(CLASSIC, SEATS, seed=next(SEEDS)), list[uno.State]()
    for _ in range(moves):
        if state.is_over:
            state = uno.new_game(CLASSIC, SEATS, seed=next(SEEDS))
        if state.phase == "round_over" or not state.ply:
            history.clear()
        history.append(state)
        state = state.apply(choose(state.legal_actions()))


def play_rlcard(moves: int, keep_history: bool = False) -> None:
    from rlcard.games.uno.game import UnoGame

    choose = random.Random(next(SEEDS)).choice
    game = UnoGame(allow_step_back=keep_history, num_players=SEATS)
    game.np_random.seed(next(SEEDS))
    state, _ = game.init_game()
    for _ in range(moves):
        if game.is_over():
            state, _ = game.init_game()
        state, _ = game.step(choose(state["legal_actions"]))


def best_of_nine(*trials: Callable[[], float]) -> list[float]:
    """The trials take turns, so that a busy moment on the machine hits them alike."""
    results = [[trial() for trial in trials] for _ in range(9)]
    return [min(column) for column in zip(*results, strict=True)]


def seconds_per_move(play: Callable[[int], None], moves: int) -> float:
    start = time.process_time()
    play(moves)
    return (time.process_time() - start) / moves


def bytes_per_state(moves: int = 50_000) -> float:
    history: list[uno.State] = []
    tracemalloc.start()
    play_ours(CLASSIC, moves, history.append)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept / len(history)


def import_seconds(modules: str) -> float:
    program = f"from time import process_time as t; s = t(); import {modules}; print(t() - s)"
    return float(subprocess.check_output([sys.executable, "-c", program]))


def simulation_seconds(jobs: int) -> float:
    start = time.perf_counter()
    simulate(CLASSIC, SEATS, bots="eager", matches=120, seed=1, jobs=jobs)
    return time.perf_counter() - start


def speed() -> None:
    step_rlcards_environment(1)  # its import is not part of its moves
    loops: dict[str, tuple[Callable[[int], None], int]] = {
        "UnoGame.step": (play_rlcard, 60_000),
        "bare moves": (partial(play_ours, CLASSIC), 60_000),
        "five house rules": (partial(play_ours, HOUSE), 30_000),
        "with a view": (play_by_views, 40_000),
        "with a view's to_dict": (partial(play_by_views, as_data=True), 15_000),
        "env.step": (step_rlcards_environment, 15_000),
        "AEC last and step": (step_our_environment, 15_000),
        "UnoGame.step with step_back": (partial(play_rlcard, keep_history=True), 200),
        "keeping the round's states": (play_ours_with_undo, 40_000),
    }
    times = best_of_nine(*(partial(seconds_per_move, *loop) for loop in loops.values()))
    for label, seconds in zip(loops, times, strict=True):
        if label.startswith(("UnoGame", "env")):
            print(f"RLCard's {label}: {1 / (peer := seconds):,.0f} a second")
        else:
            print(f"  {label}: {1 / seconds:,.0f} a second, {peer / seconds:.2f}x")


def costs() -> None:
    print(f"memory per state in a history: {bytes_per_state():,.0f} bytes")

    compileall.compile_dir(Path(uno.__file__).parent, quiet=1)  # as pip does for the others
    ours, base = best_of_nine(*(partial(import_seconds, m) for m in ("uno_rules", "attrs, pluggy")))
    print(f"import: {ours * 1e3:.0f} ms, attrs and pluggy {base * 1e3:.0f} ms: {ours / base:.2f}x")
    one, two = best_of_nine(partial(simulation_seconds, 1), partial(simulation_seconds, 2))
    print(f"two jobs: {two:.1f} s, one job {one:.1f} s: {one / two:.2f}x")


def strength() -> None:
    for preset, bot, rival, rounds in (
        *((preset, "tips", "eager", 10_000) for preset in ("classic", "flip", "no_mercy")),
        ("classic", "search", "tips", 1_000),
    ):
        one_round = uno.Rules.from_dict({"preset": preset, "max_rounds": 1})
        report = simulate(one_round, 2, bots=[bot, rival], matches=rounds, seed=2026, jobs=2)
        won = report.bot_round_win_rates[bot]
        interval = f"{won.low:.1%} to {won.high:.1%}"
        print(f"{preset}: {bot} against {rival}: {won.value:.1%} ({interval}) of {rounds:,} rounds")


if __name__ == "__main__":
    print(platform.python_implementation(), platform.python_version(), platform.machine())
    parts = {"speed": speed, "costs": costs, "strength": strength}
    parts[sys.argv[1] if sys.argv[1:] else "speed"]()
