"""The `uno-rules` command. Each subcommand is a module with `configure` and `run`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from .. import __version__
from .._util.text import printable
from .._values.errors import UnoError
from . import check, play, replay, rulebook, schema, simulate, variants

COMMANDS = {
    module.__name__.rpartition(".")[2]: module
    for module in (simulate, play, replay, check, variants, rulebook, schema)
}


class _Parser(argparse.ArgumentParser):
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
    _use_forgiving_streams()
    try:
        args = build_parser().parse_args(argv)
        COMMANDS[args.command].run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        # Keep Python from complaining when it flushes once more on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UnoError, OSError) as error:
        print(f"uno-rules: error: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _use_forgiving_streams() -> None:
    """Write UTF-8 whatever the locale, and survive typed bytes that are not text."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
        sys.stdin.reconfigure(errors="replace")
