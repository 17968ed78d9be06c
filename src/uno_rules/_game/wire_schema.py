"""The JSON Schema of what `to_dict` gives for views, events and actions."""

import inspect
from collections.abc import Mapping
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

import attrs

from .. import events
from .._config.fields import literal_values, union_members
from .._util.text import snake_case
from .._util.type_hints import bare_type
from .._values.action_parsing import ACTION_TYPES
from .._values.actions import Action
from .._values.base_event import Event
from .._values.cards import Card
from .view import View

_SCALARS = {bool: "boolean", int: "integer", str: "string", NoneType: "null"}


def wire_schema() -> dict[str, Any]:
    """Objects may gain keys in later releases, so none of them forbids others."""
    kinds = [getattr(events, name) for name in events.__all__ if name != "Event"]
    event_types = {f"{kind.__name__}Event": _tagged(kind) for kind in kinds}
    action_types = {f"{kind.__name__}Action": _tagged(kind) for kind in ACTION_TYPES.values()}
    known = {"enum": [snake_case(kind.__name__) for kind in kinds]}
    other_event = _object("An event of a plugin.", {"type": {"type": "string", "not": known}})
    view = _fields(View) | {"legal_actions": {"type": "array", "items": {"type": "string"}}}
    definitions = {
        "Card": {"description": "A card's text, such as R5, W+4 or pink:3.", "type": "string"},
        "View": _object("What one seat may know.", view),
        "Event": {"anyOf": [_reference("CoreEvent"), _reference("PluginEvent")]},
        "CoreEvent": {"anyOf": list(map(_reference, event_types))},
        "PluginEvent": other_event,
        "Action": {"anyOf": list(map(_reference, action_types))},
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "UnoData",
        "anyOf": list(map(_reference, ("View", "Event", "Action"))),
        "definitions": definitions | event_types | action_types,
    }


def _reference(name: str) -> dict[str, str]:
    return {"$ref": f"#/definitions/{name}"}


def _object(description: str, properties: dict[str, Any]) -> dict[str, Any]:
    parts = {"properties": properties, "required": list(properties)}
    return {"description": description, "type": "object", **parts}


def _tagged(kind: type) -> dict[str, Any]:
    tag = {"type": {"const": snake_case(kind.__name__)}}
    return _object(inspect.cleandoc(kind.__doc__ or ""), tag | _fields(kind))


def _fields(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    names = [field.name for field in attrs.fields(kind) if not field.name.startswith("_")]
    return {name: _type(bare_type(hints[name])) for name in names if name != "rules"}


def _type(hint: Any) -> dict[str, Any]:
    if len(union_members(hint)) > 1:
        return {"anyOf": list(map(_type, union_members(hint)))}
    if words := literal_values(hint):
        return {"enum": list(words)}
    if get_origin(hint) is tuple:
        return {"type": "array", "items": _type(get_args(hint)[0])}
    if get_origin(hint) is Mapping:
        return {"type": "object"}
    if hint in (Card, Event, Action):
        return _reference(hint.__name__)
    return {"type": _SCALARS[hint]}
