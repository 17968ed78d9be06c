"""The JSON Schema of what clients get and send: views, events, actions, and a room's data."""

from collections.abc import Mapping
from typing import Any

import attrs

from . import events
from ._game.view import VIEW_TYPES, View
from ._plugins.variant import summary
from ._text import snake_case
from ._values.action_parsing import ACTION_TYPES
from ._values.actions import Action
from ._values.value_types import ValueType, field_types, type_of
from ._words.languages import Language
from .hosting import Message, Person, Result, Settings, Standing
from .hosting._data import BotId, PlayerId

Schema = dict[str, Any]

_SENT_AS_TEXT = (type_of(BotId), type_of(Language))  # each is only ever in a union with `str`
_ROOM_CLASSES = (Message, Person, Result, Settings, Standing)
_SNAPSHOT = {
    "player": PlayerId,
    "settings": Settings,
    "rules": Mapping[str, Any],
    "owner": PlayerId | None,
    "people": tuple[Person, ...],
    "deadline": float | None,
    "turn_ends": float | None,
    "turn_id": int,
    "moves": int,
    "view": View | None,
    "result": Result | None,
}
# Validators allow other keys anyway. This tells a generator of types that they are meant.
_ANY_KEYS = {"additionalProperties": True}


def wire_schema() -> Schema:
    """Build the schema. Objects may gain keys in later releases, so none of them forbids others."""
    event_classes = [getattr(events, name) for name in events.__all__ if name != "Event"]
    core_events = {f"{cls.__name__}Event": _tagged_object(cls) for cls in event_classes}
    actions = {f"{cls.__name__}Action": _action(cls) for cls in ACTION_TYPES.values()}
    core_tags = {"enum": [snake_case(cls.__name__) for cls in event_classes]}
    plugin_event = _object("An event of a plugin.", {}, {"type": "string", "not": core_tags})
    view_types = {**VIEW_TYPES, "legal_actions": tuple[str, ...], "actions": tuple[Action, ...]}
    definitions = {
        "Card": {"description": "A card's text, such as R5, W+4 or pink:3.", "type": "string"},
        "View": _object("What one seat may know.", view_types),
        "Event": _any_of("CoreEvent", "PluginEvent"),
        "CoreEvent": _any_of(*core_events),
        "PluginEvent": plugin_event | _ANY_KEYS,
        "Action": _any_of(*actions),
        "Snapshot": _object("All that one player's screen needs of a room.", _SNAPSHOT),
        **{cls.__name__: _object(summary(cls), field_types(cls)) for cls in _ROOM_CLASSES},
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "UnoData",
        **_any_of("View", "Event", "Action", "Snapshot", "Message"),
        "definitions": definitions | core_events | actions,
    }


def _reference(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _any_of(*names: str) -> Schema:
    return {"anyOf": [_reference(name) for name in names]}


def _object(description: str, types: Mapping[str, Any], tag: Schema | None = None) -> Schema:
    """The schema of an object with a key for each public name in `types`, and `tag` as `type`."""
    properties = {"type": tag} if tag else {}
    properties |= {name: _schema_of(it) for name, it in types.items() if name[0] != "_"}
    return {
        "description": description,
        "type": "object",
        "properties": properties,
        "required": list(properties),
    }


def _tagged_object(cls: type) -> Schema:
    """The schema of an event or an action: its fields, and its class's name under `type`."""
    return _object(summary(cls), field_types(cls), {"const": snake_case(cls.__name__)})


def _action(cls: type[Action]) -> Schema:
    """The schema of an action as a client may send it, without its seat and its defaults."""
    required = [field.name for field in attrs.fields(cls) if field.default is attrs.NOTHING]
    if not cls.by_host:
        required.remove("seat")
    return _tagged_object(cls) | {"required": ["type", *required]}


def _schema_of(hint: Any) -> Schema:
    """The schema of the JSON data that stands for a value of this type."""
    sent = hint if type(hint) is ValueType else type_of(hint)
    match sent.kind:
        case "union":
            parts = [_schema_of(part) for part in sent.parts if part not in _SENT_AS_TEXT]
            return {"anyOf": parts} if parts[1:] else parts[0]
        case "choice":
            return {"enum": list(sent.choices)}
        case "list":
            return {"type": "array", "items": _schema_of(sent.parts[0])}
        case "map":
            return {"type": "object"} | _ANY_KEYS
        case "card" | "table":
            return _reference(sent.cls.__name__)
    return {"type": "string" if sent.kind == "text" else sent.kind}
