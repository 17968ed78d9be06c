"""Writing options out for people: as TOML, and as rows of a table."""

import inspect
import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

import attrs

from .._config.fields import Field, expected, fields_of
from .._config.options import Options
from .._decks.standard import DECK_NAMES
from .._plugins.discovery import Catalog, scan_again
from .._plugins.variant import Edition, Plugins, Variant
from .._values.cards import Card
from .._values.errors import PluginError
from .._values.plain import plain
from .._words.text import listed

_Kind = TypeVar("_Kind")


class OptionRow(NamedTuple):
    key: str
    default: str
    values: str
    doc: str


def installed_variants(plugins: Plugins = ()) -> dict[str, type[Variant] | PluginError]:
    """Each installed or passed variant's class, or what is wrong with it."""
    scan_again()
    catalog = Catalog(plugins)
    return _loaded(catalog.variant_names(), catalog.variant)


def installed_editions(plugins: Plugins = ()) -> dict[str, type[Edition] | PluginError]:
    catalog = Catalog(plugins)
    return _loaded(catalog.edition_names(), catalog.edition)


def _loaded(names: list[str], load: Callable[[str], _Kind]) -> dict[str, _Kind | PluginError]:
    found: dict[str, _Kind | PluginError] = {}
    for name in names:
        try:
            found[name] = load(name)
        except PluginError as fault:
            found[name] = fault
    return found


def sound_variants(plugins: Plugins = ()) -> list[type[Variant]]:
    return [it for it in installed_variants(plugins).values() if not isinstance(it, PluginError)]


def sound_editions(plugins: Plugins = ()) -> list[type[Edition]]:
    return [it for it in installed_editions(plugins).values() if not isinstance(it, PluginError)]


def introduction(kind: type[Variant]) -> str:
    return inspect.cleandoc(kind.__doc__ or "")


def summary(kind: type[Variant]) -> str:
    return " ".join(introduction(kind).partition("\n\n")[0].split())


def each_option(options: Any, prefix: str = "") -> Iterator[tuple[str, Field, Any]]:
    """The options of a preset or a variant, those in inner tables under dotted keys."""
    kind: Any = type(options)
    for key, field in fields_of(kind).items():
        value = getattr(options, field.name)
        if attrs.has(type(value)) and not isinstance(value, Card):
            yield from each_option(value, f"{prefix}{key}.")
        else:
            yield prefix + key, field, value


def option_rows(options: Any) -> Iterator[OptionRow]:
    for key, field, value in each_option(options):
        if (type(options), key) == (Options, "deck"):
            values = listed([*map(json.dumps, DECK_NAMES), "a table"], "or")
        else:
            values = expected(field.hint, field.between)
        default = "unset" if value is None else toml_value(plain(value))
        yield OptionRow(key, default, values, field.doc)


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
