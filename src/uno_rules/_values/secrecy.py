"""Who may see which field of an event or of a variant's memory. Undeclared means nobody."""

from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints

import attrs

_T = TypeVar("_T")


class SeenBy:
    """Shows a field to the seats that the named fields hold.

    `cards: Annotated[tuple[Card, ...] | None, SeenBy("seat")]` shows `cards` to `seat` alone.
    """

    def __init__(self, *fields: str) -> None:
        self._fields = fields


EVERYONE = SeenBy()
Public = Annotated[_T, EVERYONE]
"""Shows a field to every seat and spectator: `count: Public[int]`."""


@cache
def audiences(kind: Any) -> dict[str, SeenBy | None]:
    hints = get_type_hints(kind, include_extras=True)
    marks = {f.name: getattr(hints.get(f.name), "__metadata__", ()) for f in attrs.fields(kind)}
    return {
        name: next((mark for mark in found if isinstance(mark, SeenBy)), None)
        for name, found in marks.items()
    }


def visible_fields(value: object, seat: int | None) -> dict[str, Any]:
    kind: Any = type(value)
    return {
        name: getattr(value, name)
        for name, audience in audiences(kind).items()
        if audience is EVERYONE or _is_among(seat, audience, value)
    }


def redacted(value: _T, seat: int | None) -> _T | None:
    """The value with `None` in the fields that the seat may not see; `None` if it sees none."""
    kind: Any = type(value)
    visible, fields = visible_fields(value, seat), audiences(kind)
    if not visible:
        return None
    if len(visible) == len(fields):
        return value
    # Not `attrs.evolve`: the class's own validators need not allow `None`.
    copy: _T = object.__new__(kind)
    for name in fields:
        object.__setattr__(copy, name, visible.get(name))
    return copy


def _is_among(seat: int | None, audience: SeenBy | None, value: object) -> bool:
    if seat is None or audience is None:
        return False
    return any(getattr(value, name) == seat for name in audience._fields)
