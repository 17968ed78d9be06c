"""Sharing the matches out among workers."""

import signal
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import ExitStack, closing
from itertools import cycle, islice

from .._config.fields import read_value, read_word
from .._game.starting import new_game
from .._rules.rules import Rules
from .._values.chance import settle_seed
from .._values.errors import ConfigError
from ..bots import BOT_NAMES
from ._matches import Setup, Tally, play_batch
from ._report import Report, report_on
from ._statistics import Ratio

MAX_MOVES = 100_000
_LARGEST_BATCH = 100


def simulate(
    rules: Rules | None = None,
    players: int = 4,
    *,
    bots: str | Sequence[str] = "random",
    matches: int = 100,
    seed: int | None = None,
    max_moves: int = MAX_MOVES,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Play whole matches. The same seed gives the same figures with any number of workers.

    Args:
        rules: `None` means the default preset.
        players: The number of seats.
        bots: Names for `make_bot`. They fill the seats in turn, and move on one seat each match.
        matches: How many to play.
        seed: `None` takes one from the OS; the report tells which.
        max_moves: A match is stopped after this many actions, and reported as unfinished.
        jobs: More than 1 starts a process pool of that size. With an `executor`, its size.
        executor: Any `concurrent.futures.Executor`. It is left open.
        progress: Called with the number of matches done so far.
    """
    rules = new_game(rules, players, seed=0).rules  # refuses a table that cannot play
    names = [bots] if isinstance(bots, str) else list(bots)
    if not 1 <= len(names) <= players:
        raise ConfigError(f"name 1 to {players} bots for {players} seats, not {len(names)}")
    lineup = tuple(read_word(BOT_NAMES, name, "a bot") for name in islice(cycle(names), players))
    read_value(int, matches, "matches", (1, 10**9))
    read_value(int, max_moves, "max_moves", (1, 10**9))
    read_value(int, jobs, "jobs", (1, 1024))
    setup = Setup(rules, lineup, settle_seed(seed), max_moves)

    size = max(1, min(_LARGEST_BATCH, matches // (32 * jobs)))
    batches = (range(start, min(matches, start + size)) for start in range(0, matches, size))
    total: Tally = defaultdict(Ratio)
    with ExitStack() as stack:
        if executor is None and jobs > 1:
            pool = ProcessPoolExecutor(min(jobs, matches), initializer=_die_quietly_on_ctrl_c)
            executor = stack.enter_context(pool)
        for tally in stack.enter_context(closing(_results(setup, batches, executor, jobs))):
            for key, ratio in tally.items():
                total[key].absorb(ratio)
            if progress:
                progress(total["rounds",].n)
    return report_on(setup, total)


def _results(
    setup: Setup, batches: Iterator[range], executor: Executor | None, jobs: int
) -> Generator[Tally, None, None]:
    """Only a few batches are ever in flight, so memory does not grow with the matches."""
    if executor is None:
        yield from (play_batch(setup, batch) for batch in batches)
        return
    in_flight, pending = max(16, 4 * jobs), set[Future[Tally]]()
    try:
        while True:
            for batch in islice(batches, in_flight - len(pending)):
                pending.add(executor.submit(play_batch, setup, batch))
            if not pending:
                return
            done, pending = wait(pending, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    finally:
        for future in pending:
            future.cancel()


def _die_quietly_on_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
