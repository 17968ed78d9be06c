"""Checks on what a hook returns. Each returns the answer in the form that the engine uses."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, get_args

from .._integers import as_int
from .._text import short_repr
from .._values.actions import Action, Choice, ChooseColor
from .._values.base_event import Event, field_audiences
from .._values.cards import MAX_CARDS, Card, Face, Followers
from .._values.effects import DrawCount, Effect, Effects, Replacing, RoundResult
from .._values.errors import Refusal, as_error

Check = Callable[[Any], Any]
_EFFECT_CLASSES = get_args(Effect)


class WrongAnswer(Exception):
    """A hook returned something that it may not. The caller adds the plugin and the hook."""


def _in_place_of(answer: object, wanted: str) -> WrongAnswer:
    """The error for a value of the wrong type, with advice on the usual slips."""
    if isinstance(answer, type):
        name = answer.__name__
        return WrongAnswer(f"it gave the class {name} in place of {wanted}; call it: {name}(...)")
    advice = ""
    if isinstance(answer, str) and "Card" in wanted:
        advice = "; parse_card makes a Card of its text"
    elif isinstance(answer, Action) and "effect" in wanted:
        advice = "; actions are what seats send, and effects are such as MakeDraw and SkipSeats"
    return WrongAnswer(f"it gave {short_repr(answer)} in place of {wanted}{advice}")


def _items(answer: Any, wanted: str) -> tuple[Any, ...]:
    """The items of a list, or of any other iterable but some text."""
    if not isinstance(answer, Iterable) or (isinstance(answer, str) and answer):
        raise _in_place_of(answer, wanted)
    return tuple(answer)


def instance_of(kind: Any, wanted: str) -> Check:
    def check(answer: Any) -> Any:
        if not isinstance(answer, kind):
            raise _in_place_of(answer, wanted)
        return answer

    return check


def list_of(check_item: Check, wanted: str) -> Check:
    return lambda answer: tuple(map(check_item, _items(answer, wanted)))


def dict_of(check_key: Check, check_value: Check, wanted: str) -> Check:
    def check(answer: Any) -> Any:
        if type(answer) is not dict and not isinstance(answer, Mapping):  # the latter is slow
            raise _in_place_of(answer, wanted)
        return {check_key(key): check_value(value) for key, value in answer.items()}

    return check


def number(answer: Any) -> int:
    if (found := as_int(answer)) is None:
        raise _in_place_of(answer, "a whole number")
    return found


def cards(answer: Any) -> tuple[Card, ...]:
    """Check a list of cards. It does not use `list_of`, because it runs for every listing."""
    given = tuple(answer) if type(answer) is list else _items(answer, "a list of Cards")
    for card in given:
        if type(card) is not Card:
            raise _in_place_of(card, "a Card")
    return given


def leads(answer: Any) -> tuple[Card, ...] | Replacing:
    return answer if type(answer) is Replacing else cards(answer)


def face(answer: Any) -> Face:
    given: Face = instance_of(Face, "a Face")(answer)
    for name in ("copies", "points", "penalty", "skips"):
        count = getattr(given, name)
        if type(count) is not int or not 0 <= count <= MAX_CARDS:
            raise WrongAnswer(
                f"the {name} of {given.card} must be a whole number from 0 to {MAX_CARDS:,}, "
                f"not {short_repr(count)}"
            )
    if (given.challengeable or given.own_penalty) and not given.penalty:
        raise WrongAnswer(f"{given.card} needs a penalty, to be challengeable or have its own kind")
    if given.takes_along and not given.alone:
        raise WrongAnswer(f"{given.card} takes cards along, so it needs alone=True")
    return given


def followers(answer: Any) -> Followers:
    given: Followers = instance_of(Followers, "Followers(cards, max_cards)")(answer)
    if number(given.max_cards) < 2:
        raise WrongAnswer(f"max_cards must be 2 or more, not {given.max_cards}")
    return given


def refusal(answer: Any) -> Refusal:
    given: Refusal = instance_of(Refusal, "Refusal(code, message), or None to allow it")(answer)
    if not isinstance(given.message, str):
        raise _in_place_of(given.message, "a sentence, as the message of its Refusal")
    if given.params:
        try:
            as_error(given)
        except KeyError as error:
            raise WrongAnswer(f"the params of its Refusal lack the placeholder {error}") from None
    return given


def round_result(answer: Any) -> RoundResult:
    given: RoundResult = instance_of(RoundResult, "a RoundResult")(answer)
    winners = () if given.winner is None else (given.winner,)
    for value in (*winners, *given.places, *(it for pair in given.points for it in pair)):
        number(value)
    return given


def draw_count(answer: Any) -> DrawCount:
    given = answer if isinstance(answer, DrawCount) else DrawCount(number(answer))
    if not 0 <= number(given.count) <= MAX_CARDS:
        raise WrongAnswer(f"a draw takes 0 to {MAX_CARDS:,} cards, not {given.count}")
    for event in effects(given.events):
        if not isinstance(event, Event):
            raise _in_place_of(event, "an Event; return other effects from after_action")
    return given


def effects(answer: Any) -> Effects:
    given = tuple(answer) if type(answer) is list else _items(answer, "a list of effects")
    for effect in given:
        kind: Any = type(effect)
        if not _is_effect_class(kind):
            raise _in_place_of(effect, "an effect")
    return given


@lru_cache(maxsize=256)
def _is_effect_class(kind: Any) -> bool:
    if issubclass(kind, Event):
        field_audiences(kind)  # raises for a `SeenBy` that names no field
    return issubclass(kind, _EFFECT_CLASSES)


yes_or_no = instance_of(bool, "True or False")
faces = list_of(face, "a list of Faces")
sides = list_of(list_of(number, "a list of seats"), "a list of lists of seats")
plays = list_of(cards, "a list of plays")
shown_cards = dict_of(number, cards, "a dict from a seat to its cards")
offers = dict_of(instance_of(Choice, "a Choice"), effects, "a dict from a Choice to its effects")
answers = dict_of(
    instance_of((Choice, ChooseColor), "a Choice or a ChooseColor"),
    effects,
    "a dict from a Choice to its effects",
)
