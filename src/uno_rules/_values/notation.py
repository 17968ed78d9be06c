"""Reading actions from text."""

import re

from .._words.text import show
from .actions import (
    CORE_ACTIONS,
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
from .errors import NotationError, unreadable

MAX_ACTION_LENGTH = 1000


def parse_action(text: str, *, seat: int | None = None) -> Action:
    """Read an action such as `0 play W color=blue uno`, ignoring case and extra spaces.

    With `seat`, the text may leave the seat out and may name no other: pass the sender's
    seat, and nobody can act for somebody else, or send `host end` or `host penalize`. Text over
    1,000 characters is refused.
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
            raise names_another_seat(text, named, seat)
        seat, words = named, words[1:]
    if seat is None:
        raise unreadable("{text} must start with a seat number, like '0 play R5'", text=show(text))
    if not words:
        raise unreadable("{text} lacks a verb, such as play, draw or pass", text=show(text))
    return _action(seat, str(words[0]), words[1:])


def not_an_action(text: object) -> NotationError:
    message = "{text} is not an action; write at most {most:,} characters, like '0 play R5'"
    return unreadable(message, text=show(text), most=MAX_ACTION_LENGTH)


def names_another_seat(sent: object, named: int, seat: int) -> NotationError:
    message = "{text} names seat {named}, but comes from seat {seat}"
    return unreadable(message, text=show(sent), named=named, seat=seat)


def _number_or_word(word: str) -> int | str:
    if not word.isascii():
        return word
    return int(word) if word.isdigit() else word.lower()


def _host_action(text: str, words: list[int | str]) -> Action:
    match words:
        case ["end"]:
            return End()
        case ["penalize", int(seat), str(size)] if re.fullmatch("cards=[0-9]+", size):
            return Penalize(seat, int(size.removeprefix("cards=")))
    raise NotationError(f"{show(text)} is neither 'host end' nor like 'host penalize 2 cards=3'")


def _action(seat: int, verb: str, args: list[int | str]) -> Action:
    match verb, args:
        case "play", _:
            return _play(seat, [str(arg) for arg in args])
        case "catch", [int(target)]:
            return Catch(seat, target)
        case "catch", _:
            message = "catch takes one seat, like '{seat} catch 2', not {text}"
            raise unreadable(message, seat=seat, text=show(args))
        case "color", [str(color)]:
            return ChooseColor(seat, color)
        case "color", _:
            message = "color takes one colour, like '{seat} color red', not {text}"
            raise unreadable(message, seat=seat, text=show(args))
    if verb not in CORE_ACTIONS:
        return Choice(seat, verb, args)
    if args:
        raise unreadable("{verb} takes nothing after it, not {text}", verb=verb, text=show(args[0]))
    return CORE_ACTIONS[verb](seat)


def _play(seat: int, words: list[str]) -> Play:
    colors = [word for word in words if word in COLORS or word.startswith("color=")]
    if len(colors) > 1 or words.count("uno") > 1:
        message = "a play takes one colour and one call, not {text}"
        raise unreadable(message, text=show(" ".join(words)))
    cards = [word for word in words if word != "uno" and word not in colors]
    return Play(seat, cards, colors[0].removeprefix("color=") if colors else None, "uno" in words)
