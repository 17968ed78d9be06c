"""Checks on what a hook returns. Each gives the answer in the form that the engine uses."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, get_args

from .._decks.faces import Face, Followers
from .._util.integers import as_int
from .._util.text import short_repr
from .._values.actions import Choice, ChooseColor
from .._values.base_event import Event
from .._values.cards import MAX_CARDS, Card
from .._values.effects import Effect, Effects
from .._values.errors import Refusal, as_error
from .._values.hook_results import DrawCount, RoundResult
from .._values.visibility import field_audiences

Check = Callable[[Any], Any]


def one(kind: Any, noun: str) -> Check:
    def check(answer: Any) -> Any:
        if not isinstance(answer, kind):
            raise TypeError(f"it gave {short_repr(answer)} in place of {noun}")
        return answer

    return check


def several(check_one: Check) -> Check:
    return lambda answer: tuple(map(check_one, answer))


def table_of(check_key: Check, check_value: Check) -> Check:
    def check(answer: Any) -> Any:
        if type(answer) is not dict and not isinstance(answer, Mapping):  # the latter is slow
            raise TypeError(f"it gave {short_repr(answer)} in place of a dict")
        return {check_key(key): check_value(value) for key, value in answer.items()}

    return check


def number(answer: Any) -> int:
    if (found := as_int(answer)) is None:
        raise TypeError(f"it gave {short_repr(answer)} in place of a whole number")
    return found


def cards(answer: Any) -> tuple[Card, ...]:
    """Written out, since it runs twice a move."""
    given = tuple(answer)
    for card in given:
        if type(card) is not Card:
            raise TypeError(f"it gave {short_repr(card)} in place of a Card")
    return given


def face(answer: Any) -> Face:
    given: Face = one(Face, "a Face")(answer)
    for count in (given.copies, given.points, given.penalty, given.skips):
        if type(count) is not int or not 0 <= count <= MAX_CARDS:
            raise ValueError(
                f"{given.card} needs numbers from 0 to {MAX_CARDS}, not {short_repr(count)}"
            )
    if (given.challengeable or given.own_penalty) and not given.penalty:
        raise ValueError(f"{given.card} needs a penalty, to be challengeable or have its own kind")
    if given.takes_along and not given.alone:
        raise ValueError(f"{given.card} takes cards along, so it needs alone=True")
    return given


def followers(answer: Any) -> Followers:
    given: Followers = one(Followers, "Followers")(answer)
    if number(given.max_cards) < 2:
        raise ValueError(f"max_cards must be 2 or more, not {given.max_cards}")
    return given


def refusal(answer: Any) -> Refusal:
    given: Refusal = one(Refusal, "a Refusal")(answer)
    if given.params:
        as_error(given)  # refuses a placeholder that has no value
    return given


def round_result(answer: Any) -> RoundResult:
    given: RoundResult = one(RoundResult, "a RoundResult")(answer)
    winners = () if given.winner is None else (given.winner,)
    for value in (*winners, *given.places, *(it for pair in given.points for it in pair)):
        number(value)
    return given


def draw_count(answer: Any) -> DrawCount:
    given = answer if isinstance(answer, DrawCount) else DrawCount(answer)
    if not 0 <= number(given.count) <= MAX_CARDS:
        raise ValueError(f"a draw takes 0 to {MAX_CARDS:,} cards, not {given.count}")
    effects(several(one(Event, "an Event"))(given.events))
    return given


def effects(answer: Any) -> Effects:
    given = tuple(answer)
    for effect in given:
        kind: Any = type(effect)
        _check_effect_kind(kind)
    return given


@lru_cache(maxsize=256)
def _check_effect_kind(kind: Any) -> None:
    if not issubclass(kind, get_args(Effect)):
        raise TypeError(f"it gave a {kind.__name__} in place of an effect")
    if issubclass(kind, Event):
        field_audiences(kind)  # refuses a `SeenBy` that names no field


yes_or_no = one(bool, "True or False")
answers = table_of(one((Choice, ChooseColor), "a Choice or a ChooseColor"), effects)
offers = table_of(one(Choice, "a Choice"), effects)
