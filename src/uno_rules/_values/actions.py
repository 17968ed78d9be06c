"""What a seat or the host can do. `str(action)` is its notation."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar

import attrs

from .._integers import as_int
from .._text import N_, capitalized, printable, short_repr, snake_case
from .._words.languages import AnyRules, Lang
from .._words.phrases import Names, Narrator, Phrase, Style
from .cards import COLOR_WORD, Card, Cards, cards_to_text, to_cards
from .errors import notation_error, quoted_number

WORD = "[a-z][a-z0-9_]{0,31}"
_VERB, _COLOR = re.compile(WORD), re.compile(COLOR_WORD)
_ARGUMENT = re.compile("[a-z][a-z0-9_+:=-]{0,32}")

Argument = int | str | Card
"""What a `Choice` can name: a seat, a word or a card."""


def seat_number(seat: int) -> int:
    """A seat as a plain `int`, or a `NotationError`."""
    number = as_int(seat)
    if number is None or not 0 <= number < 10**9:
        raise notation_error("seats are whole numbers from 0, not {text}", text=quoted_number(seat))
    return number


def _penalty_size(cards: int) -> int:
    number = as_int(cards)
    if number is None or not 1 <= number <= 50:
        raise notation_error("the host gives 1 to 50 cards, not {text}", text=quoted_number(cards))
    return number


def _word(text: str, pattern: re.Pattern[str], message: str) -> str:
    """The text in lower case if it fits the pattern, or else an error with this message."""
    if not (isinstance(text, str) and text.isascii() and pattern.fullmatch(text.lower())):
        raise notation_error(message, text=short_repr(text))
    return text.lower()


def _color(color: str) -> str:
    return _word(color, _COLOR, message=N_("{text} is not a colour"))


def _played_cards(cards: Cards) -> tuple[Card, ...]:
    if played := to_cards(cards):
        return played
    raise notation_error("a play needs a card, as in '0 play R5'")


def _plugin_verb(verb: str) -> str:
    verb = _word(verb, _VERB, message=N_("{text} is not a verb; write one like play, draw or pass"))
    if verb in CORE_ACTIONS:
        message = N_("'{verb}' is not a Choice; use {kind}")
        raise notation_error(message, verb=verb, kind=CORE_ACTIONS[verb].__name__)
    return verb


def _arguments(args: Iterable[Argument]) -> tuple[Argument, ...]:
    if isinstance(args, str) or not isinstance(args, Iterable):
        message = N_("a choice's arguments are a sequence, like [2], not {text}")
        raise notation_error(message, text=short_repr(args))
    return tuple(map(_argument, args))


def _argument(arg: Argument) -> Argument:
    if isinstance(arg, str):
        return _word(arg, _ARGUMENT, N_("{text} is not a seat or a word"))
    if isinstance(arg, Card):
        return arg
    if as_int(arg) is None:
        message = N_("a choice's argument is a seat, a card or a word, not {text}")
        raise notation_error(message, text=quoted_number(arg))
    return seat_number(arg)


def _as_parsed(args: tuple[Argument, ...]) -> tuple[Argument, ...]:
    """A choice's arguments as its notation is read back, where a card is a lower-case word."""
    if Card not in map(type, args):
        return args
    return tuple(str(arg).lower() if isinstance(arg, Card) else arg for arg in args)


@attrs.frozen
class Action:
    """The base of all actions."""

    seat: int = attrs.field(converter=seat_number)
    """Who acts, or whom the host's action concerns. `End` and `Abort` have `None`."""
    by_host: ClassVar[bool] = False
    """True for the host's actions, which a server must not take from clients."""
    _verb: ClassVar[str]
    _notation: ClassVar[str] = "{0.seat} {0._verb}"

    def __str__(self) -> str:
        return self._notation.format(self)

    def describe(
        self,
        names: Names = None,
        *,
        lang: Lang = "en",
        style: Style = "short",
        rules: AnyRules | None = None,
    ) -> str:
        """Word the action as the label of a button, such as "Play wild +4 (blue)".

        `view.interpret` reads it back. The arguments are those of an event's `describe`.
        """
        narrator = Narrator.for_reader(lang, names, style=style, rules=rules)
        return printable(capitalized(narrator.say(self._label())))

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data for `action_from_dict`: `{"type": "catch", "seat": 2, "target": 0}`."""
        data: dict[str, Any] = {"type": snake_case(type(self).__name__)}
        for field in attrs.fields(type(self)):
            value = getattr(self, field.name)
            if type(value) is tuple:
                value = [item if type(item) is int else str(item) for item in value]
            data[field.name] = value
        return data

    def _label(self) -> Phrase:
        """The action as players say it."""
        return Phrase("{verb:word}", verb=self._verb)

    def _format_with(self, narrator: Narrator, format_spec: str) -> str:
        """The action as the value of a placeholder in a message."""
        is_notation = format_spec != "label" and narrator.uses_notation
        return str(self) if is_notation else narrator.say(self._label())


@attrs.frozen
class Play(Action):
    """Play cards, the last of them ending on top: `0 play W+4 color=blue uno`."""

    cards: tuple[Card, ...] = attrs.field(converter=_played_cards)
    """The cards in the order of play. Text such as `"R5 G5"` is taken too."""
    color: str | None = attrs.field(default=None, converter=attrs.converters.optional(_color))
    """The colour that a wild names."""
    uno: bool = attrs.field(default=False, converter=bool)
    """Whether the play carries the call."""
    _verb = "play"

    def __str__(self) -> str:
        naming = f" color={self.color}" if self.color else ""
        return f"{self.seat} play {cards_to_text(self.cards)}{naming}{' uno' if self.uno else ''}"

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
    _notation = "{0.seat} catch {0.target}"

    def _label(self) -> Phrase:
        return Phrase("catch {seat:name}", seat=self.target)


@attrs.frozen
class ChooseColor(Action):
    """Name a colour, as for an opening wild: `0 color blue`."""

    color: str = attrs.field(converter=_color)
    """One of `view.colors`."""
    _verb = "color"
    _notation = "{0.seat} color {0.color}"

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
    """How many cards the seat draws, from 1 to 50."""
    by_host = True
    _verb = "penalize"
    _notation = "host penalize {0.seat} cards={0.cards}"

    def _label(self) -> Phrase:
        return Phrase("give {seat:name} {count:cards}", seat=self.seat, count=self.cards)


@attrs.frozen
class End(Action):
    """The host ends the match now, and the best score wins: `host end`."""

    seat: None = attrs.field(default=None, init=False, repr=False)  # type: ignore[assignment]
    by_host = True
    _verb = "end"
    _notation = "host end"

    def _label(self) -> Phrase:
        return Phrase("end the match")


@attrs.frozen
class Abort(Action):
    """The host ends the match now, and nobody wins: `host abort`."""

    seat: None = attrs.field(default=None, init=False, repr=False)  # type: ignore[assignment]
    by_host = True
    _verb = "abort"
    _notation = "host abort"

    def _label(self) -> Phrase:
        return Phrase("abort the match")


@attrs.frozen
class Choice(Action):
    """An action that a plugin offers: `0 swap 2`, `0 keep`, `0 give 2 R5`."""

    verb: str = attrs.field(converter=_plugin_verb)
    """A lower-case word that is not one of the base game's verbs."""
    args: tuple[Argument, ...] = attrs.field(default=(), converter=_arguments, eq=_as_parsed)
    """Seat numbers, cards, and lower-case words such as `n=3`.

    A card equals the word that spells it, which is what `parse_action` makes of it.
    """

    def __str__(self) -> str:
        return " ".join(map(str, [self.seat, self.verb, *self.args]))

    def _label(self) -> Phrase:
        if not self.args:
            return Phrase("{verb:word}", verb=self.verb)
        return Phrase("{verb:word} ({args:name})", verb=self.verb, args=self.args)


RULINGS = (Penalize, End, Abort)
"""The actions whose text starts with `host`. Their verbs are free for plugins."""
CORE_ACTIONS: dict[str, type[Action]] = {
    kind._verb: kind
    for kind in (Play, Draw, Pass, Challenge, CallUno, Catch, ChooseColor, Deal, Leave, Join)
}
PLAYERS_VERBS = [verb for verb, kind in CORE_ACTIONS.items() if not kind.by_host]


def verb_of(action: Action) -> str:
    return action.verb if isinstance(action, Choice) else action._verb
