"""Turning values into plain JSON data."""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from types import NoneType
from typing import Any

import attrs

from .actions import Action
from .cards import Card

_AS_IT_IS = frozenset([int, bool, str, float, NoneType])


def to_json_data(value: object) -> Any:
    """Cards and actions become their text, tuples lists, and attrs values dicts."""
    kind = type(value)
    return value if kind in _AS_IT_IS else _WRITERS[kind](value)


def _plain_list(items: Any) -> list[Any]:
    if not items:
        return []
    return [it if type(it) in _AS_IT_IS else _WRITERS[type(it)](it) for it in items]


class _Writers(dict[type, Callable[[Any], Any]]):
    """By exact type, since `isinstance` on every value would take most of the time."""

    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        return self.setdefault(kind, _writer_for(kind))


def _writer_for(kind: type) -> Callable[[Any], Any]:
    if issubclass(kind, Card):
        return attrgetter("_text")
    if issubclass(kind, Action | str):
        return str
    if issubclass(kind, tuple | list):
        return _plain_list
    if issubclass(kind, Mapping):
        return lambda table: {str(key): to_json_data(item) for key, item in table.items()}
    if attrs.has(kind):
        names = [(field.alias, field.name) for field in attrs.fields(kind)]
        return lambda value: {key: to_json_data(getattr(value, name)) for key, name in names}
    return lambda value: value


_WRITERS = _Writers()


_SPELT_OUT: dict[object, str] = {
    **dict.fromkeys([int, bool, str, int | None, str | None], "{}"),
    tuple[int, ...]: "[*{}]",
    tuple[str, ...]: "[*{}]",
    tuple[Card, ...]: "[card._text for card in {}]",
    tuple[tuple[int, ...], ...]: "[*map(list, {})]",
}


def make_writer(fields: Iterable["attrs.Attribute[Any]"]) -> Callable[[Any], dict[str, Any]]:
    """`plain` for fields that are sure to hold what their annotations say, at thrice the speed."""
    pairs = (
        f"{field.name!r}: {_SPELT_OUT.get(field.type, 'plain({})').format(f'value.{field.name}')}"
        for field in fields
    )
    return eval(f"lambda value: {{{', '.join(pairs)}}}", {"plain": to_json_data})  # type: ignore[no-any-return]
