"""The subcommand `simulate`, with its sweeps, its outputs and its connection to a Dask cluster."""

import argparse
import csv
import json
import logging
import re
import secrets
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from importlib import import_module
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, TextIO

from .._plugins.variant import Plugins
from .._ruleset import Rules, player_count_problem, with_settings
from .._text import join_words, normalize_name, printable, short_repr
from .._values.errors import ConfigError, UnoError
from ..simulation import Estimate, Report
from ..simulation._matches import Outcome, RunSettings, row_maker
from ..simulation._report import build_report
from ..simulation._runner import play_matches, read_settings
from ..simulation._workers import usable_cores
from .arguments import chosen_bots, chosen_rules, load_plugins, note_unused_plugins
from .terminal import note

_Swept = dict[str, Any]  # one value for each key of `--set`

_CHART_FORMATS = (".png", ".svg", ".pdf")
_MOST_COMBINATIONS = 1000
_WAIT_FOR_WORKERS_SECONDS = 30


def simulate(args: argparse.Namespace) -> None:
    """Play whole matches between bots, and compare rule sets."""
    plugins = load_plugins(args.plugin)
    bots = chosen_bots(",".join(args.bots or ["random"]).split(","))
    seed = secrets.randbits(32) if args.seed is None else args.seed
    runs, swept = {}, {}
    for label, rules, values in _rule_sets(args, plugins):
        swept[label] = values
        runs[label] = read_settings(rules, args.players, bots, seed, args.max_moves)
    _check_outputs(args)
    note_unused_plugins(plugins, [run.rules for run in runs.values()])
    reports = _play_all(args, runs, swept)
    if args.json:
        found = [
            {"label": label, "rules": runs[label].rules.to_dict(), **report.to_dict()}
            for label, report in reports.items()
        ]
        print(json.dumps(found if len(found) > 1 else found[0], indent=2))
    elif args.csv != "-":
        print(_comparison_table(reports))
    if args.plot:
        _save_chart(reports, args.plot)


def _rule_sets(args: argparse.Namespace, plugins: Plugins) -> Iterator[tuple[str, Rules, _Swept]]:
    """Each file under each combination of `--set`, with its label."""
    for path in dict.fromkeys(args.rules or [None]):
        for swept in _combinations(args.set):
            keys = {key: value for key, value in swept.items() if normalize_name(key) != "preset"}
            preset = next((str(swept[key]) for key in swept if key not in keys), args.preset)
            rules = with_settings(chosen_rules(path, preset, args.variant, plugins), keys, plugins)
            words = [f"{key}={_as_typed(swept[key])}" for key in (swept if path else keys)]
            label = " ".join([path or " + ".join([preset or "default", *args.variant]), *words])
            if problem := player_count_problem(rules, args.players):
                raise ConfigError(f"{label}: {problem}" if path or swept else str(problem))
            yield label, rules, swept


def _as_typed(value: object) -> str:
    """A value as it is written after `--set`."""
    return value if isinstance(value, str) else json.dumps(value)


def _play_all(
    args: argparse.Namespace, runs: dict[str, RunSettings], swept: dict[str, _Swept]
) -> dict[str, Report]:
    """Play every run, and write the CSV rows on the way."""
    progress = partial(_show_progress, args.matches) if sys.stderr.isatty() else None
    reports: dict[str, Report] = {}
    with ExitStack() as stack:
        executor, jobs = None, usable_cores()
        if args.scheduler:
            executor, jobs = stack.enter_context(_dask_executor(args.scheduler))
        file = sys.stdout
        if args.csv and args.csv != "-":
            file = stack.enter_context(Path(args.csv).open("w", encoding="utf-8"))
        for label, run in runs.items():
            played: Iterator[Outcome] = stack.enter_context(
                closing(play_matches(run, args.matches, args.jobs or jobs, executor, progress))
            )
            if args.csv:
                head = {"label": label, **swept[label]}
                played = _writing_rows(played, run, head, file, with_header=not reports)
            reports[label] = build_report(run, played)
    return reports


def _show_progress(total: int, done: int) -> None:
    """Redraw the progress bar, and wipe it at the end."""
    bar = f"[{'#' * (30 * done // total):<30}] {done:,} of {total:,} matches"
    line = bar if done < total else " " * len(bar) + "\r"
    print(f"\r{line}", end="", file=sys.stderr, flush=True)


def _combinations(arguments: Sequence[str]) -> Iterator[_Swept]:
    """Each way to give every key of `--set` a value. `a=1,2`, `a=1 2` and `a=1 a=2` are alike."""
    values: dict[str, list[Any]] = {}
    key = ""
    for argument in arguments:
        if "=" in argument:
            key, _, argument = map(str.strip, argument.partition("="))
        if not key or not argument:
            raise UnoError(
                f"--set takes KEY=VALUE, like hand_size=5,7, not {short_repr(argument or key)}"
            )
        known = values.setdefault(key, [])
        known += [value for value in _split_values(argument) if value not in known]
    if (count := prod(map(len, values.values()))) > _MOST_COMBINATIONS:
        raise UnoError(f"--set makes {count:,} rule sets; the most is {_MOST_COMBINATIONS:,}")
    return (dict(zip(values, chosen, strict=True)) for chosen in product(*values.values()))


def _split_values(text: str) -> list[Any]:
    """Split at commas. JSON is tried first, so that a table or a list stays one value."""
    try:
        return list(json.loads(f"[{text}]"))
    except (ValueError, RecursionError):
        return [word.strip() for word in text.split(",")]


@contextmanager
def _dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """Connect to a Dask scheduler, and yield its executor and its number of threads."""
    distributed = _import_extra("distributed", "dask", "--scheduler")
    with warnings.catch_warnings(), ExitStack() as stack:
        logging.disable()  # Dask logs pages about what we say in one line
        stack.callback(logging.disable, logging.NOTSET)
        warnings.showwarning = lambda message, *where, **more: note(str(message))
        try:
            client = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UnoError(f"no Dask scheduler answers at {address}: {error}") from None
        with client:
            if not client.nthreads():
                note(f"the cluster has no workers; waiting {_WAIT_FOR_WORKERS_SECONDS} seconds")
                try:
                    client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS_SECONDS)
                except TimeoutError:
                    raise UnoError(f"no worker has joined; run: dask worker {address}") from None
            threads = sum(client.nthreads().values())
            yield client.get_executor(pure=False), max(1, min(threads, 1024))


def _import_extra(module: str, extra: str, flag: str) -> Any:
    """Import a module that a flag needs, or say which extra brings it."""
    try:
        return import_module(module)
    except ImportError:
        cure = f"in a checkout, run: pip install '.[{extra}]'"
        raise UnoError(f"{flag} needs the extra '{extra}'; {cure}") from None


# Outputs


def _check_outputs(args: argparse.Namespace) -> None:
    """Raise `UnoError` now for an output that would fail after a long run."""
    if args.plot:
        if Path(args.plot).suffix.lower() not in _CHART_FORMATS:
            endings = join_words(_CHART_FORMATS, "or")
            raise UnoError(f"--plot takes a file ending in {endings}, not {short_repr(args.plot)}")
        _check_writable(args.plot, "--plot")
        _import_extra("matplotlib", "plot", "--plot")
    if args.csv == "-" and args.json:
        raise UnoError("--csv - and --json both print; give --csv a file")
    if args.csv not in (None, "-"):
        _check_writable(args.csv, "--csv")


def _check_writable(path: str, flag: str) -> None:
    target = Path(path)
    try:
        if not target.parent.is_dir():
            raise UnoError(f"{flag} cannot write {short_repr(path)}: its folder does not exist")
        is_new = not target.exists()
        target.open("ab").close()
        if is_new:
            target.unlink()
    except OSError as error:
        raise UnoError(f"{flag} cannot write {short_repr(path)}: {error.strerror}") from None


def _comparison_table(reports: Mapping[str, Report]) -> str:
    columns = {printable(label): report._cells() for label, report in reports.items()}
    titles = list(next(iter(columns.values())))
    rows = [["", *columns]]
    for title in titles:
        rows.append([printable(title), *(cells[title] for cells in columns.values())])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    seed = next(iter(reports.values())).seed
    return "\n".join([*lines, "", f"Seed {seed}. The ranges are 95% intervals."])


def _writing_rows(
    played: Iterator[Outcome], run: RunSettings, head: _Swept, file: TextIO, with_header: bool
) -> Iterator[Outcome]:
    """Pass the outcomes on, and write each one's row of CSV after the `head` columns."""
    writer, row_of = csv.writer(file, lineterminator="\n"), row_maker(run)
    for match in played:
        row = {**head, **row_of(match)}
        if with_header and match.number == 0:
            writer.writerow(map(_cell, row))
        writer.writerow(map(_cell, row.values()))
        file.flush()
        yield match


def _cell(value: object) -> object:
    """A value as a cell. Text that a spreadsheet would run as a formula gets a leading quote."""
    if isinstance(value, dict | list):
        value = json.dumps(value)
    if not isinstance(value, str):
        return value
    return f"'{printable(value)}" if value.lstrip().startswith(tuple("=+-@")) else printable(value)


def _save_chart(reports: Mapping[str, Report], path: str) -> None:
    """Chart the length of a round and the starting seat's wins, with a row for each rule set."""
    first = next(iter(reports.values()))
    figure = _import_extra("matplotlib.figure", "plot", "--plot").Figure(
        figsize=(8, 1.6 + 0.32 * len(reports)), dpi=130, layout="constrained"
    )
    length, starter = figure.subplots(1, 2, sharey=True)
    lengths = [report.round_length for report in reports.values()]
    _plot_estimates(length, "Moves per round", lengths, scale=1)
    rates = [report.starter_win_rate for report in reports.values()]
    _plot_estimates(starter, "Rounds won by the starting seat (%)", rates, scale=100)
    stems = [re.sub(r"^[^=]*[/\\]|\.(toml|json)\b", "", label) for label in reports]
    labels = stems if len(set(stems)) == len(stems) else list(reports)
    length.set_yticks(range(len(labels)), map(printable, labels), parse_math=False)
    length.set_ylim(len(labels) - 0.5, -0.5)
    length.set_xlim(left=0)
    caption = f"{first.players} seats, {first.matches:,} matches each; bars are 95% intervals"
    figure.supxlabel(f"{caption}; the line is the first row", fontsize=9)
    figure.savefig(path)


def _plot_estimates(axes: Any, title: str, estimates: list[Estimate], scale: int) -> None:
    """Plot each estimate as a dot with its interval, and the first one's value as a line."""
    axes.axvline(estimates[0].value * scale, color="0.6", linewidth=1, linestyle="--")
    for row, estimate in enumerate(estimates):
        if estimate.low is not None and estimate.high is not None:
            axes.hlines(row, estimate.low * scale, estimate.high * scale, color="C0")
        axes.plot(estimate.value * scale, row, "o", color="C0", markersize=4)
    axes.set_title(title, fontsize=10)
    axes.grid(axis="y", color="0.92")
    axes.spines[["top", "right"]].set_visible(False)
