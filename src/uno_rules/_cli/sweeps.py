"""Reading `--set KEY=VALUE` as every combination of the keys' values."""

import json
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from .._util.text import short_repr
from .._values.errors import UnoError

MOST_COMBINATIONS = 1000
_WORDS = {"true": True, "false": False, "unset": None, "none": None}


def combinations(arguments: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Each way to give every key one of its values.

    `a=1,2`, `a=1 2` and `a=1 a=2` all give `a` two values.
    """
    values: dict[str, list[Any]] = {}
    key = ""
    for argument in arguments:
        if "=" in argument:
            key, _, argument = map(str.strip, argument.partition("="))
        if not key or not argument:
            raise UnoError(
                f"--set takes KEY=VALUE, like hand_size=5,7, not {short_repr(argument or key)}"
            )
        known = values.setdefault(key, [])
        known += [value for value in _split_values(argument) if value not in known]
    if (count := prod(map(len, values.values()))) > MOST_COMBINATIONS:
        raise UnoError(f"--set makes {count:,} rule sets; the most is {MOST_COMBINATIONS:,}")
    return (dict(zip(values, chosen, strict=True)) for chosen in product(*values.values()))


def _split_values(text: str) -> list[Any]:
    """Split at commas. JSON is tried first, so that a table or a list stays one value."""
    try:
        return list(json.loads(f"[{text}]"))
    except (ValueError, RecursionError):
        return [_read_word(word.strip()) for word in text.split(",")]


def _read_word(word: str) -> object:
    """A number, a truth value or `None`, or else the word itself."""
    return int(word) if word.isdecimal() and len(word) < 20 else _WORDS.get(word.lower(), word)
