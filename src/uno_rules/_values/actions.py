"""What a seat or the host can do. `str(action)` is its notation."""

import re
from collections.abc import Iterable
from typing import ClassVar

import attrs

from .cards import COLOR_WORD, Card, Cards, spell, to_cards
from .errors import NotationError
from .text import show

WORD = "[a-z][a-z0-9_]{0,31}"
_VERB, _COLOR = re.compile(WORD), re.compile(COLOR_WORD)
_ARGUMENT = re.compile("[a-z][a-z0-9_+:=-]{0,31}")


def _seat_number(seat: int) -> int:
    if type(seat) is not int or not 0 <= seat < 10**9:
        raise NotationError(f"{show(seat)} is not a seat; seats are whole numbers from 0")
    return seat


def _word(text: str, pattern: re.Pattern[str], what: str) -> str:
    if not (isinstance(text, str) and text.isascii() and pattern.fullmatch(text.lower())):
        raise NotationError(f"{show(text)} is not {what}")
    return text.lower()


def _color(color: str) -> str:
    return _word(color, _COLOR, "a colour; name red, yellow, green or blue")


def _optional_color(color: str | None) -> str | None:
    return None if color is None else _color(color)


def _some_cards(cards: Cards) -> tuple[Card, ...]:
    if played := to_cards(cards):
        return played
    raise NotationError("a play needs a card, as in '0 play R5'")


def _plugin_verb(verb: str) -> str:
    verb = _word(verb, _VERB, "a verb; write a word such as play, draw or pass")
    if verb in CORE_ACTIONS:
        raise NotationError(f"{verb!r} is not a Choice; use {CORE_ACTIONS[verb].__name__}")
    return verb


def _arguments(args: Iterable[int | str]) -> tuple[int | str, ...]:
    if isinstance(args, str) or not isinstance(args, Iterable):
        raise NotationError(f"a choice's arguments are a sequence, like [2], not {show(args)}")
    return tuple(
        _word(arg, _ARGUMENT, "a seat or a word") if isinstance(arg, str) else _seat_number(arg)
        for arg in args
    )


@attrs.frozen
class Action:
    """The base of all actions."""

    seat: int = attrs.field(converter=_seat_number)
    """Who acts."""
    by_host: ClassVar[bool] = False
    """True for `Leave` and `Join`, which a server must not take from its clients."""
    _verb: ClassVar[str]

    def __str__(self) -> str:
        return " ".join(map(str, (self.seat, *self._words())))

    def _words(self) -> Iterable[object]:
        return self._verb, *attrs.astuple(self)[1:]


@attrs.frozen
class Play(Action):
    """Play cards, the last of them ending on top: `0 play W+4 color=blue uno`."""

    cards: tuple[Card, ...] = attrs.field(converter=_some_cards)
    color: str | None = attrs.field(default=None, converter=_optional_color)
    """The colour that a wild names."""
    uno: bool = attrs.field(default=False, converter=bool)
    """Whether the play carries the call."""
    _verb = "play"

    def _words(self) -> Iterable[object]:
        yield from (self._verb, spell(self.cards))
        if self.color:
            yield f"color={self.color}"
        if self.uno:
            yield "uno"


@attrs.frozen
class Draw(Action):
    """Draw a card, or take the whole pending penalty: `0 draw`."""

    _verb = "draw"


@attrs.frozen
class Pass(Action):
    """End the turn without playing: `0 pass`."""

    _verb = "pass"


@attrs.frozen
class Challenge(Action):
    """Call the last +4 a bluff: `1 challenge`."""

    _verb = "challenge"


@attrs.frozen
class CallUno(Action):
    """Make the call late, before anybody catches it: `0 uno`."""

    _verb = "uno"


@attrs.frozen
class Catch(Action):
    """Catch a seat that has not called: `2 catch 0`."""

    target: int = attrs.field(converter=_seat_number)
    _verb = "catch"


@attrs.frozen
class ChooseColor(Action):
    """Name the colour of an opening wild: `0 color blue`."""

    color: str = attrs.field(converter=_color)
    _verb = "color"


@attrs.frozen
class Deal(Action):
    """Start the next round: `1 deal`."""

    _verb = "deal"


@attrs.frozen
class Leave(Action):
    """The host takes a seat away from the table: `2 leave`."""

    by_host = True
    _verb = "leave"


@attrs.frozen
class Join(Action):
    """The host seats a newcomer, or a player who comes back: `4 join`."""

    by_host = True
    _verb = "join"


@attrs.frozen
class Choice(Action):
    """An answer to a variant's question: `0 swap 2`, `0 keep`."""

    verb: str = attrs.field(converter=_plugin_verb)
    args: tuple[int | str, ...] = attrs.field(default=(), converter=_arguments)
    """A bare number names a seat. Anything else is a lower-case word, such as `n=3`."""

    def _words(self) -> Iterable[object]:
        return self.verb, *self.args


CORE_ACTIONS: dict[str, type[Action]] = {
    kind._verb: kind
    for kind in (Play, Draw, Pass, Challenge, CallUno, Catch, ChooseColor, Deal, Leave, Join)
}
