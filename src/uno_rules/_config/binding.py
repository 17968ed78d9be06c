"""Binding the variants' hook methods once per `Rules`, so that a hook nobody answers is free."""

from collections.abc import Callable, Iterable, Mapping
from types import MethodType
from typing import Any, get_args

import attrs

from .._values.actions import Action, Choice
from .._values.answers import DrawStep, Face, Followers
from .._values.cards import MAX_CARDS, Card
from .._values.effects import Effect
from .._values.errors import ConfigError, PluginError
from .._values.refusals import Refusal
from .._values.text import listed, show
from .variant import Variant
from .vetting import SPECS, implemented_hooks, vetoed_kinds

_ONE_PROVIDER = ("sides", "continue_draw")
Effects = tuple[Effect, ...]


@attrs.frozen
class Hooks:
    """For each hook, the variants that answer it, in the order of their names."""

    add_cards: dict[str, Callable[..., tuple[Face, ...] | None]]
    followers: dict[str, Callable[..., Followers | None]]
    refuse_players: dict[str, Callable[..., str | None]]
    sides: dict[str, Callable[..., tuple[tuple[int, ...], ...] | None]]
    extra_leads: dict[str, Callable[..., tuple[Card, ...] | None]]
    veto: dict[type[Action], list[Callable[..., Refusal | None]]]  # by the kinds that it takes
    continue_draw: dict[str, Callable[..., DrawStep | None]]
    on_play: dict[str, Callable[..., Effects | None]]
    offer_choices: dict[str, Callable[..., dict[Choice, Effects] | None]]
    after_action: dict[str, Callable[..., Effects | None]]
    extra_points: dict[str, Callable[..., int | None]]


def bind_hooks(variants: Iterable[Variant]) -> Hooks:
    bound: dict[str, Any] = {hook: {} for hook in SPECS}
    for variant in variants:
        for hook, impl in implemented_hooks(type(variant)).items():
            method = _adapt(_rebind(impl.function, variant), hook, impl.argnames)
            guarded = _guard(variant.name, hook, method)
            if hook == "veto":
                for kind in vetoed_kinds(impl.function):
                    bound[hook].setdefault(kind, []).append(guarded)
            else:
                bound[hook][variant.name] = guarded
    for hook in _ONE_PROVIDER:
        if len(bound[hook]) > 1:
            raise ConfigError(
                f"the variants {listed(map(repr, bound[hook]))} each answer the hook {hook}, "
                "which takes one answer; switch on only one of them"
            )
    return Hooks(**bound)


def _rebind(function: Callable[..., Any], variant: Variant) -> Callable[..., Any]:
    """The class was vetted on an instance with the default options."""
    if isinstance(function, MethodType) and isinstance(function.__self__, Variant):
        return MethodType(function.__func__, variant)
    return function


def _adapt(method: Callable[..., Any], hook: str, wanted: tuple[str, ...]) -> Callable[..., Any]:
    """As in pluggy, a method may take any of the hook's arguments, in any order."""
    code = SPECS[hook].__code__
    offered = code.co_varnames[: code.co_argcount]
    if wanted == offered:
        return method
    places = [offered.index(name) for name in wanted]
    return lambda *args: method(*[args[place] for place in places])


def _guard(variant: str, hook: str, method: Callable[..., Any]) -> Callable[..., Any]:
    """Lay a crash or a wrong kind of answer at the variant's door."""
    accept = _ACCEPT[hook]

    def guarded(*args: object) -> Any:
        try:
            answer = method(*args)
            return None if answer is None else accept(answer)
        except PluginError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise PluginError(f"variant {variant!r} failed in {hook}: {cause}") from error

    return guarded


def _one(kind: Any, noun: str) -> Callable[[Any], Any]:
    def accept(answer: Any) -> Any:
        if not isinstance(answer, kind) or type(answer) is bool:
            raise TypeError(f"it gave {show(answer)} in place of {noun}")
        return answer

    return accept


def _several(accept_one: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    return lambda answer: tuple(map(accept_one, answer))


def _cards(answer: Any) -> tuple[Card, ...]:
    """Written out, since it runs twice a move."""
    cards = tuple(answer)
    for card in cards:
        if type(card) is not Card:
            raise TypeError(f"it gave {show(card)} in place of a Card")
    return cards


def _face(answer: Any) -> Face:
    face: Face = _one(Face, "a Face")(answer)
    for count in (face.copies, face.points, face.penalty, face.skips):
        if type(count) is not int or not 0 <= count <= MAX_CARDS:
            raise ValueError(f"{face.card} needs numbers from 0 to {MAX_CARDS}, not {show(count)}")
    return face


def _followers(answer: Any) -> Followers:
    followers: Followers = _one(Followers, "Followers")(answer)
    if _one(int, "a number of cards")(followers.max_cards) < 2:
        raise ValueError(f"max_cards must be 2 or more, not {followers.max_cards}")
    return followers


def _offers(answer: Any) -> dict[Choice, Effects]:
    offers = _one(Mapping, "a dict of choices")(answer)
    return {_choice(choice): _effects(effects) for choice, effects in offers.items()}


_choice = _one(Choice, "a Choice")
_effects = _several(_one(get_args(Effect), "an effect"))
_ACCEPT: dict[str, Callable[[Any], Any]] = {
    "add_cards": _several(_face),
    "followers": _followers,
    "refuse_players": _one(str, "a reason as text"),
    "sides": _several(_several(_one(int, "a seat"))),
    "extra_leads": _cards,
    "veto": _one(Refusal, "a Refusal"),
    "continue_draw": _one(DrawStep, "a DrawStep"),
    "on_play": _effects,
    "offer_choices": _offers,
    "after_action": _effects,
    "extra_points": _one(int, "a whole number"),
}
