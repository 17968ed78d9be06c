"""Play whole matches between bots, and compare rule sets."""

import argparse
import json
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import Any, NamedTuple

from .._plugins.variant import Plugins
from .._rules.rules import Rules, player_count_problem, with_settings
from .._util.text import normalize_name
from .._values.errors import ConfigError, UnoError
from ..simulation import Report
from ..simulation._matches import Outcome
from ..simulation._report import build_report
from ..simulation._rows import row_maker
from ..simulation._runner import MAX_MOVES, play_matches, read_settings
from ..simulation._workers import usable_cores
from .arguments import (
    BOT_HELP,
    add_rule_arguments,
    check_writable,
    chosen_bots,
    chosen_rules,
    player_count,
    whole_number,
)
from .charts import check_chart_path, save_chart
from .cluster import dask_executor
from .csv_rows import row_writer
from .plugin_files import load_plugins, note_unused_plugins
from .report_table import comparison_table
from .sweeps import combinations


class _RuleSet(NamedTuple):
    """Rules to simulate, and the values of `--set` that went into them."""

    rules: Rules
    swept: dict[str, Any]


def configure(parser: argparse.ArgumentParser) -> None:
    add = partial(parser.add_argument, metavar="N")
    several = partial(parser.add_argument, nargs="+", action="extend")
    several("--rules", metavar="FILE", help="configs to compare side by side")
    add_rule_arguments(parser)
    several(
        "--set",
        metavar="KEY=VALUE",
        default=[],
        help="such as stacking.mode=same; hand_size=5,7 makes a sweep",
    )
    add("--players", type=player_count, default=4, help="seats (default: 4)")
    add("--matches", type=whole_number(1, 10**9), default=100, help="per rule set (default: 100)")
    add("--seed", type=int, help="repeat a run (default: a new seed, which is printed)")
    several("--bots", metavar="NAME", help=f"{BOT_HELP} (default: random)")
    add(
        "--jobs", type=whole_number(1, 1024), help="worker processes (default: one per usable core)"
    )
    add(
        "--max-moves",
        type=whole_number(1, 10**9),
        default=MAX_MOVES,
        help=f"stop a match after this many, and report it (default: {MAX_MOVES})",
    )
    add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster (extra 'dask')")
    add("--plot", metavar="FILE", help="draw a chart as .png, .svg or .pdf (extra 'plot')")
    add("--csv", metavar="FILE", help="write one row per match; - for standard output")
    parser.add_argument(
        "--json", action="store_true", help="print JSON; a list for several rule sets"
    )


def run(args: argparse.Namespace) -> None:
    plugins = load_plugins(args.plugin)
    rule_sets = dict(_rule_sets(args, plugins))
    if args.plot:
        check_chart_path(args.plot)
    if args.csv == "-" and args.json:
        raise UnoError("--csv - and --json both print; give --csv a file")
    if args.csv not in (None, "-"):
        check_writable(args.csv, "--csv")
    note_unused_plugins(plugins, [rule_set.rules for rule_set in rule_sets.values()])
    reports = _simulate(args, rule_sets)
    if args.json:
        found = [
            {"label": label, "rules": rule_sets[label].rules.to_dict(), **report.to_dict()}
            for label, report in reports.items()
        ]
        print(json.dumps(found if len(found) > 1 else found[0], indent=2))
    elif args.csv != "-":
        print(comparison_table(reports))
    if args.plot:
        save_chart(reports, args.plot)


def _rule_sets(args: argparse.Namespace, plugins: Plugins) -> Iterator[tuple[str, _RuleSet]]:
    """Each file under each combination of `--set`, with its label."""
    for path in dict.fromkeys(args.rules or [None]):
        for swept in combinations(args.set):
            keys = {key: value for key, value in swept.items() if normalize_name(key) != "preset"}
            preset = next((str(swept[key]) for key in swept if key not in keys), args.preset)
            rules = with_settings(chosen_rules(path, preset, args.variant, plugins), keys, plugins)
            words = [f"{key}={_as_typed(swept[key])}" for key in (swept if path else keys)]
            label = " ".join([path or " + ".join([preset or "default", *args.variant]), *words])
            if problem := player_count_problem(rules, args.players):
                raise ConfigError(f"{label}: {problem}" if path or swept else str(problem))
            yield label, _RuleSet(rules, swept)


def _as_typed(value: object) -> str:
    """A value as it is written after `--set`."""
    return value if isinstance(value, str) else json.dumps(value)


def _simulate(args: argparse.Namespace, rule_sets: dict[str, _RuleSet]) -> dict[str, Report]:
    """Play every rule set on the same seeds, and write the CSV rows on the way."""
    names = [name for names in args.bots or ["random"] for name in names.split(",")]
    bots = chosen_bots(names)
    seed = secrets.randbits(32) if args.seed is None else args.seed
    setups = {
        label: read_settings(rule_set.rules, args.players, bots, seed, args.max_moves)
        for label, rule_set in rule_sets.items()
    }
    progress = partial(_show_progress, args.matches) if sys.stderr.isatty() else None
    reports = {}
    with ExitStack() as stack:
        executor, jobs = None, usable_cores()
        if args.scheduler:
            executor, jobs = stack.enter_context(dask_executor(args.scheduler))
        write = stack.enter_context(row_writer(args.csv)) if args.csv else None
        for label, setup in setups.items():
            played: Iterator[Outcome] = stack.enter_context(
                closing(play_matches(setup, args.matches, args.jobs or jobs, executor, progress))
            )
            if write:
                head = {"label": label, **rule_sets[label].swept}
                played = _writing_rows(played, head, row_maker(setup), write)
            reports[label] = build_report(setup, played)
    return reports


def _writing_rows(
    played: Iterator[Outcome],
    head: dict[str, Any],
    row_of: Callable[[Outcome], dict[str, Any]],
    write: Callable[[dict[str, Any]], None],
) -> Iterator[Outcome]:
    """Pass the outcomes on, and write each one's row after the `head` columns."""
    for match in played:
        write(head | row_of(match))
        yield match


def _show_progress(total: int, done: int) -> None:
    """Redraw the progress bar, and wipe it at the end."""
    bar = f"[{'#' * (30 * done // total):<30}] {done:,} of {total:,} matches"
    print(
        f"\r{bar}" if done < total else f"\r{' ' * len(bar)}\r", end="", file=sys.stderr, flush=True
    )
