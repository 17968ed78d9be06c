"""Print the rules of a table as Markdown, for its players."""

import argparse

from .arguments import add_language, add_preset_and_variants, chosen_language, chosen_rules


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", metavar="FILE", help="a TOML or JSON config")
    add_preset_and_variants(parser)
    add_language(parser)


def run(args: argparse.Namespace) -> None:
    print(chosen_rules(args.rules, args.preset, args.variant).rulebook(chosen_language(args.lang)))
