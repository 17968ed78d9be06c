"""Reading actions from plain data."""

from collections.abc import Mapping
from typing import Any

import attrs

from .._words.text import listed, show, snake_case, suggest
from .actions import CORE_ACTIONS, Action, Choice, End, Penalize, seat_number
from .errors import NotationError
from .notation import MAX_ACTION_LENGTH, names_another_seat

ACTION_TYPES: dict[str, type[Action]] = {
    snake_case(kind.__name__): kind for kind in (*CORE_ACTIONS.values(), Choice, Penalize, End)
}
_MOST_ITEMS = MAX_ACTION_LENGTH // 2


def action_from_dict(data: Mapping[str, Any], *, seat: int | None = None) -> Action:
    """Read what `action.to_dict()` gives. Fields with a default may be left out.

    With `seat`, the data may leave the seat out and may name no other, and cannot be a `penalize`
    or an `end`, just as for `parse_action`.
    """
    if not isinstance(data, Mapping):
        raise NotationError(f"an action is a table like {{'type': 'draw'}}, not {show(data)}")
    given = dict(data)
    kind = _kind(given.pop("type", None), seat is not None)
    if seat is not None:
        seat = seat_number(seat)
        if (named := seat_number(given.setdefault("seat", seat))) != seat:
            raise names_another_seat(data, named, seat)
    if kind is End and given.get("seat") is None:
        given.pop("seat", None)
    _check_fields(kind, given)
    return kind(**given)


def _kind(name: object, is_from_player: bool) -> type[Action]:
    known = [it for it in ACTION_TYPES if not (is_from_player and it in ("penalize", "end"))]
    if name not in known:
        raise NotationError(f"an action's type cannot be {show(name)}; {suggest(name, known)}")
    return ACTION_TYPES[str(name)]


def _check_fields(kind: type[Action], given: dict[str, Any]) -> None:
    fields = {field.name: field for field in attrs.fields(kind) if field.init}
    what = snake_case(kind.__name__)
    for key, value in given.items():
        if key not in fields:
            raise NotationError(f"a {what} has no {show(key)}, only {listed(['type', *fields])}")
        if key == "uno" and not isinstance(value, bool):
            raise NotationError(f"uno must be true or false, not {show(value)}")
        longest = MAX_ACTION_LENGTH if isinstance(value, str) else _MOST_ITEMS
        if isinstance(value, Mapping) or (isinstance(value, str | list) and len(value) > longest):
            raise NotationError(f"{key} cannot be {show(value)}: it is a table, or far too long")
    for name, field in fields.items():
        if field.default is attrs.NOTHING and name not in given:
            raise NotationError(f"a {what} lacks {name!r}")
