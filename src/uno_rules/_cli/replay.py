"""Narrate a record, hidden cards included."""

import argparse

from .savefile import read_record
from .terminal import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="from 'play --save' or Record.dumps")


def run(args: argparse.Namespace) -> None:
    record = read_record(args.file)
    for state in record._replay():
        for event in state.events:
            say(event.describe())
    if not record.state.is_over:
        say(f"The record stops here, with seat {record.state.turn} on turn.")
