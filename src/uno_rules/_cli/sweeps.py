"""`--set KEY=VALUE`: laying keys over a config, in every combination of their values."""

import json
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from .._config.fields import fields_of, read_word
from .._config.options import Options
from .._plugins.discovery import PluginFinder
from .._rules.rules import Rules
from .._util.text import normalize_name, short_repr
from .._values.errors import UnoError

MOST_COMBINATIONS = 1000


def combinations(arguments: Sequence[str]) -> Iterator[dict[str, Any]]:
    """`a=1,2`, `a=1 2` and `a=1 a=2` all give `a` two values."""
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
        known += [value for value in _values(argument) if value not in known]
    if (count := prod(map(len, values.values()))) > MOST_COMBINATIONS:
        raise UnoError(f"--set makes {count:,} rule sets; the most is {MOST_COMBINATIONS:,}")
    return (dict(zip(values, chosen, strict=True)) for chosen in product(*values.values()))


def _values(text: str) -> list[Any]:
    try:
        return list(json.loads(f"[{text}]"))
    except (ValueError, RecursionError):
        words = {"true": True, "false": False, "unset": None, "none": None}
        parts = [part.strip() for part in text.split(",")]
        return [
            int(it) if it.isdecimal() and len(it) < 20 else words.get(it.lower(), it)
            for it in parts
        ]


def with_keys(rules: Rules, keys: dict[str, Any]) -> Rules:
    """A key is an option, a house rule, or a path into either, such as `stacking.mode`."""
    config, variants = rules.to_dict(), PluginFinder().variant_names()
    for key, value in keys.items():
        path = key.split(".")
        name = read_word([*fields_of(Options), "variants", *variants], path[0], "a key of --set")
        _put(config, ["variants", *path] if name in variants else path, value)
    return Rules.from_dict(config)


def _put(table: dict[str, Any], path: list[str], value: object) -> None:
    key = next(
        (known for known in table if normalize_name(known) == normalize_name(path[0])), path[0]
    )
    if path[1:]:
        table[key] = table[key] if isinstance(table.get(key), dict) else {}
        _put(table[key], path[1:], value)
    elif not (value is True and isinstance(table.get(key), dict)):  # `true` keeps the options
        table[key] = value
