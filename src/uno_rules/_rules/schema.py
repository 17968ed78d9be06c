"""The JSON Schema of a config."""

from types import NoneType
from typing import Any, get_args, get_origin

import attrs

from .._config.fields import UNSET, Field, fields_of, literal_values, union_members
from .._config.options import PRESETS, Options
from .._decks.standard import DECK_NAMES, STANDARD_CARDS
from .._plugins.discovery import working_editions, working_variants
from .._plugins.variant import Plugins
from .._values.cards import MAX_CARDS, Card
from .._values.json_data import to_json_data
from .option_docs import summary


def config_schema(*, plugins: Plugins = ()) -> dict[str, Any]:
    """Make the JSON Schema of a config, for editors and validators.

    It knows only the proper spelling of each name, while `Rules.from_dict` takes others too.

    Args:
        plugins: Classes of house rules and editions to describe beside the installed ones.

    Returns:
        A schema of draft 7, as plain JSON data.

    Raises:
        PluginError: One of `plugins` is not a subclass of `Variant`.

    Examples:
        >>> uno.config_schema()["properties"]["hand_size"]["maximum"]
        50
    """
    plugins = tuple(plugins)
    schema, variants = _table_schema(Options), working_variants(plugins)
    counts = {
        "type": "object",
        "propertyNames": {"enum": to_json_data(STANDARD_CARDS)},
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
    presets = [*PRESETS, *(kind.name for kind in working_editions(plugins))]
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
    """The schema of a table that holds the fields of this attrs class."""
    properties = {key: _field_schema(field) for key, field in fields_of(kind).items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _field_schema(field: Field) -> dict[str, Any]:
    """The schema of one option, with its help and its default."""
    schema = {"description": field.doc, **_type_schema(field.hint, field.between)}
    if field.default is not attrs.NOTHING and not hasattr(field.default, "factory"):
        schema["default"] = to_json_data(field.default)
    return schema


def _type_schema(hint: Any, between: tuple[int, int] | None) -> dict[str, Any]:
    """The schema of the values that `read_value` takes for this annotation."""
    if len(union_members(hint)) > 1:
        return {"anyOf": [_type_schema(part, between) for part in union_members(hint)]}
    if words := literal_values(hint):
        return {"enum": to_json_data(words)}
    if get_origin(hint) is tuple:
        parts = [_type_schema(part, between) for part in get_args(hint) if part is not ...]
        return {"type": "array", "items": parts[0] if ... in get_args(hint) else parts}
    if hint in (int, float):
        bounds = {"minimum": between[0], "maximum": between[1]} if between else {}
        return {"type": "integer" if hint is int else "number", **bounds}
    if hint is NoneType:
        return {"enum": [None, dict(UNSET)]}
    names = {bool: "boolean", str: "string", Card: "string"}
    return {"type": names[hint]} if hint in names else _table_schema(hint)
