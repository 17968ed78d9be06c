"""Arguments that several subcommands share."""

import argparse
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from .._config.options import MIN_PLAYERS, MOST_PLAYERS
from .._plugins.variant import Plugins
from .._rules.config_files import load_with
from .._rules.rules import Rules, with_settings
from .._util.text import short_repr
from .._values.errors import UnoError
from .._words.languages import Language, language_of, languages, load_language
from ..bots import BOT_NAMES
from ..bots._specs import BotSpec, check_spec
from .plugin_files import add_plugin_argument, allow_imports_from

BOT_HELP = f"{', '.join(BOT_NAMES)}, or your own as module:attribute"


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for a whole number in this range."""

    def read(text: str) -> int:
        if text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high:
            return int(text)
        raise argparse.ArgumentTypeError(
            f"must be a whole number from {low:,} to {high:,}, not {short_repr(text)}"
        )

    return read


player_count = whole_number(MIN_PLAYERS, MOST_PLAYERS)


def add_rule_arguments(parser: argparse.ArgumentParser) -> None:
    """Add `--preset`, `--variant` and `--plugin`."""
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
    add_plugin_argument(parser)


def chosen_rules(
    path: str | None, preset: str | None, variants: Sequence[str], plugins: Plugins
) -> Rules:
    """The file's rules or the default ones, under this preset and with more house rules on.

    The options that the file sets stay.
    """
    if path is None:
        rules = Rules.from_dict({"preset": preset or "default"}, plugins=plugins)
    else:
        rules = load_with(path, {"preset": preset} if preset else {}, plugins)
    return with_settings(rules, {f"variants.{name}": True for name in variants}, plugins)


def import_extra(module: str, extra: str, flag: str) -> Any:
    """Import a module that a flag needs, or say which extra brings it."""
    try:
        return import_module(module)
    except ImportError:
        raise UnoError(
            f"{flag} needs the extra '{extra}'; in a checkout, run: pip install '.[{extra}]'"
        ) from None


def add_language(parser: argparse.ArgumentParser) -> None:
    about = f"{', '.join(languages())} (translated by a model), or your own .po file"
    parser.add_argument("--lang", metavar="LANG", default="en", help=about)


def chosen_language(lang: str) -> Language:
    """The language that `--lang` names: a tag, or the path of a catalogue."""
    return load_language(lang) if lang.lower().endswith((".po", ".mo")) else language_of(lang)


def chosen_bots(names: Sequence[str]) -> list[BotSpec]:
    """Check the bots' names. A module in the current folder is found, as under `python -m`."""
    if any(":" in name for name in names):
        allow_imports_from(Path.cwd())
    return [check_spec(name) for name in names]


def check_writable(path: str, flag: str) -> None:
    """Raise `UnoError` if the file cannot be written, so that it does not fail after a long run."""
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
