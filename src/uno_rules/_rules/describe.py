"""Writing options out for people and editors: as TOML, as rows of a table, as a JSON Schema."""

import inspect
import json
import re
from collections.abc import Callable, Iterator, Mapping
from types import NoneType
from typing import Any, NamedTuple, TypeVar, get_args, get_origin

import attrs

from .._config.fields import Field, expected, fields_of, members, words_of
from .._config.options import PRESETS, Options
from .._decks.standard import DECK_NAMES, STANDARD_CARDS
from .._plugins.discovery import Catalog, scan_again
from .._plugins.variant import Edition, Variant
from .._values.cards import MAX_CARDS, Card
from .._values.errors import PluginError
from .._values.plain import plain
from .._values.text import listed

_Kind = TypeVar("_Kind")


class OptionRow(NamedTuple):
    key: str
    default: str
    values: str
    doc: str


def installed_variants() -> dict[str, type[Variant] | PluginError]:
    """Each installed variant's class, or what is wrong with it."""
    scan_again()
    return _loaded(Catalog().variant_names(), Catalog().variant)


def installed_editions() -> dict[str, type[Edition] | PluginError]:
    return _loaded(Catalog().edition_names(), Catalog().edition)


def _loaded(names: list[str], load: Callable[[str], _Kind]) -> dict[str, _Kind | PluginError]:
    found: dict[str, _Kind | PluginError] = {}
    for name in names:
        try:
            found[name] = load(name)
        except PluginError as fault:
            found[name] = fault
    return found


def sound_variants() -> list[type[Variant]]:
    return [kind for kind in installed_variants().values() if not isinstance(kind, PluginError)]


def sound_editions() -> list[type[Edition]]:
    return [kind for kind in installed_editions().values() if not isinstance(kind, PluginError)]


def introduction(kind: type[Variant]) -> str:
    return inspect.cleandoc(kind.__doc__ or "")


def summary(kind: type[Variant]) -> str:
    return " ".join(introduction(kind).partition("\n\n")[0].split())


def option_rows(options: Any, prefix: str = "") -> Iterator[OptionRow]:
    """The options of a preset or a variant, those in inner tables under dotted keys."""
    kind: Any = type(options)
    for key, field in fields_of(kind).items():
        value = getattr(options, field.name)
        if attrs.has(type(value)) and not isinstance(value, Card):
            yield from option_rows(value, f"{prefix}{key}.")
            continue
        if (kind, key) == (Options, "deck"):
            values = listed([*map(json.dumps, DECK_NAMES), "a table"], "or")
        else:
            values = expected(field.hint, field.between)
        default = "unset" if value is None else toml_value(plain(value))
        yield OptionRow(prefix + key, default, values, field.doc)


def toml_value(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = [_toml_pair(key, item) for key, item in value.items() if item is not None]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    text = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in text)


def toml_document(config: Mapping[str, Any]) -> str:
    """A config, such as `Rules.to_dict` gives, as a file."""
    lines = [_toml_pair(key, value) for key, value in config.items() if key != "variants"]
    given = config["variants"]
    variants = given if isinstance(given, Mapping) else dict.fromkeys(given, True)
    if switches := [_toml_pair(*it) for it in variants.items() if isinstance(it[1], bool)]:
        lines += ["", "[variants]", *switches]
    for name, options in variants.items():
        if not isinstance(options, bool):
            lines += ["", f"[variants.{name}]", *(_toml_pair(*pair) for pair in options.items())]
    return "\n".join(lines).lstrip()


def _toml_pair(key: str, value: object) -> str:
    key = key if re.fullmatch(r"\w+", key, re.ASCII) else json.dumps(key)
    return f"# {key} is unset" if value is None else f"{key} = {toml_value(value)}"


def json_schema() -> dict[str, Any]:
    """The config's schema, with the installed variants. It knows only the proper spellings."""
    schema, variants = _table_schema(Options), sound_variants()
    counts = {
        "type": "object",
        "propertyNames": {"enum": plain(STANDARD_CARDS)},
        "additionalProperties": {"type": "integer", "minimum": 0, "maximum": MAX_CARDS},
    }
    switches = {
        kind.name: {
            "description": summary(kind),
            "anyOf": [{"type": "boolean"}, _table_schema(kind)],
        }
        for kind in variants
    }
    properties = schema["properties"]
    properties["deck"]["anyOf"] = [{"enum": list(DECK_NAMES)}, counts]
    properties["$schema"] = {"type": "string"}
    presets = [*PRESETS, *(kind.name for kind in sound_editions())]
    properties["preset"] = {"description": "The game to start from.", "enum": presets}
    properties["variants"] = {
        "description": "The house rules that are on.",
        "anyOf": [
            {"type": "object", "properties": switches, "additionalProperties": False},
            {"type": "array", "items": {"enum": list(switches)}, "uniqueItems": True},
        ],
    }
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "uno-rules", **schema}


def _table_schema(kind: Any) -> dict[str, Any]:
    properties = {key: _field_schema(field) for key, field in fields_of(kind).items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _field_schema(field: Field) -> dict[str, Any]:
    schema = {"description": field.doc, **_type_schema(field.hint, field.between)}
    if field.default is not attrs.NOTHING and not hasattr(field.default, "factory"):
        schema["default"] = plain(field.default)
    return schema


def _type_schema(hint: Any, between: tuple[int, int] | None) -> dict[str, Any]:
    if len(members(hint)) > 1:
        return {"anyOf": [_type_schema(part, between) for part in members(hint)]}
    if words := words_of(hint):
        return {"enum": plain(words)}
    if get_origin(hint) is tuple:
        parts = [_type_schema(part, between) for part in get_args(hint) if part is not ...]
        return {"type": "array", "items": parts[0] if ... in get_args(hint) else parts}
    if hint in (int, float):
        bounds = {"minimum": between[0], "maximum": between[1]} if between else {}
        return {"type": "integer" if hint is int else "number", **bounds}
    names = {bool: "boolean", str: "string", Card: "string", NoneType: "null"}
    return {"type": names[hint]} if hint in names else _table_schema(hint)
