"""Writing rules back as a config: in full, or as short as it can be."""

from typing import Any

from .._config.fields import comparison_key
from .._config.options import PRESETS, write_options
from .._plugins.discovery import PluginFinder
from .._values.json_data import to_json_data
from .config_reading import ParsedConfig, read_config, read_variant_settings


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
    return {**config, "variants": variants}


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
