"""Changing single keys of a config, such as `stacking.mode`, to values that a person typed."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from types import NoneType
from typing import Any, get_args, get_origin

import attrs

from .._config.fields import (
    Field,
    describe_values,
    fields_of,
    literal_values,
    read_word,
    union_members,
)
from .._config.options import Options
from .._plugins.discovery import PluginFinder
from .._util.text import normalize_name, printable, short_repr
from .._values.errors import ConfigError
from .config_reading import CONFIG_KEYS, ParsedConfig, read_config
from .config_writing import write_config, write_shortest_config

_MAX_KEY_LENGTH, _MAX_TEXT_LENGTH = 200, 10_000
_TRUE_WORDS = ("true", "on", "yes", "1")
_FALSE_WORDS = ("false", "off", "no", "0")
_NONE_WORDS = ("none", "null", "unset", "off")
_WHOLE_NUMBER = r"[+-]?(\d{1,30}|\d{1,3}([, _]\d{3}){1,9})"


def change_settings(
    parsed: ParsedConfig, settings: Mapping[str, object], finder: PluginFinder
) -> ParsedConfig:
    """Change these keys all at once, so that only the result has to be valid."""
    changes = [(_path_of(key, finder), value) for key, value in settings.items()]
    # Another preset must not be covered by every resolved option of this one.
    changes_preset = any(path == ["preset"] for path, _ in changes)
    config = write_shortest_config(parsed) if changes_preset else write_config(parsed)
    for path, value in changes:
        if isinstance(value, str):
            value = _read_text(value, path, finder)
        _set_at(config, path, value)
    return read_config(config, finder)


def _path_of(key: object, finder: PluginFinder) -> list[str]:
    """Split a dotted key into the keys that lead to it from the top of a config."""
    if not isinstance(key, str) or len(key) > _MAX_KEY_LENGTH:
        raise ConfigError(
            f"a setting is named like 'hand_size' or 'points.wild', not {short_repr(key)}"
        )
    first, *rest = unicodedata.normalize("NFKC", key).split(".")
    is_config_key = normalize_name(first) in map(normalize_name, CONFIG_KEYS)
    if not is_config_key and finder.variant_name(first):
        return ["variants", first, *rest]
    if not is_config_key and finder.edition_name(first):
        raise finder.unknown_variant(first)
    return [read_word([*CONFIG_KEYS, *finder.variant_names()], first, "a setting"), *rest]


def _read_text(text: str, path: list[str], finder: PluginFinder) -> object:
    """Read typed text as the value of the key at this path."""
    if len(text) > _MAX_TEXT_LENGTH:
        raise ConfigError(f"a setting's value is at most {_MAX_TEXT_LENGTH:,} characters long")
    if path == ["preset"]:
        return text
    if path[0] == "variants" and len(path) <= 2:
        return _parse_as(bool if path[1:] else tuple[str, ...], text)
    field = _option_at(path, finder)
    value = _parse_as(field and field.hint, text)
    if field and field.hint in (int, int | None) and type(value) not in union_members(field.hint):
        # The config's own error would name a Python type, which means nothing to a player.
        wanted = describe_values(field.hint, field.between)
        raise ConfigError(f"{printable('.'.join(path))} must be {wanted}, not {short_repr(text)}")
    return value


def _option_at(path: Sequence[str], finder: PluginFinder) -> Field | None:
    """The option at this path, if there is one that is read by its annotation."""
    hint: Any = Options
    if path[0] == "deck":
        return None
    if path[0] == "variants":
        name = finder.variant_name(path[1])
        hint, path = name and finder.variant(name), path[2:]
    field = None
    for key in path:
        tables = [member for member in union_members(hint) if member and attrs.has(member)]
        fields = {normalize_name(k): it for table in tables for k, it in fields_of(table).items()}
        field = fields.get(normalize_name(key))
        hint = field and field.hint
    return field


def _parse_as(hint: Any, text: str) -> object:
    """Read text as a value of this type. What cannot be read is left for the config to refuse."""
    members = union_members(hint)
    plain = unicodedata.normalize("NFKC", text).strip()
    word = plain.lower()
    choices = [it for member in members for it in literal_values(member) if isinstance(it, str)]
    if normalize_name(plain) in map(normalize_name, choices):
        return plain
    takes_digits_otherwise = bool in members or str in members
    if re.fullmatch(_WHOLE_NUMBER, plain) and (int in members or not takes_digits_otherwise):
        return int(re.sub("[, _]", "", plain))
    if bool in members and word in _TRUE_WORDS + _FALSE_WORDS:
        return word in _TRUE_WORDS
    if NoneType in members and word in _NONE_WORDS:
        return None
    if str in members:
        return text
    value = _parse_json_or_toml(plain)
    for member in members:
        if get_origin(member) is tuple and not isinstance(value, list | dict):
            items = filter(None, re.split(r"[,\s]+", plain))
            return [_parse_as(get_args(member)[0], item) for item in items]
    return value


def _parse_json_or_toml(text: str) -> object:
    """Read one value as a config file would hold it, or else return the text."""
    import tomllib  # slow to import

    with suppress(ValueError, RecursionError):
        return json.loads(text)
    with suppress(ValueError, RecursionError):
        if text.count(".") < 100 and "\n" not in text:  # many dots in a key take tomllib long
            return tomllib.loads(f"value = {text}")["value"]
    return text


def _set_at(table: dict[str, Any], path: Sequence[str], value: object) -> None:
    """Put a value into nested tables, and make the tables that are missing."""
    spellings = {normalize_name(key): key for key in table if isinstance(key, str)}
    key = spellings.get(normalize_name(path[0]), path[0])
    inner = table.get(key)
    if len(path) > 1:
        table[key] = dict(inner) if isinstance(inner, Mapping) else {}
        _set_at(table[key], path[1:], value)
    elif not (value is True and isinstance(inner, Mapping)):  # `true` keeps a house rule's options
        table[key] = value
