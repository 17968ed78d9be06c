"""The two ways to run a simulation: for a report, and for a row per match."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing

from .._config.fields import read_value
from .._game.starting import new_game
from .._rules.rules import Rules
from .._values.rng import resolve_seed
from ..bots._entrants import BotSpec, entrants_of
from ._matches import Outcome, Setup
from ._report import Report, report_on
from ._rows import Row, row_maker
from ._workers import play_batches

MAX_MOVES = 100_000
_LARGEST_BATCH = 100


def simulate(
    rules: Rules | None = None,
    players: int = 4,
    *,
    bots: BotSpec | Sequence[BotSpec] = "random",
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
        bots: Each a name for `make_bot`, a `"module:attribute"`, or a callable that takes a seed
            and gives a bot. They fill the seats in turn, and move on one seat each match.
        matches: How many to play.
        seed: `None` takes one from the OS; the report tells which.
        max_moves: A match is stopped after this many actions, and reported as unfinished.
        jobs: More than 1 starts a process pool of that size. With an `executor`, its size.
        executor: Any `concurrent.futures.Executor`. It is left open.
        progress: Called with the number of matches done so far.
    """
    setup = set_up(rules, players, bots, seed, max_moves)
    with closing(outcomes(setup, matches, jobs, executor, progress)) as played:
        return report_on(setup, played)


def matches(
    rules: Rules | None = None,
    players: int = 4,
    *,
    bots: BotSpec | Sequence[BotSpec] = "random",
    matches: int = 100,
    seed: int | None = None,
    max_moves: int = MAX_MOVES,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Iterator[Row]:
    """The matches of `simulate`, one flat dict each, in order and as they are played."""
    setup = set_up(rules, players, bots, seed, max_moves)
    return map(row_maker(setup), outcomes(setup, matches, jobs, executor, progress))


def set_up(
    rules: Rules | None,
    players: int,
    bots: BotSpec | Sequence[BotSpec],
    seed: int | None,
    max_moves: int,
) -> Setup:
    rules = new_game(rules, players, seed=0).rules  # refuses a table that cannot play
    lineup = entrants_of(bots, players)
    max_moves = read_value(int, max_moves, "max_moves", (1, 10**9))
    return Setup(rules, lineup, resolve_seed(seed), max_moves)


def outcomes(
    setup: Setup,
    count: int,
    jobs: int,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
) -> Generator[Outcome, None, None]:
    """Bad arguments are refused at once, not at the first match."""
    count = read_value(int, count, "matches", (1, 10**9))
    jobs = read_value(int, jobs, "jobs", (1, 1024))
    size = max(1, min(_LARGEST_BATCH, count // (32 * jobs)))
    batches = (range(start, min(count, start + size)) for start in range(0, count, size))

    def play() -> Generator[Outcome, None, None]:
        with closing(play_batches(setup, batches, min(jobs, count), executor)) as played:
            for batch in played:
                yield from batch
                if progress:
                    progress(batch[-1].number + 1)

    return play()
