"""Reading actions from their notation and from JSON data."""

import re
from collections.abc import Mapping
from typing import Any

import attrs

from .._text import N_, closest_match, short_repr, snake_case
from .actions import (
    CORE_ACTIONS,
    RULINGS,
    Abort,
    Action,
    Catch,
    Choice,
    ChooseColor,
    End,
    Penalize,
    Play,
    seat_number,
)
from .cards import COLORS
from .errors import NotationError, notation_error

MAX_ACTION_LENGTH = 1000


def parse_action(text: str, *, seat: int | None = None) -> Action:
    """Read an action from its notation, ignoring case and extra spaces.

    This checks the syntax only. Whether the card or the verb exists is for the rules to say.

    Args:
        text: Such as `0 play W color=blue uno`; at most 1,000 characters.
        seat: The sender's seat. The text may then leave the seat out, may name no other, and
            cannot start with `host`.

    Raises:
        NotationError: The text is no action, or names another seat than the sender's.

    Examples:
        >>> uno.parse_action("play w blue", seat=2)
        Play(seat=2, cards=(<Card W>,), color='blue', uno=False)
    """
    if not isinstance(text, str) or len(text) > MAX_ACTION_LENGTH:
        raise not_an_action(text)
    words = [_number_or_word(word) for word in text.split()]
    if seat is not None:
        seat = seat_number(seat)
    elif words[:1] == ["host"]:
        return _host_action(text, words[1:])
    if words and isinstance(named := words[0], int):
        if seat not in (None, named):
            raise _other_seat_error(text, named, seat)
        seat, words = named, words[1:]
    if seat is None:
        raise notation_error(
            "{text} must start with a seat number, like '0 play R5'", text=short_repr(text)
        )
    if not words:
        raise notation_error(
            "{text} lacks a verb, such as play, draw or pass", text=short_repr(text)
        )
    return _action(seat, str(words[0]), words[1:])


def not_an_action(text: object) -> NotationError:
    """The error for something that is not text, or is too long."""
    message = N_("{text} is not an action; write at most {most:,} characters, like '0 play R5'")
    return notation_error(message, text=short_repr(text), most=MAX_ACTION_LENGTH)


def _other_seat_error(sent: object, named: int, seat: int) -> NotationError:
    message = N_("{text} names seat {named}, but comes from seat {seat}")
    return notation_error(message, text=short_repr(sent), named=named, seat=seat)


def _number_or_word(word: str) -> int | str:
    if not word.isascii():
        return word
    return int(word) if word.isdigit() else word.lower()


def _host_action(text: str, words: list[int | str]) -> Action:
    """Read the words after `host`."""
    match words:
        case ["end"]:
            return End()
        case ["abort"]:
            return Abort()
        case ["penalize", int(seat), str(size)] if re.fullmatch("cards=[0-9]+", size):
            return Penalize(seat, int(size.removeprefix("cards=")))
    message = N_("{text} is not 'host end', 'host abort' or like 'host penalize 2 cards=3'")
    raise notation_error(message, text=short_repr(text))


def _action(seat: int, verb: str, args: list[int | str]) -> Action:
    """Read a verb and the words after it."""
    match verb, args:
        case "play", _:
            return _play(seat, [str(arg) for arg in args])
        case "catch", [int(target)]:
            return Catch(seat, target)
        case "catch", _:
            message = N_("catch takes one seat, like '{seat} catch 2', not {text}")
            raise notation_error(message, seat=seat, text=short_repr(args))
        case "color", [str(color)]:
            return ChooseColor(seat, color)
        case "color", _:
            message = N_("color takes one colour, like '{seat} color red', not {text}")
            raise notation_error(message, seat=seat, text=short_repr(args))
    if verb not in CORE_ACTIONS:
        return Choice(seat, verb, args)
    if args:
        raise notation_error(
            "{verb} takes nothing after it, not {text}", verb=verb, text=short_repr(args[0])
        )
    return CORE_ACTIONS[verb](seat)


def _play(seat: int, words: list[str]) -> Play:
    """Read the words after `play`: cards, a colour and the call, in any order."""
    colors = [word for word in words if word in COLORS or word.startswith("color=")]
    if len(colors) > 1 or words.count("uno") > 1:
        message = N_("a play takes one colour and one call, not {text}")
        raise notation_error(message, text=short_repr(" ".join(words)))
    cards = [word for word in words if word != "uno" and word not in colors]
    return Play(seat, cards, colors[0].removeprefix("color=") if colors else None, "uno" in words)


ACTION_TYPES: dict[str, type[Action]] = {
    snake_case(kind.__name__): kind for kind in (*CORE_ACTIONS.values(), Choice, *RULINGS)
}
_MOST_ITEMS = MAX_ACTION_LENGTH // 2


def action_from_dict(data: Mapping[str, Any], *, seat: int | None = None) -> Action:
    """Read an action from the plain data that `action.to_dict()` gives.

    Args:
        data: Such as `{"type": "play", "cards": ["R5"]}`. Fields with a default may be left out.
        seat: The sender's seat. The data may then leave the seat out, may name no other, and
            cannot be a `penalize`, an `end` or an `abort`.

    Raises:
        NotationError: The data is no action, or names another seat than the sender's.
    """
    if not isinstance(data, Mapping):
        message = N_("an action is a table like {example}, not {text}")
        raise notation_error(message, example="{'type': 'draw'}", text=short_repr(data))
    given = dict(data)
    kind = _action_class(given.pop("type", None), seat is not None)
    if seat is not None:
        seat = seat_number(seat)
        if (named := seat_number(given.setdefault("seat", seat))) != seat:
            raise _other_seat_error(data, named, seat)
    if kind in (End, Abort) and given.get("seat") is None:
        given.pop("seat", None)
    _check_fields(kind, given)
    return kind(**given)


def _action_class(name: object, is_from_player: bool) -> type[Action]:
    known = [it for it, kind in ACTION_TYPES.items() if not (is_from_player and kind in RULINGS)]
    if name in known:
        return ACTION_TYPES[str(name)]
    if isinstance(name, str) and (near := closest_match(name, known)):
        message = N_("an action's type cannot be {text}; did you mean '{near}'?")
        raise notation_error(message, text=short_repr(name), near=near)
    message = N_("an action's type cannot be {text}; choose from {types:each}")
    raise notation_error(message, text=short_repr(name), types=known)


def _check_fields(kind: type[Action], given: dict[str, Any]) -> None:
    """Refuse data with an unknown field, a missing one, or a value of the wrong shape or size."""
    fields = {field.name: field for field in attrs.fields(kind) if field.init}
    what = snake_case(kind.__name__)
    for key, value in given.items():
        if key not in fields:
            message = N_("a {type} has no {text}, only {fields}")
            raise notation_error(message, type=what, text=short_repr(key), fields=["type", *fields])
        if key == "uno" and not isinstance(value, bool):
            raise notation_error("uno must be true or false, not {text}", text=short_repr(value))
        longest = MAX_ACTION_LENGTH if isinstance(value, str) else _MOST_ITEMS
        if isinstance(value, Mapping) or (isinstance(value, str | list) and len(value) > longest):
            message = N_("{field} cannot be {text}: it is a table, or far too long")
            raise notation_error(message, field=key, text=short_repr(value))
    for name, field in fields.items():
        if field.default is attrs.NOTHING and name not in given:
            raise notation_error("a {type} lacks '{field}'", type=what, field=name)
