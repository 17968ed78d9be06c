"""Play whole matches between bots, and compare rule sets."""

import argparse
import json
import os
import secrets
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from functools import partial

from .._rules.rules import objection_to
from .._values.errors import ConfigError, UnoError
from ..bots import BOT_NAMES
from ..simulation import simulate
from ..simulation._runner import MAX_MOVES
from . import charts
from .arguments import (
    add_preset_and_variants,
    chosen_rules,
    import_extra,
    player_count,
    whole_number,
)
from .figures import comparison_table


def configure(parser: argparse.ArgumentParser) -> None:
    add = partial(parser.add_argument, metavar="N")
    several = partial(parser.add_argument, nargs="+", action="extend")
    several("--rules", metavar="FILE", help="configs to compare side by side")
    add_preset_and_variants(parser)
    add("--players", type=player_count, default=4, help="seats (default: 4)")
    add("--matches", type=whole_number(1, 10**9), default=100, help="per rule set (default: 100)")
    add("--seed", type=int, help="repeat a run (default: a new seed, which is printed)")
    several("--bots", metavar="NAME", help=f"{', '.join(BOT_NAMES)} (default: random)")
    add("--jobs", type=whole_number(1, 1024), help="worker processes (default: one per core)")
    add(
        "--max-moves",
        type=whole_number(1, 10**9),
        default=MAX_MOVES,
        help=f"stop a match after this many, and report it (default: {MAX_MOVES})",
    )
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster (extra 'dask')")
    add("--plot", metavar="FILE", help="draw a chart as .png, .svg or .pdf (extra 'plot')")
    parser.add_argument("--json", action="store_true", help="print JSON; a list for several files")


def run(args: argparse.Namespace) -> None:
    paths = list(dict.fromkeys(args.rules or [None]))
    unnamed = " + ".join([args.preset or "default", *args.variant])
    tables = {path or unnamed: chosen_rules(path, args.preset, args.variant) for path in paths}
    for label, rules in tables.items():
        if objection := objection_to(rules, args.players):
            raise ConfigError(f"{label}: {objection}" if args.rules else objection)
    if args.plot:
        charts.check_target(args.plot)
    seed = secrets.randbits(32) if args.seed is None else args.seed
    with _workers(args.scheduler) as (executor, jobs):
        reports = {
            label: simulate(
                rules,
                args.players,
                bots=[name for names in args.bots or ["random"] for name in names.split(",")],
                matches=args.matches,
                seed=seed,
                max_moves=args.max_moves,
                jobs=args.jobs or jobs,
                executor=executor,
                progress=partial(_show_progress, args.matches) if sys.stderr.isatty() else None,
            )
            for label, rules in tables.items()
        }
    if args.json:
        found = [{"label": k, "rules": tables[k].to_dict(), **reports[k].to_dict()} for k in tables]
        print(json.dumps(found if len(found) > 1 else found[0], indent=2))
    else:
        print(comparison_table(reports))
    if args.plot:
        charts.draw(reports, args.plot)


@contextmanager
def _workers(scheduler: str | None) -> Iterator[tuple[Executor | None, int]]:
    """The executor, if it is not the default one, and the number of workers."""
    if scheduler is None:
        try:
            yield None, min(os.cpu_count() or 1, 61)  # Windows allows no more
        except BrokenExecutor:
            raise UnoError("a worker process died; try again with --jobs 1") from None
        return
    distributed = import_extra("distributed", "dask", "--scheduler")
    try:
        client = distributed.Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnoError(f"no Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        try:
            yield client.get_executor(pure=False), max(1, min(threads, 1024))
        except (distributed.KilledWorker, distributed.CancelledError) as error:
            raise UnoError(f"the cluster at {scheduler} lost the work: {error}") from None


def _show_progress(total: int, done: int) -> None:
    bar = f"[{'#' * (30 * done // total):<30}] {done:,} of {total:,} matches"
    print(
        f"\r{bar}" if done < total else f"\r{' ' * len(bar)}\r", end="", file=sys.stderr, flush=True
    )
