"""Turning values into plain JSON data."""

from collections.abc import Mapping
from typing import Any

import attrs

from .actions import Action
from .cards import Card


def plain(value: object) -> Any:
    """Cards and actions become their text, tuples lists, and attrs values dicts."""
    if isinstance(value, Card | Action | str):
        return str(value)
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if attrs.has(kind := type(value)):
        return {field.alias: plain(getattr(value, field.name)) for field in attrs.fields(kind)}
    return value
