"""Print the rules of a table as Markdown, for its players."""

import argparse

from .arguments import add_language, add_rule_arguments, chosen_language, chosen_rules
from .plugin_files import load_plugins, note_unused_plugins


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", metavar="FILE", help="a TOML or JSON config")
    add_rule_arguments(parser)
    add_language(parser)


def run(args: argparse.Namespace) -> None:
    plugins = load_plugins(args.plugin)
    rules = chosen_rules(args.rules, args.preset, args.variant, plugins)
    print(rules.rulebook(chosen_language(args.lang)))
    note_unused_plugins(plugins, [rules])
