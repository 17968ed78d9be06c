"""From a config to its options and plugins."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from .._config.fields import fields_of, match_names, read_value, read_word
from .._config.options import PRESETS, Options, read_options
from .._plugins.discovery import PluginFinder
from .._plugins.variant import Edition, Variant
from .._util.text import normalize_name, short_repr
from .._values.errors import ConfigError, PluginError

_OPTION_KEYS = ("preset", *fields_of(Options))


class ParsedConfig(NamedTuple):
    options: Options
    variants: tuple[Variant, ...]
    edition: Edition | None


def read_config(data: Mapping[str, Any], catalog: PluginFinder) -> ParsedConfig:
    _refuse_misplaced_keys(data, catalog)
    config = match_names(data, (*_OPTION_KEYS, "variants", "$schema"), "")
    config.pop("$schema", None)
    options, settings, edition = _read_preset(config.pop("preset", "default"), catalog)
    for name, setting in read_switches(config.pop("variants", ()), catalog).items():
        settings[name] = merge_variant_settings(settings.get(name), setting)
    if edition and (refused := [key for key in config if key in edition.refuses]):
        raise ConfigError(f"{refused[0]!r} cannot be set under the preset {edition.name!r}")
    variants = tuple(
        _read_variant(catalog.variant(name), setting)
        for name, setting in sorted(settings.items())
        if setting is not False
    )
    if edition and any(variant.name == edition.name for variant in variants):
        raise ConfigError(f"the preset and a variant are each named {edition.name!r}; rename one")
    return ParsedConfig(read_options(options, config), variants, edition)


def read_switches(value: object, catalog: PluginFinder) -> dict[str, Any]:
    """A config's `variants` as a table, with each name in its proper spelling."""
    if isinstance(value, list | tuple):
        value = _as_table(value)
    if not isinstance(value, Mapping):
        raise ConfigError(f"variants must be a table or a list of names, not {short_repr(value)}")
    names = []
    for key in value:
        if not (name := catalog.variant_name(key)):
            raise catalog.unknown_variant(key)
        names.append(name)
    return match_names(value, names, "variants")


def _read_preset(
    name: object, catalog: PluginFinder
) -> tuple[Options, dict[str, Any], Edition | None]:
    """Its options, the settings of its variants, and its edition."""
    if isinstance(name, str) and normalize_name(name) in PRESETS:
        return PRESETS[normalize_name(name)], {}, None
    known = catalog.edition_name(name)
    kind = catalog.edition(known or read_word([*PRESETS, *catalog.edition_names()], name, "preset"))
    try:
        config = match_names(kind.preset, (*_OPTION_KEYS, "variants"), "")
        base = PRESETS[read_word(PRESETS, config.pop("preset", "default"), "preset")]
        settings = read_switches(config.pop("variants", ()), catalog)
        for key in kind.refuses:
            read_word(fields_of(Options), key, "a key in refuses")
        return read_options(base, config), settings, kind()
    except ConfigError as error:
        raise PluginError(f"edition {kind.name!r} has a faulty preset: {error}") from error


def merge_variant_settings(preset: object, setting: object) -> object:
    """A variant's options lie over the preset's key by key, and `true` keeps the preset's."""
    if not isinstance(preset, Mapping):
        return setting
    if not isinstance(setting, Mapping):
        return preset if setting is True else setting
    return {
        **{k: v for k, v in preset.items() if normalize_name(k) not in _by_fold(setting)},
        **setting,
    }


def _as_table(names: Iterable[object]) -> dict[str, bool]:
    table: dict[str, bool] = {}
    for name in names:
        if not isinstance(name, str):
            raise ConfigError(f"a list of variants holds only names, not {short_repr(name)}")
        if name in table:
            raise ConfigError(f"{short_repr(name)} is given twice in variants; remove one")
        table[name] = True
    return table


def _read_variant(kind: Any, setting: object) -> Variant:
    where = f"variants.{kind.name}"
    if setting is not True and not isinstance(setting, Mapping):
        quoted = isinstance(setting, str) and normalize_name(setting) in ("true", "false")
        raise ConfigError(
            f"{where} must be true, false or a table of options, not {short_repr(setting)}"
            + ("; remove the quotes" if quoted else "")
        )
    variant: Variant = read_value(kind, {} if setting is True else setting, where)
    return variant


def _refuse_misplaced_keys(data: Mapping[str, Any], catalog: PluginFinder) -> None:
    """Both slips are easy to make in TOML, and deserve more than "unknown key"."""
    options = set(map(normalize_name, _OPTION_KEYS))
    keys = _by_fold(data)
    inside = _by_fold(data[keys["variants"]]) if "variants" in keys else {}
    if keys.keys() <= {*options, "variants"} and options.isdisjoint(inside):
        return  # without the slow search for installed variants
    variants = set(map(normalize_name, catalog.variant_names()))
    if outside := keys.keys() & (variants - options):
        raise ConfigError(
            f"{short_repr(keys[min(outside)])} is a variant; move it under [variants]"
        )
    if strays := inside.keys() & (options - variants):
        raise ConfigError(
            f"{short_repr(inside[min(strays)])} is not a variant; move it above [variants]"
        )


def _by_fold(table: object) -> dict[str, str]:
    names = table if isinstance(table, Mapping) else ()
    return {normalize_name(name): name for name in names if isinstance(name, str)}
