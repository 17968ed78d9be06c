"""The `uno-rules` command: its subcommands and their arguments, and how it ends."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NoReturn

from .. import __version__
from .._config.options import MIN_PLAYERS, MOST_PLAYERS
from .._text import short_repr
from .._values.errors import UnoError
from .._words.languages import languages
from ..bots import BOT_NAMES
from ..simulation._runner import MAX_MOVES
from .matches import play, replay
from .reference import check, rulebook, schema, variants
from .simulations import simulate
from .terminal import note, prepare_streams

COMMANDS = {it.__name__: it for it in (simulate, play, replay, check, variants, rulebook, schema)}
"""The subcommands. Their docstrings are their help."""

_BOTS = f"{', '.join(BOT_NAMES)}, or your own as module:attribute"


def _whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high:
            return int(text)
        raise argparse.ArgumentTypeError(
            f"must be a whole number from {low:,} to {high:,}, not {short_repr(text)}"
        )

    return read


def add_arguments(command: str, parser: argparse.ArgumentParser) -> None:
    add, number = parser.add_argument, partial(parser.add_argument, metavar="N")
    several = partial(parser.add_argument, nargs="+", action="extend", default=[])
    seats, count = _whole_number(MIN_PLAYERS, MOST_PLAYERS), _whole_number(1, 10**9)
    if command in ("play", "rulebook"):
        add("--rules", metavar="FILE", help="a TOML or JSON config")
    if command in ("simulate", "play", "rulebook"):
        about = "default, classic or an edition, in place of a file's own"
        add("--preset", metavar="NAME", help=about)
        several("--variant", metavar="NAME", help="switch on these house rules too")
    if command != "schema":
        about = "know the house rules and editions of this Python file or module; may be repeated"
        add("--plugin", metavar="FILE_OR_MODULE", action="append", default=[], help=about)
    if command in ("play", "replay", "rulebook"):
        about = f"{', '.join(languages())} (translated by a model), or your own .po file"
        add("--lang", default="en", help=about)
    match command:
        case "simulate":
            several("--rules", metavar="FILE", help="configs to compare side by side")
            about = "such as stacking.mode=same; hand_size=5,7 makes a sweep"
            several("--set", metavar="KEY=VALUE", help=about)
            number("--players", type=seats, default=4, help="seats (default: 4)")
            number("--matches", type=count, default=100, help="per rule set (default: 100)")
            number("--seed", type=int, help="repeat a run (default: a new seed, which is printed)")
            several("--bots", metavar="NAME", help=f"{_BOTS} (default: random)")
            about = "worker processes (default: one per core)"
            number("--jobs", type=_whole_number(1, 1024), help=about)
            about = f"stop a match after this many, and report it (default: {MAX_MOVES})"
            number("--max-moves", type=count, default=MAX_MOVES, help=about)
            add("--scheduler", metavar="ADDRESS", help="run on a Dask cluster (extra 'dask')")
            add("--plot", metavar="FILE", help="draw a chart as .png, .svg or .pdf (extra 'plot')")
            add("--csv", metavar="FILE", help="write one row per match; - for standard output")
            add("--json", action="store_true", help="print JSON; a list if comparing")
        case "play":
            number("--players", type=seats, help="seats, yours included (default: 4)")
            number("--seed", type=int, help="repeat a deal")
            about = f"your opponents: {_BOTS} (default: tips)"
            add("--bot", metavar="NAME", default="tips", help=about)
            about = "save after each move, and resume if the file exists"
            add("--save", metavar="FILE", help=about)
        case "replay":
            add("file", metavar="FILE", help="from 'play --save' or Record.dumps")
        case "check":
            either = parser.add_mutually_exclusive_group(required=True).add_argument
            either("file", metavar="FILE", nargs="?", help="a TOML or JSON config")
            either("--schema", action="store_true", help="print the config's JSON Schema")


class _Parser(argparse.ArgumentParser):
    """A parser that raises its errors, so that all errors are printed alike."""

    def error(self, message: str) -> NoReturn:
        raise UnoError(f"{message} (see '{self.prog} --help')")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="uno-rules", description="The rules of UNO, house rules included.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, run in COMMANDS.items():
        about = run.__doc__
        subparser = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        add_arguments(name, subparser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    prepare_streams()
    try:
        args = build_parser().parse_args(argv)
        COMMANDS[args.command](args)
        sys.stdout.flush()
    except BrokenPipeError:
        # Keep Python from complaining when it flushes once more on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UnoError, OSError) as error:
        note(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
