"""Print the rules of a table as Markdown, for its players."""

import argparse

from .._config.fields import read_word
from .._rulebook import LANGUAGES, write_rulebook
from .arguments import add_preset_and_variants, chosen_rules


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", metavar="FILE", help="a TOML or JSON config")
    add_preset_and_variants(parser)
    parser.add_argument(
        "--lang", metavar="|".join(LANGUAGES), default="en", help="zh-TW is translated by a model"
    )


def run(args: argparse.Namespace) -> None:
    language = read_word(LANGUAGES, args.lang, "--lang")
    print(write_rulebook(chosen_rules(args.rules, args.preset, args.variant), language))
