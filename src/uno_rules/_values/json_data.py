"""Turning values into plain JSON data."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import NoneType
from typing import Any

import attrs

from .actions import Action
from .cards import Card

_JSON_SCALARS = frozenset([int, bool, str, float, NoneType])


def to_json_data(value: object) -> Any:
    """Convert a value: cards and actions to text, tuples to lists, and attrs values to dicts."""
    kind: Any = type(value)
    return value if kind in _JSON_SCALARS else _converter_for(kind)(value)


@cache
def _converter_for(kind: type) -> Callable[[Any], Any]:
    """The function that converts values of one type.

    It is cached by type, because `isinstance` checks on every value took most of the time.
    """
    if issubclass(kind, Card | Action | str):
        return str
    if issubclass(kind, tuple | list):
        return _convert_items
    if issubclass(kind, Mapping):
        return lambda table: {str(key): to_json_data(item) for key, item in table.items()}
    if attrs.has(kind):
        names = [(field.alias, field.name) for field in attrs.fields(kind)]
        return lambda value: {key: to_json_data(getattr(value, name)) for key, name in names}
    return lambda value: value


def _convert_items(items: Iterable[object]) -> list[Any]:
    return [to_json_data(item) for item in items]


def _convert_cards(cards: Iterable[Card]) -> list[str]:
    return [card._text for card in cards]


def converter_for_annotation(annotation: object) -> Callable[[Any], Any]:
    """A faster `to_json_data` for a field that is sure to hold what its annotation says."""
    if annotation in (tuple[int, ...], tuple[str, ...]):
        return list
    return _convert_cards if annotation == tuple[Card, ...] else to_json_data
