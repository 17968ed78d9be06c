"""Measure memory, import time and the gain of a second job: `python benchmarks/costs.py`.

It needs two free cores.
"""

import compileall
import random
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import uno_rules as uno
from uno_rules.simulation import simulate

SEATS = 4
HISTORY = 50_000
CLASSIC = uno.Rules.from_dict({"preset": "classic"})


def bytes_per_state() -> float:
    """The memory that a state takes in a long history of random moves."""
    choose = random.Random(1).choice
    tracemalloc.start()
    history = [uno.new_game(CLASSIC, SEATS, seed=0)]
    while len(history) < HISTORY:
        if (state := history[-1]).is_over:
            history.append(uno.new_game(CLASSIC, SEATS, seed=len(history)))
        else:
            history.append(state.apply(choose(state.legal_actions())))
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept / HISTORY


def import_seconds(modules: str) -> float:
    """The CPU time that a new interpreter takes to import these modules."""
    program = f"from time import process_time as t; s = t(); import {modules}; print(t() - s)"
    return float(subprocess.check_output([sys.executable, "-c", program]))


def simulation_seconds(jobs: int) -> float:
    """The time by the clock that one simulation takes with this many jobs."""
    start = time.perf_counter()
    simulate(CLASSIC, SEATS, bots="eager", matches=120, seed=1, jobs=jobs)
    return time.perf_counter() - start


def best_of_nine(*trials: Callable[[], float]) -> list[float]:
    """The least time of each trial. They take turns, so that a busy moment slows them alike."""
    results = [[trial() for trial in trials] for _ in range(9)]
    return [min(column) for column in zip(*results, strict=True)]


def main() -> None:
    print("| Cost | Figure |")
    print("| --- | --- |")
    label = f"Memory per state in a history of {HISTORY:,}, by `tracemalloc`"
    print(f"| {label} | {bytes_per_state():,.0f} bytes |")

    compileall.compile_dir(Path(uno.__file__).parent, quiet=1)  # as pip does for the others
    ours, base = best_of_nine(
        partial(import_seconds, "uno_rules"), partial(import_seconds, "attrs, pluggy")
    )
    label = "`import uno_rules`, against `import attrs, pluggy`"
    print(f"| {label} | {ours * 1000:.0f} ms against {base * 1000:.0f} ms: {ours / base:.2f}× |")

    one, two = best_of_nine(partial(simulation_seconds, 1), partial(simulation_seconds, 2))
    print(f"| A simulation with two jobs against one, by the clock | {one / two:.2f}× as fast |")


if __name__ == "__main__":
    main()
