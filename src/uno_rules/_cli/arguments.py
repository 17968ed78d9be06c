"""Arguments that several subcommands share."""

import argparse
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

from .._config.files import load_rules
from .._config.rules import Rules
from .._values.errors import UnoError
from .._values.text import fold, show


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high:
            return int(text)
        raise argparse.ArgumentTypeError(
            f"must be a whole number from {low:,} to {high:,}, not {show(text)}"
        )

    return read


def add_variant_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--variant",
        metavar="NAME",
        nargs="+",
        action="extend",
        default=[],
        help="switch on these house rules as well",
    )


def chosen_rules(path: str | None, variants: Sequence[str] = ()) -> Rules:
    """The file's rules, or the default ones, with more variants on. The file's options stay."""
    rules = Rules() if path is None else load_rules(path)
    config = rules.to_dict()
    for name in variants:
        if fold(name) not in map(fold, config["variants"]):
            config["variants"][name] = True
    return Rules.from_dict(config) if variants else rules


def import_extra(module: str, extra: str, flag: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise UnoError(
            f"{flag} needs the extra '{extra}'; in a checkout, run: pip install '.[{extra}]'"
        ) from None
