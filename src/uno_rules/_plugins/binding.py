"""Binding the variants' hook methods once per `Rules`, so that a hook nobody answers is free."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from types import MethodType
from typing import Any, TypeVar

from .._decks.faces import Face, Followers
from .._util.text import join_words
from .._values.actions import Action
from .._values.cards import Card
from .._values.effects import Effects
from .._values.errors import ConfigError, PluginError, Refusal
from .._values.hook_results import DrawStep, RoundResult
from .class_checks import implemented_hooks, vetoed_kinds
from .hookspecs import HOOKS
from .variant import Variant

_Answer = TypeVar("_Answer")
Providers = dict[str, Callable[..., _Answer | None]]
"""The methods that answer one hook, by their variants' names and in the order of asking."""


class Hooks:
    """Who answers each hook. A plain class, so that `attrs.asdict` does not walk into it."""

    __slots__ = (*HOOKS, "vetoes")

    replace_deck: Providers[tuple[Face, ...]]
    add_cards: Providers[tuple[Face, ...]]
    change_face: Providers[Face]
    followers: Providers[Followers]
    refuse_players: Providers[str]
    sides: Providers[tuple[tuple[int, ...], ...]]
    on_deal: Providers[Effects]
    extra_leads: Providers[tuple[Card, ...]]
    extra_plays: Providers[tuple[tuple[Card, ...], ...]]
    may_draw: Providers[bool]
    may_pass: Providers[bool]
    offer_actions: Providers[dict[Action, Effects]]
    veto: Providers[Refusal]
    continue_draw: Providers[DrawStep]
    continue_penalty: Providers[bool]
    on_empty_hand: Providers[Effects]
    on_any_play: Providers[Effects]
    on_play: Providers[Effects]
    offer_choices: Providers[dict[Action, Effects]]
    after_action: Providers[Effects]
    extra_points: Providers[int]
    score_round: Providers[RoundResult]
    on_round_end: Providers[Effects]
    visible_cards: Providers[dict[int, tuple[Card, ...]]]

    def __init__(self, variants: Sequence[Variant]) -> None:
        for hook in HOOKS:
            setattr(self, hook, _providers(hook, variants))
        self.vetoes: dict[type[Action], list[Callable[..., Refusal | None]]] = {}
        """The methods of `veto`, by the kinds of action that they take."""
        for variant in variants:
            if impl := implemented_hooks(type(variant)).get("veto"):
                for kind in vetoed_kinds(impl.function):
                    self.vetoes.setdefault(kind, []).append(self.veto[variant.name])


def _providers(hook: str, variants: Sequence[Variant]) -> Providers[Any]:
    providers: Providers[Any] = {}
    for variant in variants:
        if impl := implemented_hooks(type(variant)).get(hook):
            method = _rebind(impl.function, variant)
            if variant.memory and sum(it.memory is variant.memory for it in variants) > 1:
                method = _recalling_its_own(method, variant.name)
            providers[variant.name] = _guarded(variant.name, hook, method, impl.argnames)
    if HOOKS[hook].one_provider and len(providers) > 1:
        raise ConfigError(
            f"the variants {join_words(map(repr, providers))} each answer the hook {hook}, "
            "which takes one answer; switch on only one of them"
        )
    return providers


def _rebind(function: Callable[..., Any], variant: Variant) -> Callable[..., Any]:
    """The class was vetted on an instance with the default options."""
    if isinstance(function, MethodType) and isinstance(function.__self__, Variant):
        return MethodType(function.__func__, variant)
    return function


def _recalling_its_own(method: Callable[..., Any], variant: str) -> Callable[..., Any]:
    """Where variants share a `memory` class, `table.recall` must know which of them asks."""
    return lambda *args: method(
        *[arg._for_plugin(variant) if hasattr(arg, "_for_plugin") else arg for arg in args]
    )


def _guarded(
    variant: str, hook: str, method: Callable[..., Any], wanted: tuple[str, ...]
) -> Callable[..., Any]:
    """Turn a crash or a wrong kind of answer into a `PluginError` that names the variant."""
    check = HOOKS[hook].check
    pick_arguments = _argument_picker(hook, wanted)

    def blame(error: Exception) -> PluginError:
        cause = f"{type(error).__name__}: {error}"
        return PluginError(f"variant {variant!r} failed in {hook}: {cause}")

    def guarded(*args: object) -> Any:
        try:
            answer = method(*pick_arguments(args))
            return None if answer is None else check(answer)
        except PluginError:
            raise
        except Exception as error:
            raise blame(error) from error

    def guarded_pair(first: object, second: object) -> Any:
        """The same for the commonest signature, without the cost of `*args`."""
        try:
            answer = method(first, second)
            return None if answer is None else check(answer)
        except PluginError:
            raise
        except Exception as error:
            raise blame(error) from error

    chosen = guarded_pair if len(wanted) == 2 and wanted == _arguments_of(hook) else guarded
    # Python tunes a piece of code to the function that it calls, so each gets its own copy.
    chosen.__code__ = chosen.__code__.replace()
    return chosen


def _arguments_of(hook: str) -> tuple[str, ...]:
    code = HOOKS[hook].spec.__code__
    return code.co_varnames[: code.co_argcount]


def _argument_picker(hook: str, wanted: tuple[str, ...]) -> Callable[[Any], Any]:
    """As in pluggy, a method may take any of the hook's arguments, in any order."""
    places = [_arguments_of(hook).index(name) for name in wanted]
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
