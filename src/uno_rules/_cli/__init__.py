"""The `uno-rules` command.

Each subcommand is a module whose docstring is its help. Its `configure(parser)` adds the arguments,
and its `run(args)` does the work.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from .. import __version__
from .._values.errors import UnoError
from . import check, play, replay, rulebook, schema, simulate, variants
from .terminal import note, prepare_streams

COMMANDS = {
    module.__name__.rpartition(".")[2]: module
    for module in (simulate, play, replay, check, variants, rulebook, schema)
}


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
    for name, module in COMMANDS.items():
        about = module.__doc__
        module.configure(
            commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    prepare_streams()
    try:
        args = build_parser().parse_args(argv)
        COMMANDS[args.command].run(args)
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
