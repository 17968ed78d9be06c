"""Who may see which field of an event or of a plugin's memory. Nobody sees an unmarked field."""

from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints

import attrs

from .._util.text import suggest
from .._util.type_hints import without_alias

_T = TypeVar("_T")
_COLLECTIONS = (tuple, list, frozenset, set)


class SeenBy:
    """Marks a field of an event or of a memory as visible to certain seats only.

    `cards: Annotated[tuple[Card, ...] | None, SeenBy("seat")]` shows `cards` to `seat` alone. In
    the others' events the field is `None`, and their view of a memory leaves it out.

    Args:
        *fields: The names of other fields of the same class. Each holds a seat or several.
    """

    def __init__(self, *fields: str) -> None:
        self._fields = fields


EVERYONE = SeenBy()
Public = Annotated[_T, EVERYONE]
"""Shows a field to every seat and spectator: `count: Public[int]`."""


@cache
def field_audiences(kind: Any) -> dict[str, SeenBy | None]:
    """The `SeenBy` mark of each field of a class, or `None`. A wrong mark raises `TypeError`."""
    hints, found = get_type_hints(kind, include_extras=True), {}
    names = [field.name for field in attrs.fields(kind)]
    for name in names:
        marks = getattr(without_alias(hints.get(name)), "__metadata__", ())
        found[name] = audience = next((it for it in marks if isinstance(it, SeenBy)), None)
        for holder in audience._fields if audience else ():
            if not isinstance(holder, str) or not (holder in names or hasattr(kind, holder)):
                raise TypeError(
                    f"{kind.__name__}.{name} is SeenBy({holder!r}), which is no field; "
                    f"{suggest(holder, names)}"
                )
    return found


@cache
def is_all_public(kind: Any) -> bool:
    """Whether everybody sees every field of this class."""
    return set(field_audiences(kind).values()) == {EVERYONE}


def visible_fields(value: object, seat: int | None) -> dict[str, Any]:
    """The fields of an event or a memory that this seat may see, by name."""
    kind: Any = type(value)
    visible = {}
    for name, audience in field_audiences(kind).items():
        if audience is EVERYONE or _is_in_audience(seat, audience, value):
            visible[name] = getattr(value, name)
    return visible


def redacted_events(events: tuple[_T, ...], seat: int | None) -> tuple[_T, ...]:
    """The events as this seat may see them. One with no visible field is left out."""
    seen = []
    for event in events:
        kind: Any = type(event)
        if shown := event if is_all_public(kind) else _redacted(event, seat):
            seen.append(shown)
    return tuple(seen)


def _redacted(value: _T, seat: int | None) -> _T | None:
    """The value with `None` in the fields that the seat may not see; `None` if it sees none."""
    kind: Any = type(value)
    visible, fields = visible_fields(value, seat), field_audiences(kind)
    if not visible:
        return None
    if len(visible) == len(fields):
        return value
    # Not `attrs.evolve`: the class's own validators need not allow `None`.
    copy: _T = object.__new__(kind)
    for name in fields:
        object.__setattr__(copy, name, visible.get(name))
    return copy


def _is_in_audience(seat: int | None, audience: SeenBy | None, value: object) -> bool:
    """Whether one of the fields that the mark names holds this seat."""
    if seat is None or audience is None:
        return False
    for name in audience._fields:
        holders = getattr(value, name)
        if seat == holders or (isinstance(holders, _COLLECTIONS) and seat in holders):
            return True
    return False
