"""Turning values into plain JSON data, and reading such data back by its type.

Nothing is coerced: `"true"` is not true, and `True` is not 1.
"""

import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import NoneType
from typing import Any, TypeVar

import attrs

from .._integers import as_int_if_possible
from .._text import N_, normalize_name, short_repr
from .._words.languages import folders_beside
from .._words.phrases import Phrase, suggest
from .actions import Action
from .cards import Card, to_card
from .errors import ConfigError, NotationError, quoted_number
from .value_types import FrozenDict, ValueType, fields_of, type_of

_T = TypeVar("_T")
_JSON_SCALARS = frozenset([int, bool, str, float, NoneType])
_WIDEST_RANGE = (-(2**53), 2**53)  # what JSON carries exactly in every language
UNSET = {"unset": True}
"""Stands for `None` in TOML, which has no null."""

# Writing


def to_json_data(value: object) -> Any:
    """Convert a value: cards and actions to text, tuples to lists, and attrs values to dicts."""
    kind: Any = type(value)
    return value if kind in _JSON_SCALARS else _converter_for(kind)(value)


@cache
def _converter_for(kind: type) -> Callable[[Any], Any]:
    """Cached by type, because `isinstance` checks on every value took most of the time."""
    if issubclass(kind, Card | Action | str):
        return str
    if issubclass(kind, tuple | list):
        return lambda items: [to_json_data(item) for item in items]
    if issubclass(kind, Mapping):
        return lambda table: {str(key): to_json_data(item) for key, item in table.items()}
    if attrs.has(kind):
        names = [(field.alias, field.name) for field in attrs.fields(kind)]
        return lambda value: {key: to_json_data(getattr(value, name)) for key, name in names}
    return lambda value: value


def converter_for_type(value_type: ValueType) -> Callable[[Any], Any]:
    """A faster `to_json_data` for a field that is sure to hold what its annotation says."""
    item = value_type.parts[0].kind if value_type.kind == "list" else None
    if item == "card":
        return lambda cards: [card._text for card in cards]
    return list if item in ("integer", "text") else to_json_data


def comparison_key(value: object) -> object:
    """A hashable form of nested data, in which `True` differs from 1 and `False` from 0."""
    if isinstance(value, Mapping):
        return frozenset((key, comparison_key(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(comparison_key, value))
    return (bool, value) if isinstance(value, bool) else value


# Reading


def read_value(hint: Any, value: object, where: str, between: tuple[int, int] | None = None) -> Any:
    """Check plain data against an annotation or a `ValueType`, and convert it to that type.

    `where` names the value in the `ConfigError`, and `between` is the range of its numbers.
    """
    wanted = hint if type(hint) is ValueType else type_of(hint, between)
    if type(value) not in (str, list, dict):
        value = as_int_if_possible(value)
    if type(value) is dict and _stands_for_none(wanted, value):
        return None
    if wanted.most and isinstance(value, Mapping | list | tuple) and len(value) > wanted.most:
        message = N_("{where} has {found:,} entries; the most is {most:,}")
        raise error_at(where, message, found=len(value), most=wanted.most)
    for alternative in wanted.alternatives:
        if (converted := _convert(alternative, value, where)) is not attrs.NOTHING:
            return converted
    found = quoted_number(value) if wanted.takes("integer") else short_repr(value)
    if _fits_unquoted(wanted, value):
        found = Phrase("{found}; remove the quotes", found=found)
    raise wrong_value(where, describe_values(wanted), found)


def read_fields(kind: Any, data: object, where: str) -> dict[str, Any]:
    """Check a table against an attrs class, and give the arguments for its constructor."""
    fields = fields_of(kind)
    return {
        name: read_value(fields[name].type, value, f"{where}.{name}" if where else name)
        for name, value in match_names(data, fields, where).items()
    }


def match_names(data: object, known: Iterable[str], where: str) -> dict[str, Any]:
    """Give a table's keys their proper spelling, and refuse unknown or repeated ones."""
    if not isinstance(data, Mapping):
        raise wrong_value(where or "the config", Phrase("a table"), short_repr(data))
    proper = {normalize_name(name): name for name in known}
    matched: dict[str, Any] = {}
    for key, value in data.items():
        name = proper.get(normalize_name(key)) if isinstance(key, str) else None
        if name is None:
            message = (
                N_("unknown key {key} in {where}; {advice}")
                if where
                else N_("unknown key {key}; {advice}")
            )
            reason = Phrase(
                message, key=short_repr(key), where=where, advice=suggest(key, proper.values())
            )
            raise ConfigError(reason, keys=[config_key(f"{where}.{str(key)[:80]}")])
        _add_once(matched, name, value, key, where)
    return matched


def read_word(words: Iterable[_T], value: object, where: str) -> _T:
    """The one of these words that the value spells, or a `ConfigError` that suggests one."""
    value = as_int_if_possible(value)
    for word in words:
        if isinstance(word, str) and isinstance(value, str):
            if normalize_name(word) == normalize_name(value):
                return word
        elif type(word) is type(value) and word == value:
            return word
    advice = suggest(value, map(str, words))
    raise error_at(
        where, N_("{where} cannot be {found}; {advice}"), found=short_repr(value), advice=advice
    )


def describe_values(wanted: ValueType) -> Phrase:
    first, *others = [it for it in wanted.alternatives if it.kind != "null"] or [wanted]
    if others:
        return Phrase("{values:either}", values=[describe_values(it) for it in (first, *others)])
    match first.kind:
        case "choice":
            return Phrase("{values:either}", values=[json.dumps(it) for it in first.choices])
        case "integer" | "number":
            what = Phrase("a whole number") if first.kind == "integer" else Phrase("a number")
            if not first.between:
                return what
            low, high = first.between
            return Phrase("{what} from {low:,} to {high:,}", what=what, low=low, high=high)
        case "table" if first.fields:
            return Phrase("a table with {keys}", keys=list(first.fields))
        case "table" | "map":
            return Phrase("a table")
    names = {"boolean": N_("true or false"), "text": N_("text"), "card": N_("a card")}
    return Phrase(names.get(first.kind) or N_("a list"))


def config_key(where: str) -> str:
    """The key of a place in a config, as `with_setting` takes it."""
    return re.sub(r"^(variants)?\.|\[\d+\].*", "", where)


def error_at(where: str, message: str, /, **params: object) -> ConfigError:
    """The error for a place in a config, which the message may name as `{where}`."""
    return ConfigError(Phrase(message, where=where, **params), keys=[config_key(where)])


def wrong_value(where: str, wanted: Phrase, found: object) -> ConfigError:
    return error_at(where, "{where} must be {wanted}, not {found}", wanted=wanted, found=found)


def _stands_for_none(wanted: ValueType, table: dict[str, Any]) -> bool:
    """Whether this is `UNSET`, for a type that takes `None` and has no field of that name."""
    if not wanted.takes("null") or len(table) != 1 or table.get("unset") is not True:
        return False
    return not any("unset" in it.fields for it in wanted.alternatives)


def _fits_unquoted(wanted: ValueType, value: object) -> bool:
    """Whether the value is text that would be right without its quotes."""
    word = value.strip().lower() if isinstance(value, str) else ""
    if wanted.takes("boolean"):
        return word in ("true", "false")
    return wanted.takes("integer") and word.isdigit()


def _convert(wanted: ValueType, value: Any, where: str) -> Any:
    """Check and convert a value, or give `NOTHING` if this type is not read from such data."""
    match wanted.kind:
        case "card" if isinstance(value, str | Card):
            try:
                return to_card(value)
            except NotationError as error:
                raise error_at(where, "{where}: {reason}", reason=error._phrase()) from None
        case "text" | "boolean" | "null" if isinstance(value, wanted.cls):
            return value
        case "integer" | "number" if type(value) in (int, wanted.cls):
            low, high = between = wanted.between or _WIDEST_RANGE
            if not (low <= value <= high and math.isfinite(value)):
                values = describe_values(wanted._replace(between=between))
                raise wrong_value(where, values, short_repr(value))
            return wanted.cls(value)
        case "choice" if isinstance(value, str) in {isinstance(it, str) for it in wanted.choices}:
            return read_word(wanted.choices, value, where)
        case "list" | "tuple" if isinstance(value, list | tuple):
            parts = wanted.parts * len(value) if wanted.kind == "list" else wanted.parts
            if len(parts) != len(value):
                message = N_("{where} must hold {wanted} values, not {found}")
                raise error_at(where, message, wanted=len(parts), found=len(value))
            return tuple(
                [read_value(parts[at], it, f"{where}[{at}]") for at, it in enumerate(value)]
            )
        case "map" if isinstance(value, Mapping):
            return _read_map(wanted.parts[0], wanted.parts[1], value, where)
        case "table" if isinstance(value, Mapping):
            return construct(wanted.cls, read_fields(wanted.cls, value, where), where)
    return attrs.NOTHING


def _read_map(key_type: ValueType, item_type: ValueType, data: Any, where: str) -> FrozenDict[Any]:
    """Read a table with keys of the user's own. A key that is a number is read as its digits."""
    entries: dict[Any, Any] = {}
    for written, item in data.items():
        key = read_value(key_type, str(written) if type(written) is int else written, where)
        value = read_value(item_type, item, f"{where}.{short_repr(str(key))[1:-1]}")
        _add_once(entries, key, value, written, where)
    return FrozenDict(entries)


def _add_once(
    table: dict[Any, Any], key: object, value: object, written: object, where: str
) -> None:
    if key in table:
        message = N_("{where} is given twice, once as {written}; remove one")
        place = f"{where}.{key}" if where else str(key)
        raise error_at(place, message, written=short_repr(written))
    table[key] = value


def construct(kind: Any, arguments: dict[str, Any], where: str) -> Any:
    """Make an instance of an attrs class, with a `ConfigError` for whatever it refuses."""
    for name, field in fields_of(kind).items():
        if field.default is attrs.NOTHING and name not in arguments:
            raise error_at(where, "{where} lacks '{key}'", key=name)
    try:
        return kind(**arguments)
    except (TypeError, ValueError) as cause:  # from the class's own validators
        reason = getattr(cause, "_reason", None) or str(cause)
        error = error_at(where, "{where}: {reason}", reason=reason)
        # The class does not know its place in the config, so it may give a field's name as a key.
        whole_keys = {name: config_key(f"{where}.{name}") for name in fields_of(kind)}
        keys = getattr(cause, "keys", ())
        error.keys = tuple(whole_keys.get(key, key) for key in keys) or error.keys
        error._words = folders_beside(kind), ()
        raise error from cause
