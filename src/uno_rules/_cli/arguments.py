"""Arguments that several subcommands share."""

import argparse
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from .._config.options import MIN_PLAYERS, MOST_PLAYERS
from .._rules.config_files import load_with
from .._rules.rules import Rules
from .._util.text import normalize_name, short_repr
from .._values.errors import UnoError
from .._words.languages import Language, bundled_tags, language_of, load_language
from ..bots import BOT_NAMES
from ..bots._entrants import Entrant

BOT_HELP = f"{', '.join(BOT_NAMES)}, or your own as module:attribute"


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high:
            return int(text)
        raise argparse.ArgumentTypeError(
            f"must be a whole number from {low:,} to {high:,}, not {short_repr(text)}"
        )

    return read


player_count = whole_number(MIN_PLAYERS, MOST_PLAYERS)


def add_preset_and_variants(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--preset", metavar="NAME", help="default, classic or an edition, in place of a file's own"
    )
    parser.add_argument(
        "--variant",
        metavar="NAME",
        nargs="+",
        action="extend",
        default=[],
        help="switch on these house rules as well",
    )


def chosen_rules(path: str | None, preset: str | None, variants: Sequence[str]) -> Rules:
    """The file's rules or the default ones, under this preset and with more variants on.

    The options that the file sets stay.
    """
    rules = Rules.from_dict({"preset": preset or "default"})
    if path is not None:
        rules = load_with(path, {"preset": preset} if preset else {})
    config = rules.to_dict()
    switches = {normalize_name(name): name for name in config["variants"]}
    for name in variants:
        key = switches.setdefault(normalize_name(name), name)
        config["variants"][key] = config["variants"].get(key) or True
    return Rules.from_dict(config) if variants else rules


def import_extra(module: str, extra: str, flag: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise UnoError(
            f"{flag} needs the extra '{extra}'; in a checkout, run: pip install '.[{extra}]'"
        ) from None


def add_language(parser: argparse.ArgumentParser) -> None:
    about = f"{', '.join(bundled_tags())} (translated by a model), or your own .po file"
    parser.add_argument("--lang", metavar="LANG", default="en", help=about)


def chosen_language(lang: str) -> Language:
    return load_language(lang) if lang.lower().endswith((".po", ".mo")) else language_of(lang)


def chosen_bots(names: Sequence[str]) -> list[Entrant]:
    """A module in the current folder is found, as under `python -m`."""
    if any(":" in name for name in names) and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return [Entrant.of(name) for name in names]


def check_writable(path: str, flag: str) -> None:
    """Refuse now what would otherwise fail after a long run."""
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
