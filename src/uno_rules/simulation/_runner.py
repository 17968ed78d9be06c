"""The two ways to run a simulation: for a report, and for a row per match."""

import secrets
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing

from .._game.starting import new_game
from .._ruleset import Rules
from .._values.json_data import read_value
from .._values.rng import resolve_seed
from ..bots._specs import BotSpec, label_of, specs_for_seats
from ._matches import Outcome, Row, RunSettings, row_maker
from ._report import Report, build_report
from ._workers import play_batches

MAX_MOVES = 100_000
_LARGEST_BATCH = 100
_SEED_BITS = 53  # what a float holds exactly, and so JavaScript, pandas' JSON and Parquet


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
    """Play whole matches between bots, and sum them up.

    The same seed gives the same figures with any number of workers.

    Args:
        rules: The rules to play by. `None` means the default preset.
        bots: Each a name for `make_bot`, a `"module:attribute"`, or a callable that takes a seed
            and gives a bot. They fill the seats in turn, and move on one seat each match.
        seed: Decides the deals and the bots' choices. `None` takes 53 bits from the operating
            system, and the report tells which.
        max_moves: A match is stopped after this many actions, and reported as unfinished.
        jobs: More than 1 starts a process pool of that size, which on Windows is at most 61.
            With an `executor`, the number of its workers.
        executor: Any `concurrent.futures.Executor` to run the matches on. It is left open.
        progress: Called now and then with the number of matches done so far.

    Raises:
        ConfigError: An argument is out of range, this many cannot play, or a bot cannot be made,
            cannot be sent to the workers or chooses an illegal action.
        UnoError: A worker or the scheduler was lost, or a worker lacks a module.

    Examples:
        >>> report = simulate(players=2, bots=["tips", "random"], matches=5, seed=1)
        >>> report.bot_win_rates["tips"].value
        1.0
    """
    run = read_settings(rules, players, bots, seed, max_moves)
    with closing(play_matches(run, matches, jobs, executor, progress)) as outcomes:
        return build_report(run, outcomes)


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
    records: bool = False,
) -> Iterator[Row]:
    """Give a flat dict for each of the matches that `simulate` plays with the same arguments.

    A bad argument is refused at once. The matches are played, in order, as the rows are read. With
    `records` each row also has `record`, the text that `Record.loads` opens.

    Examples:
        >>> (row,) = matches(players=2, bots="tips", matches=1, seed=1, records=True)
        >>> replay = uno.Record.loads(row["record"])
        >>> replay.state.scores == (row["score_0"], row["score_1"])
        True
    """
    run = read_settings(rules, players, bots, seed, max_moves, records)
    return map(row_maker(run), play_matches(run, matches, jobs, executor, progress))


def read_settings(
    rules: Rules | None,
    players: int,
    bots: BotSpec | Sequence[BotSpec],
    seed: int | None,
    max_moves: int,
    records: bool = False,
) -> RunSettings:
    """Check the arguments that decide how the matches go, and choose a seed if none is given."""
    trial = new_game(rules, players, seed=0)  # refuses a table that cannot play
    by_label: dict[str, BotSpec] = {}
    labels = []
    for spec in specs_for_seats(bots, len(trial.seats)):
        label, number = label_of(spec), 1
        while by_label.setdefault(label, spec) != spec:  # two bots with one name, such as lambdas
            number += 1
            label = f"{label_of(spec)} {number}"
        labels.append(label)
    return RunSettings(
        trial.rules,
        by_label,
        tuple(labels),
        secrets.randbits(_SEED_BITS) if seed is None else resolve_seed(seed),
        read_value(int, max_moves, "max_moves", (1, 10**9)),
        read_value(bool, records, "records"),
    )


def play_matches(
    run: RunSettings,
    count: int,
    jobs: int,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
) -> Generator[Outcome, None, None]:
    """The outcomes in order, played as they are read. Bad arguments are refused at once."""
    count = read_value(int, count, "matches", (1, 10**9))
    jobs = read_value(int, jobs, "jobs", (1, 1024))
    size = max(1, min(_LARGEST_BATCH, count // (32 * jobs)))
    batches = (range(start, min(count, start + size)) for start in range(0, count, size))

    def play() -> Generator[Outcome, None, None]:
        with closing(play_batches(run, batches, min(jobs, count), executor)) as played:
            for batch in played:
                yield from batch
                if progress:
                    progress(batch[-1].number + 1)

    return play()
