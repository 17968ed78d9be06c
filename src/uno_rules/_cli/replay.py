"""Narrate a record, hidden cards included."""

import argparse

from .._words.phrases import Narrator
from .arguments import add_language, chosen_language
from .plugin_files import add_plugin_argument, load_plugins
from .record_files import read_record
from .terminal import ColorPrinter


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from 'play --save' or Record.dumps")
    add_plugin_argument(parser)
    add_language(parser)


def run(args: argparse.Namespace) -> None:
    language = chosen_language(args.lang)
    record = read_record(args.file, load_plugins(args.plugin))
    narrator, printer = Narrator.for_reader(language), ColorPrinter(record.state.rules, language)
    for state in record._replay():
        printer.print(*(event._describe_with(narrator) for event in state.events))
    if not record.state.is_over:
        seat = record.state.turn
        printer.print(narrator.fill("The record stops here, with seat {seat} on turn.", seat=seat))
