"""Check a config file, and print the rules that it resolves to."""

import argparse
import json

from .._config.options import MIN_PLAYERS
from .._rules.config_files import load_rules
from .._rules.rules import player_count_problem
from .._rules.schema import config_schema
from .._rules.toml_writing import toml_document
from .._util.text import join_words
from .._values.errors import ConfigError
from .plugin_files import add_plugin_argument, load_plugins


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("file", metavar="FILE", nargs="?", help="a TOML or JSON config")
    what.add_argument("--schema", action="store_true", help="print the config's JSON Schema")
    add_plugin_argument(parser)


def run(args: argparse.Namespace) -> None:
    plugins = load_plugins(args.plugin)
    if args.schema:
        print(json.dumps(config_schema(plugins=plugins), indent=2))
        return
    rules = load_rules(args.file, plugins=plugins)
    if not rules.player_counts:
        raise ConfigError(
            f"{args.file}: nobody can play: {player_count_problem(rules, MIN_PLAYERS)}"
        )
    print(f"# {len(rules.deck)} cards, for {join_words(rules.player_counts, 'or')} players")
    print(toml_document(rules.to_dict()))
