"""What a seat or the host can do. `str(action)` is its notation."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar

import attrs

from .._util.integers import as_int, number_repr
from .._util.text import N_, capitalized, printable, short_repr, snake_case
from .._words.languages import Lang
from .._words.phrases import Names, Narrator, Phrase
from .cards import COLOR_WORD, Card, Cards, cards_to_text, to_cards
from .errors import NotationError, notation_error

WORD = "[a-z][a-z0-9_]{0,31}"
_VERB, _COLOR = re.compile(WORD), re.compile(COLOR_WORD)
_ARGUMENT = re.compile("[a-z][a-z0-9_+:=-]{0,31}")


def seat_number(seat: int) -> int:
    number = as_int(seat)
    if number is None or not 0 <= number < 10**9:
        raise notation_error("seats are whole numbers from 0, not {text}", text=number_repr(seat))
    return number


def _penalty_size(cards: int) -> int:
    number = as_int(cards)
    if number is None or not 1 <= number <= 50:
        raise NotationError(f"the host gives 1 to 50 cards, not {number_repr(cards)}")
    return number


def _word(text: str, pattern: re.Pattern[str], message: str) -> str:
    if not (isinstance(text, str) and text.isascii() and pattern.fullmatch(text.lower())):
        raise notation_error(message, text=short_repr(text))
    return text.lower()


def _color(color: str) -> str:
    return _word(color, _COLOR, message=N_("{text} is not a colour"))


def _optional_color(color: str | None) -> str | None:
    return None if color is None else _color(color)


def _some_cards(cards: Cards) -> tuple[Card, ...]:
    if played := to_cards(cards):
        return played
    raise notation_error("a play needs a card, as in '0 play R5'")


def _plugin_verb(verb: str) -> str:
    verb = _word(verb, _VERB, message=N_("{text} is not a verb; write one like play, draw or pass"))
    if verb in CORE_ACTIONS:
        raise NotationError(f"{verb!r} is not a Choice; use {CORE_ACTIONS[verb].__name__}")
    return verb


def _arguments(args: Iterable[int | str]) -> tuple[int | str, ...]:
    if isinstance(args, str) or not isinstance(args, Iterable):
        raise NotationError(
            f"a choice's arguments are a sequence, like [2], not {short_repr(args)}"
        )
    message = N_("{text} is not a seat or a word")
    return tuple(
        _word(arg, _ARGUMENT, message) if isinstance(arg, str) else seat_number(arg) for arg in args
    )


@attrs.frozen
class Action:
    """The base of all actions."""

    seat: int = attrs.field(converter=seat_number)
    """Who acts."""
    by_host: ClassVar[bool] = False
    """True for `Leave`, `Join`, `Penalize` and `End`, which a server must not take from clients."""
    _verb: ClassVar[str]

    def __str__(self) -> str:
        return f"{self.seat} {self._words()}"

    def describe(self, names: Names = None, *, lang: Lang = "en") -> str:
        """The label of a button. `view.interpret` reads it back."""
        return printable(capitalized(Narrator.for_reader(lang, names).say(self._label())))

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain JSON data, with the class's name in snake case as `type`."""
        fields = Phrase("", **attrs.asdict(self, recurse=False)).plain_params()
        return {"type": snake_case(type(self).__name__), **fields}

    def _words(self) -> str:
        return self._verb

    def _label(self) -> Phrase:
        return Phrase("{verb:word}", verb=self._verb)

    def _format_with(self, narrator: Narrator, how: str) -> str:
        is_notation = how != "label" and narrator.language._is_english
        return str(self) if is_notation else narrator.say(self._label())


@attrs.frozen
class Play(Action):
    """Play cards, the last of them ending on top: `0 play W+4 color=blue uno`."""

    cards: tuple[Card, ...] = attrs.field(converter=_some_cards)
    color: str | None = attrs.field(default=None, converter=_optional_color)
    """The colour that a wild names."""
    uno: bool = attrs.field(default=False, converter=bool)
    """Whether the play carries the call."""
    _verb = "play"

    def _words(self) -> str:
        naming = f" color={self.color}" if self.color else ""
        return f"play {cards_to_text(self.cards)}{naming}{' uno' if self.uno else ''}"

    def _label(self) -> Phrase:
        label = Phrase("play {cards}", cards=self.cards)
        if self.color:
            label = Phrase("{play} ({color:color})", play=label, color=self.color)
        return Phrase("{play}, UNO!", play=label) if self.uno else label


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
    """Make the call apart from a play, before anybody catches it: `0 uno`."""

    _verb = "uno"

    def _label(self) -> Phrase:
        return Phrase("UNO!")


@attrs.frozen
class Catch(Action):
    """Catch a seat that has not called: `2 catch 0`."""

    target: int = attrs.field(converter=seat_number)
    _verb = "catch"

    def _words(self) -> str:
        return f"catch {self.target}"

    def _label(self) -> Phrase:
        return Phrase("catch {seat:name}", seat=self.target)


@attrs.frozen
class ChooseColor(Action):
    """Name a colour, as for an opening wild: `0 color blue`."""

    color: str = attrs.field(converter=_color)
    _verb = "color"

    def _words(self) -> str:
        return f"color {self.color}"

    def _label(self) -> Phrase:
        return Phrase("{color:color}", color=self.color)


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
class Penalize(Action):
    """The host makes a seat draw, for whatever the table punishes: `host penalize 2 cards=3`."""

    cards: int = attrs.field(converter=_penalty_size)
    by_host = True
    _verb = "penalize"

    def __str__(self) -> str:
        return f"host penalize {self.seat} cards={self.cards}"

    def _label(self) -> Phrase:
        return Phrase("give {seat:name} {count:cards}", seat=self.seat, count=self.cards)


@attrs.frozen
class End(Action):
    """The host ends the match now, and the best score wins: `host end`."""

    seat: None = attrs.field(default=None, init=False, repr=False)  # type: ignore[assignment]
    """It concerns no seat."""
    by_host = True
    _verb = "end"

    def __str__(self) -> str:
        return "host end"

    def _label(self) -> Phrase:
        return Phrase("end the match")


@attrs.frozen
class Choice(Action):
    """An action that a plugin offers: `0 swap 2`, `0 keep`."""

    verb: str = attrs.field(converter=_plugin_verb)
    args: tuple[int | str, ...] = attrs.field(default=(), converter=_arguments)
    """A bare number names a seat. Anything else is a lower-case word, such as `n=3`."""

    def _words(self) -> str:
        return " ".join([self.verb, *map(str, self.args)])

    def _label(self) -> Phrase:
        if not self.args:
            return Phrase("{verb:word}", verb=self.verb)
        return Phrase("{verb:word} ({args:name})", verb=self.verb, args=self.args)


# Without `Penalize` and `End`: their text starts with `host`, so their verbs are free for variants.
CORE_ACTIONS: dict[str, type[Action]] = {
    kind._verb: kind
    for kind in (Play, Draw, Pass, Challenge, CallUno, Catch, ChooseColor, Deal, Leave, Join)
}
PLAYERS_VERBS = [verb for verb, kind in CORE_ACTIONS.items() if not kind.by_host]


def verb_of(action: Action) -> str:
    return action.verb if isinstance(action, Choice) else action._verb
