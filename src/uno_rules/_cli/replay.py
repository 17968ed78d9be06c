"""Narrate a record, hidden cards included."""

import argparse

from .._util.text import N_
from .._words.phrases import Narrator
from .arguments import add_language, chosen_language
from .savefile import read_record
from .terminal import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from 'play --save' or Record.dumps")
    add_language(parser)


def run(args: argparse.Namespace) -> None:
    language, record = chosen_language(args.lang), read_record(args.file)
    narrator = Narrator.for_reader(language)
    for state in record._replay():
        for event in state.events:
            say(event._describe_with(narrator), language)
    if not record.state.is_over:
        template = N_("The record stops here, with seat {seat} on turn.")
        say(narrator.fill(template, seat=record.state.turn))
