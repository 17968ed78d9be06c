"""The descriptions of options and plugins, for menus, schemas and the manual."""

import inspect
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from .._config.fields import Field, describe_values, fields_of
from .._config.options import Options
from .._decks.standard import DECK_NAMES
from .._plugins.variant import Variant
from .._util.text import join_words
from .._values.cards import Card
from .._values.json_data import to_json_data
from .toml_writing import toml_value


class OptionRow(NamedTuple):
    """An option as a row of a table in the manual or the terminal."""

    key: str
    default: str
    values: str
    doc: str


def introduction(kind: type[Variant]) -> str:
    """A plugin's whole docstring."""
    return inspect.cleandoc(kind.__doc__ or "")


def summary(kind: type[Variant]) -> str:
    """The first paragraph of a plugin's docstring, on one line."""
    return " ".join(introduction(kind).partition("\n\n")[0].split())


def each_option(options: Any, prefix: str = "") -> Iterator[tuple[str, Field, Any]]:
    """The key, field and value of each option. Those in inner tables get dotted keys."""
    kind: Any = type(options)
    for key, field in fields_of(kind).items():
        value = getattr(options, field.name)
        if attrs.has(type(value)) and not isinstance(value, Card):
            yield from each_option(value, f"{prefix}{key}.")
        else:
            yield prefix + key, field, value


def option_rows(options: Any) -> Iterator[OptionRow]:
    """A row for each option of the base game or of a house rule, with its value as the default."""
    for key, field, value in each_option(options):
        if (type(options), key) == (Options, "deck"):
            values = join_words([*map(json.dumps, DECK_NAMES), "a table"], "or")
        else:
            values = describe_values(field.hint, field.between)
        default = "unset" if value is None else toml_value(to_json_data(value))
        yield OptionRow(key, default, values, field.doc)
