"""Describing every preset, option and house rule: for a menu, a JSON Schema, or a table."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, NotRequired, Protocol, TypedDict

import attrs

from .._plugins.discovery import PluginFinder
from .._plugins.variant import Edition, Plugins, Variant, summary, title_of
from .._text import sentence_case, short_repr
from .._values.errors import ConfigError
from .._values.json_data import UNSET, describe_values, to_json_data
from .._values.value_types import Field, ValueType, fields_of, type_of
from .._words.languages import Lang, Language, folders_beside, language_of
from .options import PRESETS, Options
from .reading import ParsedConfig, read_config, section_field
from .writing import option_text, write_config, write_shortest_config


def each_option(kind: Any, values: Any, prefix: str = "") -> Iterator[tuple[str, Field, Any]]:
    """The key and field of each option of a class, and its value in this written config.

    The options in inner tables get dotted keys.
    """
    for key, field in fields_of(kind).items():
        value = (values or {}).get(key)
        if field.type.kind == "table":
            yield from each_option(field.type.cls, value, f"{prefix}{key}.")
        else:
            yield prefix + key, field, value


class OptionRow(NamedTuple):
    """An option as a row of a table in the manual or the terminal."""

    key: str
    default: str
    values: str
    doc: str


def option_rows(options: Any) -> Iterator[OptionRow]:
    """A row for each option of the base game or of a house rule, with its value as the default."""
    for key, field, value in each_option(type(options), to_json_data(options)):
        yield OptionRow(key, option_text(value), str(describe_values(field.type)), field.doc)


# Menus


class ChoiceData(TypedDict):
    value: Any
    label: str


class _Entry(TypedDict):
    key: str
    label: str
    help: str
    value: NotRequired[Any]


class OptionData(_Entry):
    type: Literal["boolean", "integer", "number", "text", "choice", "other"]
    default: Any
    optional: bool
    choices: NotRequired[list[ChoiceData]]
    minimum: NotRequired[int]
    maximum: NotRequired[int]
    fields: NotRequired[list["OptionData"]]


class PresetData(_Entry):
    config: dict[str, Any]


class VariantData(_Entry):
    options: list[OptionData]


class SettingsData(TypedDict):
    """What [`settings`][uno_rules.settings] returns.

    Each entry of the three lists has a `key`, a short `label` and a `help`. Given rules, each also
    has its `value` there: whether a preset or a house rule is on, or what an option is set to. An
    option that their edition refuses has the value `None`.
    """

    presets: list[PresetData]
    """The games to start from, each with the `config` that it stands for."""
    options: list[OptionData]
    """The base game's options. Each has a `type` (`boolean`, `integer`, `number`, `text`, `choice`
    or `other`), a `default`, and `optional`: whether it may be `None`. A choice has `choices`, each
    a `value` and a `label`, and a number may have a `minimum` and a `maximum`. A dot in a key leads
    into a table, as in `points.wild`. One that holds any number of tables, such as `cards`, is
    `other`, with the `fields` of each table."""
    variants: list[VariantData]
    """The house rules, each with its own `options`."""


class _Rules(Protocol):
    @property
    def _parsed(self) -> ParsedConfig: ...


def settings(
    lang: Lang = "en", *, rules: _Rules | None = None, plugins: Plugins = ()
) -> SettingsData:
    """List every preset, option and house rule, with the words and limits that a menu needs.

    With a table's `rules`, the entries show its values. `plugins` adds to the installed ones.

    Examples:
        >>> menu = uno.settings(rules=uno.Rules.from_dict({"hand_size": 5}))
        >>> [(it["value"], it["default"]) for it in menu["options"] if it["key"] == "hand_size"]
        [(5, 7)]
    """
    if rules is not None and not hasattr(rules, "_parsed"):
        raise ConfigError(f"rules must be Rules, such as room.rules, not {short_repr(rules)}")
    language, parsed = language_of(lang), rules and rules._parsed
    finder = PluginFinder([*plugins, *map(type, parsed.plugins if parsed else ())])
    config = parsed and write_config(parsed)
    presets: list[Any] = [
        {"key": name, "label": _label(name, language), "help": language._term("help", name)}
        for name in PRESETS
    ]
    presets += [_plugin_entry(kind, language) for kind in finder.working(Edition)]
    for preset in presets:
        preset["config"] = write_config(read_config({"preset": preset["key"]}, finder))
    options, variants = list(_option_entries(Options, config, "", language)), []
    for kind in finder.working(Variant):
        own_words = language._at_table((folders_beside(kind), ()))
        entry = _plugin_entry(kind, own_words)
        if kind.is_section:
            is_refused = parsed and parsed.edition and kind.name in parsed.edition.refuses
            value = {"value": None if is_refused else config.get(kind.name, {})} if config else {}
            values = _type_and_values(section_field(kind).type, kind.name, own_words)
            entry["label"] = own_words._term("label", kind.name, entry["label"])
            options.append(entry | {"default": {}, "optional": False} | values | value)
            continue
        chosen = config and config["variants"].get(kind.name, False)
        chosen_values = (chosen or to_json_data(kind())) if config else None
        entry["options"] = list(_option_entries(kind, chosen_values, f"{kind.name}.", own_words))
        variants.append(entry | ({"value": chosen is not False} if config else {}))
    if parsed:
        nearest = write_shortest_config(parsed)["preset"]
        presets = [preset | {"value": preset["key"] == nearest} for preset in presets]
    return {"presets": presets, "options": options, "variants": variants}


def _plugin_entry(kind: type[Variant], language: Language) -> Any:
    language = language._at_table((folders_beside(kind), ()))
    return {
        "key": kind.name,
        "label": title_of(kind, language),
        "help": language._text(summary(kind)),
    }


def _option_entries(kind: Any, values: Any, prefix: str, language: Language) -> Iterator[Any]:
    """An `OptionData` for each option. `prefix` makes its key the one that catalogues know."""
    chosen = {key: value for key, _, value in each_option(kind, values)}
    has_defaults = all(it.default is not attrs.NOTHING for it in fields_of(kind).values())
    for key, field, default in each_option(kind, to_json_data(kind()) if has_defaults else None):
        yield {
            "key": key,
            "label": _label(prefix + key, language),
            "help": language._text(field.doc),
            "default": default,
            "optional": field.type.takes("null"),
            **_type_and_values(field.type, prefix + key, language),
            **({} if values is None else {"value": chosen[key]}),
        }


def _type_and_values(wanted: ValueType, key: str, language: Language) -> dict[str, Any]:
    for many in (it for it in wanted.alternatives if it.kind in ("map", "list")):
        if (item := many.parts[-1]).kind == "table":
            fields = _option_entries(item.cls, None, f"{key}.", language)
            return {"type": "other", "fields": list(fields)}
    match [it for it in wanted.alternatives if it.kind not in ("null", "map")]:
        case [ValueType("choice", choices=choices)]:
            values = to_json_data(choices)
            labelled = [{"value": it, "label": _label(f"{key}={it}", language)} for it in values]
            return {"type": "choice", "choices": labelled}
        case [ValueType("integer" | "number" as kind) as number]:
            return {"type": kind, **_bounds(number)}
        case [ValueType("boolean")]:
            return {"type": "boolean"}
        case [ValueType("text" | "card")]:
            return {"type": "text"}
    return {"type": "other"}


def _bounds(number: ValueType) -> dict[str, int]:
    return dict(zip(("minimum", "maximum"), number.between or (), strict=False))


def _label(key: str, language: Language) -> str:
    """The label of an option, `variant.key`, or of one of its choices, `variant.key=value`."""
    name = key.partition("=")[2] or key.rpartition(".")[2]
    return language._term("label", key, sentence_case(name))


# JSON Schema


def config_schema(*, plugins: Plugins = ()) -> dict[str, Any]:
    """Make the JSON Schema (draft 7) of a config, with these `plugins` beside the installed ones.

    It knows only the proper spelling of each name, while `Rules.from_dict` takes others too.
    """
    finder, schema = PluginFinder(plugins), _schema_of(type_of(Options))
    properties, switches = schema["properties"], {}
    for kind in finder.working(Variant):
        about = {"description": summary(kind)}
        if kind.is_section:
            properties[kind.name] = about | _schema_of(section_field(kind).type)
        else:
            switches[kind.name] = about | _schema_of(type_of(bool | kind))
    presets = [*PRESETS, *(kind.name for kind in finder.working(Edition))]
    properties["$schema"] = {"type": "string"}
    properties["preset"] = {"description": "The game to start from.", "enum": presets}
    properties["variants"] = {
        "description": "The house rules that are on.",
        "anyOf": [
            {"type": "object", "properties": switches, "additionalProperties": False},
            {"type": "array", "items": {"enum": list(switches)}, "uniqueItems": True},
        ],
    }
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "uno-rules", **schema}


def _schema_of(wanted: ValueType) -> dict[str, Any]:
    """The schema of the values that `read_value` takes for this type."""
    if wanted.most:
        limit = "maxProperties" if wanted.takes("map") else "maxItems"
        return _schema_of(wanted._replace(most=None)) | {limit: wanted.most}
    parts = [_schema_of(part) for part in wanted.parts]
    if wanted.choices:
        return {"enum": to_json_data(wanted.choices)}
    match wanted.kind:
        case "union":
            return {"anyOf": parts}
        case "list" | "tuple":
            return {"type": "array", "items": parts[0] if wanted.kind == "list" else parts}
        case "map":
            return {"type": "object", "propertyNames": parts[0], "additionalProperties": parts[1]}
        case "table":
            properties = {key: _field_schema(field) for key, field in wanted.fields.items()}
            schema = {"type": "object", "properties": properties, "additionalProperties": False}
            required = [key for key, it in wanted.fields.items() if it.default is attrs.NOTHING]
            return schema | ({"required": required} if required else {})
        case "null":
            return {"enum": [None, dict(UNSET)]}
        case "integer" | "number":
            return {"type": wanted.kind, **_bounds(wanted)}
    return {"type": "boolean" if wanted.kind == "boolean" else "string"}


def _field_schema(field: Field) -> dict[str, Any]:
    schema = {"description": field.doc, **_schema_of(field.type)}
    if field.default is not attrs.NOTHING and not hasattr(field.default, "factory"):
        schema["default"] = to_json_data(field.default)
    return schema
