"""The subcommands that print what the rules and formats are, and play nothing."""

import argparse
import json
from textwrap import fill, indent

from .._config.descriptions import config_schema, option_rows
from .._config.options import MIN_PLAYERS
from .._config.writing import toml_document
from .._plugins.discovery import PluginFinder
from .._plugins.variant import Edition, Variant, summary
from .._ruleset import load_rules, player_count_problem
from .._text import join_words, printable
from .._values.errors import ConfigError, PluginError
from .._wire_schema import wire_schema
from .arguments import chosen_language, chosen_rules, load_plugins, note_unused_plugins


def check(args: argparse.Namespace) -> None:
    """Check a config file, and print the rules that it resolves to."""
    plugins = load_plugins(args.plugin)
    if args.schema:
        print(json.dumps(config_schema(plugins=plugins), indent=2))
        return
    rules = load_rules(args.file, plugins=plugins)
    if not rules.player_counts:
        problem = player_count_problem(rules, MIN_PLAYERS)
        raise ConfigError(f"{args.file}: nobody can play: {problem}")
    print(f"# {len(rules.deck)} cards, for {join_words(rules.player_counts, 'or')} players")
    print(toml_document(rules.to_dict()))


def variants(args: argparse.Namespace) -> None:
    """List the installed house rules, with their options and defaults, and the editions."""
    finder = PluginFinder(load_plugins(args.plugin))
    editions = {f"preset {name}": kind for name, kind in finder.each(Edition).items()}
    for name, kind in {**finder.each(Variant), **editions}.items():
        print(printable(name))
        if isinstance(kind, PluginError):
            print(f"  Cannot be used: {printable(str(kind))}\n")
            continue
        _print_wrapped(summary(kind), 2)
        if kind.is_section:
            _print_wrapped(f"It is the table [{name}] of a config.", 4)
        for row in () if kind.is_section else option_rows(kind()):
            _print_wrapped(f"{row.key} = {row.default}  ({row.values})", 4)
            _print_wrapped(row.doc, 6)
        print()


def _print_wrapped(text: str, margin: int) -> None:
    if text:
        print(indent(fill(printable(text), 88 - margin), " " * margin))


def rulebook(args: argparse.Namespace) -> None:
    """Print the rules of a table as Markdown, for its players."""
    plugins = load_plugins(args.plugin)
    rules = chosen_rules(args.rules, args.preset, args.variant, plugins)
    print(*map(printable, rules.rulebook(chosen_language(args.lang)).split("\n")), sep="\n")
    note_unused_plugins(plugins, [rules])


def schema(args: argparse.Namespace) -> None:
    """Print the JSON Schema of views, events and actions, as their `to_dict` gives them."""
    print(json.dumps(wire_schema(), indent=2))
