"""Reading a config: from plain data to options, house rules and an edition."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from .._plugins.discovery import PluginFinder
from .._plugins.variant import Edition, Variant
from .._text import N_, normalize_name, short_repr
from .._upgrades.release_1_2 import upgrade_config
from .._values.errors import ConfigError, PluginError, config_error
from .._values.json_data import construct, error_at, match_names, read_value, read_word, wrong_value
from .._values.value_types import Field, fields_of
from .._words.phrases import Phrase
from .options import PRESETS, Options, read_options

CONFIG_KEYS = ("preset", *fields_of(Options), "variants")
_KNOWN_KEYS = {normalize_name(key) for key in (*CONFIG_KEYS, "$schema")}


class ParsedConfig(NamedTuple):
    """A config that has been checked, with every default filled in."""

    options: Options = PRESETS["default"]
    variants: tuple[Variant, ...] = ()
    edition: Edition | None = None
    sections: tuple[Variant, ...] = ()
    """The plugins that have a table of their own in the config."""

    @property
    def plugins(self) -> tuple[Variant, ...]:
        """All plugins, in the order in which their hooks are asked."""
        return (*filter(None, [self.edition]), *self.variants, *self.sections)


class _Layer(NamedTuple):
    """One config with its keys sorted by kind: an edition's preset, or what a user lays over it."""

    preset: object
    options: dict[str, Any]
    variants: dict[str, Any]
    sections: dict[str, Any]


def read_config(data: Mapping[str, Any], finder: PluginFinder) -> ParsedConfig:
    """Check a config and lay it over its preset, or raise `ConfigError`."""
    given = _sort_keys(data, finder)
    options, preset, edition = _read_preset(given.preset, finder)
    refused = set(edition.refuses if edition else ())
    own_options, own_variants = upgrade_config(given.options, given.variants, refused)
    for key in sorted(refused & {*given.options, *filter(given.sections.get, given.sections)}):
        message = N_("'{key}' cannot be set under the preset '{preset}'")
        raise config_error(message, key, "preset", key=key, preset=edition and edition.name)
    settings = preset.variants | {
        name: merge_variant_settings(preset.variants.get(name), setting)
        for name, setting in own_variants.items()
    }
    variants = tuple(
        _read_variant(finder.variant(name), setting)
        for name, setting in sorted(settings.items())
        if setting is not False
    )
    if edition and any(variant.name == edition.name for variant in variants):
        raise ConfigError(f"the preset and a variant are each named {edition.name!r}; rename one")
    sections = tuple(
        _read_section(finder.variant(name), table)
        for name, table in sorted(_merge_tables(preset.sections, given.sections).items())
        if table not in ({}, None)
    )
    return ParsedConfig(read_options(options, own_options), variants, edition, sections)


def section_field(kind: type[Variant]) -> Field:
    """The one option of a plugin that is a section of the config."""
    return next(iter(fields_of(kind).values()))


def read_variant_settings(value: object, finder: PluginFinder) -> dict[str, Any]:
    """Turn a config's `variants` into a table, with each name in its proper spelling."""
    if isinstance(value, list | tuple):
        value = _switch_on(value)
    if not isinstance(value, Mapping):
        raise wrong_value("variants", Phrase("a table or a list of names"), short_repr(value))
    names = []
    for key in value:
        name = finder.variant_name(key)
        is_option = not name and isinstance(key, str) and normalize_name(key) in _KNOWN_KEYS
        if is_option or (name and value[key] is not False and finder.variant(name).is_section):
            message = N_("{key} is not a variant; move it above [variants]")
            raise config_error(message, key, key=short_repr(key))
        if not name:
            raise finder.unknown_variant(key)
        names.append(name)
    return match_names(value, names, "variants")


def merge_variant_settings(preset: object, setting: object) -> object:
    """Lay a house rule's options over the preset's, key by key. `True` keeps the preset's."""
    if not isinstance(preset, Mapping):
        return setting
    if not isinstance(setting, Mapping):
        return preset if setting is True else setting
    given = {normalize_name(str(key)) for key in setting}
    return {key: it for key, it in preset.items() if normalize_name(key) not in given} | {**setting}


def _merge_tables(preset: Any, given: Any) -> Any:
    """Lay tables over the preset's at every depth. What is `None` keeps the preset's."""
    if not (isinstance(preset, Mapping) and isinstance(given, Mapping)):
        return preset if given is None else given
    below = {normalize_name(key): value for key, value in preset.items()}
    merged = {key: _merge_tables(below.get(normalize_name(str(key))), given[key]) for key in given}
    return merge_variant_settings(preset, merged)


def _sort_keys(data: Mapping[str, Any], finder: PluginFinder) -> _Layer:
    """Check a config's keys. Only one that is no option waits for the search for plugins."""
    keys = [key for key in data if isinstance(key, str)] if isinstance(data, Mapping) else []
    sections = []
    for key in (key for key in keys if normalize_name(key) not in _KNOWN_KEYS):
        if not (name := finder.variant_name(key)):
            sections = [kind.name for kind in finder.working(Variant) if kind.is_section]
        elif finder.variant(name).is_section:
            sections.append(name)
        else:
            message = N_("{key} is a variant; move it under [variants]")
            raise config_error(message, name, key=short_repr(key))
    options = match_names(data, (*CONFIG_KEYS, *sections, "$schema"), "")
    options.pop("$schema", None)
    tables = {name: options.pop(name) for name in sections if name in options}
    variants = read_variant_settings(options.pop("variants", ()), finder)
    return _Layer(options.pop("preset", "default"), options, variants, tables)


def _read_preset(name: object, finder: PluginFinder) -> tuple[Options, _Layer, Edition | None]:
    """Find a preset, and return its options, its plugins' settings and its edition."""
    if isinstance(name, str) and normalize_name(name) in PRESETS:
        return PRESETS[normalize_name(name)], _Layer(name, {}, {}, {}), None
    known = finder.edition_name(name)
    kind = finder.edition(known or read_word([*PRESETS, *finder.edition_names()], name, "preset"))
    try:
        preset = _sort_keys(kind.preset, finder)
        base = PRESETS[read_word(PRESETS, preset.preset, "preset")]
        for key in kind.refuses:
            if key not in fields_of(Options) and not finder.variant_name(key):
                read_word(fields_of(Options), key, "a key in refuses")
        return read_options(base, preset.options), preset, kind()
    except ConfigError as error:
        raise PluginError(f"edition {kind.name!r} has a faulty preset: {error}") from error


def _switch_on(names: Iterable[object]) -> dict[str, bool]:
    """Turn a list of house rules' names into a table that sets each to `True`."""
    table: dict[str, bool] = {}
    for name in names:
        if not isinstance(name, str):
            message = N_("a list of variants holds only names, not {found}")
            raise error_at("variants", message, found=short_repr(name))
        if name in table:
            message = N_("{key} is given twice in variants; remove one")
            raise config_error(message, name, key=short_repr(name))
        table[name] = True
    return table


def _read_variant(kind: type[Variant], setting: object) -> Any:
    """Make an instance of a house rule from `True` or a table of its options."""
    return read_value(bool | kind, {} if setting is True else setting, f"variants.{kind.name}")


def _read_section(kind: type[Variant], table: object) -> Any:
    field = section_field(kind)
    return construct(kind, {field.name: read_value(field.type, table, kind.name)}, kind.name)
