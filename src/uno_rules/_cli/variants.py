"""List the installed house rules, with their options and defaults, and the editions."""

import argparse
from textwrap import fill

from .._plugins.discovery import installed_editions, installed_variants
from .._rules.option_docs import option_rows, summary
from .._util.text import printable
from .._values.errors import PluginError
from .plugin_files import add_plugin_argument, load_plugins


def configure(parser: argparse.ArgumentParser) -> None:
    add_plugin_argument(parser)


def run(args: argparse.Namespace) -> None:
    plugins = load_plugins(args.plugin)
    editions = {f"preset {name}": kind for name, kind in installed_editions(plugins).items()}
    for name, kind in {**installed_variants(plugins), **editions}.items():
        print(printable(name))
        if isinstance(kind, PluginError):
            print(f"  Cannot be used: {printable(str(kind))}\n")
            continue
        _print_wrapped(summary(kind), 2)
        for row in option_rows(kind()):
            _print_wrapped(f"{row.key} = {row.default}  ({row.values})", 4)
            _print_wrapped(row.doc, 6)
        print()


def _print_wrapped(text: str, indent: int) -> None:
    if text:
        print(
            fill(printable(text), 88, initial_indent=" " * indent, subsequent_indent=" " * indent)
        )
