"""Writing rules back as a config: in full or as short as it can be, and as TOML."""

import json
import re
from collections.abc import Mapping
from typing import Any

from .._plugins.discovery import PluginFinder
from .._values.json_data import UNSET, comparison_key, to_json_data
from .options import PRESETS, write_options
from .reading import CONFIG_KEYS, ParsedConfig, read_config, read_variant_settings


def write_config(parsed: ParsedConfig) -> dict[str, Any]:
    """Every option as plain JSON data, but those that the edition refuses."""
    config = write_options(parsed.options)
    variants = {variant.name: to_json_data(variant) for variant in parsed.variants}
    if edition := parsed.edition:
        allowed = {key: value for key, value in config.items() if key not in edition.refuses}
        config = {"preset": edition.name, **allowed}
        finder = PluginFinder(map(type, parsed.variants))
        for name in read_variant_settings(edition.preset.get("variants", ()), finder):
            variants.setdefault(name, False)
    sections = {it.name: _without_unset(*to_json_data(it).values()) for it in parsed.sections}
    return {**config, "variants": variants, **sections}


def _without_unset(data: Any) -> Any:
    """The data without the keys whose value is `None`, at any depth."""
    if isinstance(data, dict):
        return {key: _without_unset(item) for key, item in data.items() if item is not None}
    return [*map(_without_unset, data)] if isinstance(data, list) else data


def write_shortest_config(parsed: ParsedConfig) -> dict[str, Any]:
    """The nearest preset, and only the keys that differ from it."""
    presets = [parsed.edition.name] if parsed.edition else PRESETS
    return min((write_changes_from(preset, parsed) for preset in presets), key=len)


def write_changes_from(preset: str, parsed: ParsedConfig) -> dict[str, Any]:
    """A config that names this preset, and only the keys that differ from it."""
    finder = PluginFinder(map(type, parsed.plugins))
    base, config = write_config(read_config({"preset": preset}, finder)), write_config(parsed)
    defaults = {variant.name: to_json_data(type(variant)()) for variant in parsed.variants}
    variants: dict[str, Any] = {}
    for name, setting in _changes(config.pop("variants"), base["variants"]).items():
        if setting is False:
            variants[name] = False
        else:
            variants[name] = _changes(setting, base["variants"].get(name) or defaults[name]) or True
    changes = {"preset": preset, **_changes(config, base)}
    return {**changes, "variants": variants} if variants else changes


def _changes(table: dict[str, Any], base: dict[str, Any]) -> dict[str, Any]:
    """The entries of `table` that `base` lacks or has with another value."""
    return {
        key: value
        for key, value in table.items()
        if key not in base or comparison_key(value) != comparison_key(base[key])
    }


# TOML


def toml_document(config: Mapping[str, Any]) -> str:
    """Write a config, such as `Rules.to_dict` gives, as the text of a file."""
    lines = [
        _toml_pair(key, it)
        for key, it in config.items()
        if key != "variants" and key in CONFIG_KEYS
    ]
    variants = config.get("variants", ())
    if not isinstance(variants, Mapping):
        variants = dict.fromkeys(variants, True)
    if switches := [name for name in variants if isinstance(variants[name], bool)]:
        lines += ["", "[variants]", *(_toml_pair(name, variants[name]) for name in switches)]
    tables = {f"variants.{name}": variants[name] for name in variants if name not in switches}
    for name in (name for name in config if name not in CONFIG_KEYS):
        if all(isinstance(it, Mapping) for it in config[name].values()):
            tables |= {f"{name}.{_toml_key(key)}": it for key, it in config[name].items()}
        else:
            tables[name] = config[name]
    for header, table in tables.items():
        lines += ["", f"[{header}]", *(_toml_pair(*pair) for pair in table.items())]
    return "\n".join(lines).lstrip()


def option_text(value: object) -> str:
    """An option's value for people to read."""
    return "unset" if value is None else toml_value(value)


def toml_value(value: object) -> str:
    """Write plain JSON data as one inline TOML value."""
    if value is None:
        return toml_value(UNSET)
    if isinstance(value, Mapping):
        pairs = [_toml_pair(key, item) for key, item in value.items()]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    text = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in text)


def _toml_pair(key: str, value: object) -> str:
    return f"{_toml_key(key)} = {toml_value(value)}"


def _toml_key(key: str) -> str:
    return key if re.fullmatch(r"\w+", key, re.ASCII) else toml_value(key)
