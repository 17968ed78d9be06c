"""Print the JSON Schema of views, events and actions, as their `to_dict` gives them."""

import argparse
import json

from .._game.wire_schema import wire_schema


def configure(parser: argparse.ArgumentParser) -> None:
    """There is nothing to set."""


def run(args: argparse.Namespace) -> None:
    print(json.dumps(wire_schema(), indent=2))
