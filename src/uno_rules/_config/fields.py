"""Declaring options, and reading plain data by a class's annotations.

Nothing is coerced: `"true"` is not true, and `True` is not 1.
"""

import json
import math
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from .._util.integers import as_int_if_possible, number_repr
from .._util.text import join_words, normalize_name, short_repr, suggest
from .._util.type_hints import bare_type
from .._values.cards import Card, to_card
from .._values.errors import ConfigError, NotationError

_T = TypeVar("_T")
_WIDEST_RANGE = (-(2**53), 2**53)  # what JSON carries exactly in every language
_SCALARS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
UNSET = {"unset": True}
"""Stands for `None` in TOML, which has no null."""


def option(default: _T, doc: str, *, between: tuple[int, int] | None = None) -> _T:
    """Declare an option of a house rule, as a field of its attrs class.

    Args:
        default: The value that the option has unless a config sets it.
        doc: Its help, for menus, the schema and the manual. Catalogues translate it.
        between: For a number, its lowest and highest value. Any other is a `ConfigError`.

    Returns:
        An attrs field, which type checkers take for a value of the default's type.

    Examples:
        >>> import attrs
        >>> from uno_rules.plugin import Variant, option
        >>> @attrs.frozen
        ... class Forfeit(Variant):
        ...     cards: int = option(2, "What the loser draws.", between=(1, 5))
        >>> uno.Rules.from_dict({"variants": {"forfeit": {"cards": 3}}}, plugins=[Forfeit]).variants
        (Forfeit(cards=3),)
    """
    return attrs.field(default=default, metadata={"doc": doc, "between": between})


class Field(NamedTuple):
    """A field of an attrs class, with its resolved annotation and what `option` declared."""

    name: str
    hint: Any
    default: Any
    doc: str
    between: tuple[int, int] | None


@cache
def fields_of(kind: Any) -> dict[str, Field]:
    """The fields of an attrs class by the names that its constructor takes."""
    hints = get_type_hints(kind)
    for field in attrs.fields(kind):
        if field.init and field.name not in hints:
            raise TypeError(
                f"{kind.__name__}.{field.name} needs a type annotation, such as `: int`"
            )
    return {
        field.alias: Field(
            field.name,
            bare_type(hints[field.name]),
            field.default,
            field.metadata.get("doc", ""),
            field.metadata.get("between"),
        )
        for field in attrs.fields(kind)
        if field.init
    }


def union_members(hint: Any) -> tuple[Any, ...]:
    """The alternatives of a union; any other type stands alone."""
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def literal_values(hint: Any) -> tuple[Any, ...]:
    """The values of a `Literal` or a string enum; `()` for any other type."""
    if isinstance(hint, type) and issubclass(hint, StrEnum):
        return tuple(hint)
    return get_args(hint) if get_origin(hint) is Literal else ()


def is_storable(hint: Any) -> bool:
    """Whether `read_value` can read this type."""
    if get_origin(hint) in (Union, UnionType, tuple):
        return all(part is ... or is_storable(part) for part in get_args(hint))
    if hint in (*_SCALARS, NoneType, Card) or literal_values(hint):
        return True
    return attrs.has(hint) and all(is_storable(field.hint) for field in fields_of(hint).values())


def comparison_key(value: object) -> object:
    """A hashable form of nested data, in which `True` differs from 1 and `False` from 0."""
    if isinstance(value, Mapping):
        return frozenset((key, comparison_key(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(comparison_key, value))
    return (bool, value) if isinstance(value, bool) else value


def describe_values(hint: Any, between: tuple[int, int] | None = None) -> str:
    """Say in words which values a type takes."""
    if len(alternatives := [part for part in union_members(hint) if part is not NoneType]) > 1:
        return " or ".join(describe_values(part, between) for part in alternatives)
    (hint,) = alternatives
    if words := literal_values(hint):
        return join_words(map(json.dumps, words), "or")
    if hint in _SCALARS:
        return _SCALARS[hint] + (f" from {between[0]:,} to {between[1]:,}" if between else "")
    if hint is Card:
        return "a card"
    return "a list" if get_origin(hint) is tuple else f"a table with {join_words(fields_of(hint))}"


def match_names(data: object, known: Iterable[str], where: str) -> dict[str, Any]:
    """Give a table's keys their proper spelling, and refuse unknown or repeated ones."""
    if not isinstance(data, Mapping):
        raise ConfigError(f"{where or 'the config'} must be a table, not {short_repr(data)}")
    proper = {normalize_name(name): name for name in known}
    place = f" in {where}" if where else ""
    matched: dict[str, Any] = {}
    for key, value in data.items():
        name = proper.get(normalize_name(key)) if isinstance(key, str) else None
        if name is None:
            raise ConfigError(
                f"unknown key {short_repr(key)}{place}; {suggest(key, proper.values())}"
            )
        if name in matched:
            raise ConfigError(
                f"{name!r} is given twice{place}, once as {short_repr(key)}; remove one"
            )
        matched[name] = value
    return matched


def read_fields(kind: Any, data: object, where: str) -> dict[str, Any]:
    """Check a table against an attrs class, and give the arguments for its constructor."""
    fields = fields_of(kind)
    return {
        name: read_value(
            fields[name].hint, value, f"{where}.{name}" if where else name, fields[name].between
        )
        for name, value in match_names(data, fields, where).items()
    }


def read_value(hint: Any, value: object, where: str, between: tuple[int, int] | None = None) -> Any:
    """Check plain data against an annotation, and convert it to that type.

    `where` names the value in the `ConfigError`, and `between` is the range of its numbers.
    """
    value = as_int_if_possible(value)
    if type(value) is dict and _stands_for_none(hint, value):
        return None
    for part in union_members(hint):
        if _is_of_kind(part, value):
            return _convert(part, value, where, between)
    fix = "; remove the quotes" if _fits_unquoted(hint, value) else ""
    found = number_repr(value) if int in union_members(hint) else short_repr(value)
    raise ConfigError(f"{where} must be {describe_values(hint, between)}, not {found}{fix}")


def _stands_for_none(hint: Any, table: dict[str, Any]) -> bool:
    """Whether this is `UNSET`, for a type that takes `None` and has no field of that name."""
    members = union_members(hint)
    if NoneType not in members or comparison_key(table) != comparison_key(UNSET):
        return False
    return not any(attrs.has(member) and "unset" in fields_of(member) for member in members)


def _is_of_kind(hint: Any, value: object) -> bool:
    """Whether the value is the kind of data that this type is read from, valid or not."""
    if words := literal_values(hint):
        return any(isinstance(word, str) == isinstance(value, str) for word in words)
    if hint is Card:
        return isinstance(value, Card | str)
    if get_origin(hint) is tuple:
        return isinstance(value, list | tuple)
    if attrs.has(hint):
        return isinstance(value, Mapping)
    return type(value) is hint or (hint is float and type(value) is int)


def _fits_unquoted(hint: Any, value: object) -> bool:
    """Whether the value is text that would be right without its quotes."""
    if not isinstance(value, str):
        return False
    if bool in union_members(hint):
        return value.strip().lower() in ("true", "false")
    return int in union_members(hint) and value.strip().isdigit()


def _convert(hint: Any, value: Any, where: str, between: tuple[int, int] | None) -> Any:
    """Check and convert a value that has passed `_is_of_kind`."""
    if words := literal_values(hint):
        return read_word(words, value, where)
    if hint is Card:
        return read_card(value, where)
    if get_origin(hint) is tuple:
        return _read_tuple(get_args(hint), value, where, between)
    if attrs.has(hint):
        return _construct(hint, read_fields(hint, value, where), where)
    if hint in (int, float):
        low, high = between or _WIDEST_RANGE
        if not (low <= value <= high and math.isfinite(value)):
            raise ConfigError(
                f"{where} must be {describe_values(hint, (low, high))}, not {short_repr(value)}"
            )
        return hint(value)
    return value


def read_word(words: Iterable[_T], value: object, where: str) -> _T:
    """The one of these words that the value spells, or a `ConfigError` that suggests one."""
    value = as_int_if_possible(value)
    for word in words:
        if isinstance(word, str) and isinstance(value, str):
            if normalize_name(word) == normalize_name(value):
                return word
        elif type(word) is type(value) and word == value:
            return word
    raise ConfigError(f"{where} cannot be {short_repr(value)}; {suggest(value, map(str, words))}")


def read_card(value: Card | str, where: str) -> Card:
    """Read a card, with a `ConfigError` in place of a `NotationError`."""
    try:
        return to_card(value)
    except NotationError as error:
        raise ConfigError(f"{where}: {error}") from None


def _read_tuple(
    hints: tuple[Any, ...], items: list[object], where: str, between: tuple[int, int] | None
) -> tuple[Any, ...]:
    """Read a list as a tuple with these type arguments."""
    if hints[-1] is ...:
        hints = hints[:1] * len(items)
    if len(hints) != len(items):
        raise ConfigError(f"{where} must hold {len(hints)} values, not {len(items)}")
    return tuple(
        read_value(hint, item, f"{where}[{index}]", between)
        for index, (hint, item) in enumerate(zip(hints, items, strict=True))
    )


def _construct(kind: Any, arguments: dict[str, Any], where: str) -> Any:
    """Make an instance of an attrs class, with a `ConfigError` for whatever it refuses."""
    for name, field in fields_of(kind).items():
        if field.default is attrs.NOTHING and name not in arguments:
            raise ConfigError(f"{where} lacks {name!r}")
    try:
        return kind(**arguments)
    except (TypeError, ValueError) as error:  # from the class's own validators
        raise ConfigError(f"{where}: {error}") from error
