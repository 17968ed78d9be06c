"""Binding the plugins' hook methods, once per `Rules`.

pluggy marks and finds the methods, but the engine calls them directly. So a hook that no plugin
answers costs one test of an empty dict.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache, partial
from types import CodeType, MethodType
from typing import Any, TypeVar

from .._text import join_words
from .._values.actions import Action
from .._values.cards import Card, Face, Followers
from .._values.effects import DrawCount, DrawStep, Effects, RoundResult
from .._values.errors import ConfigError, PluginError, Refusal
from .._words.languages import folders_beside
from .answer_checks import WrongAnswer
from .class_checks import HookMethod, implemented_hooks, vetoed_kinds
from .hookspecs import HOOKS, PLAY_HOOKS
from .variant import Variant

_Answer = TypeVar("_Answer")
Providers = dict[str, Callable[..., _Answer | None]]
"""The methods that answer one hook, by their plugins' names and in the order of asking."""
Listener = Callable[[str, str, Mapping[str, Any], Any], None]
"""Is told of each call of a hook: the plugin, the hook, the arguments by name, and the answer."""
_CardFilter = Callable[[Card], bool]
_METHODS_OF_STATE = ("apply", "default_action", "legal_actions", "view")


class Hooks:
    """The providers of each hook. A plain class, so that `attrs.asdict` does not walk into it."""

    __slots__ = (*HOOKS, "vetoes", "card_filters")

    replace_deck: Providers[tuple[Face, ...]]
    add_cards: Providers[tuple[Face, ...]]
    change_face: Providers[Face]
    card_matches: Providers[bool]
    followers: Providers[Followers]
    refuse_players: Providers[str]
    sides: Providers[tuple[tuple[int, ...], ...]]
    on_deal: Providers[Effects]
    extra_leads: Providers[Iterable[Card]]
    extra_plays: Providers[tuple[tuple[Card, ...], ...]]
    may_draw: Providers[bool]
    may_pass: Providers[bool]
    offer_actions: Providers[dict[Action, Effects]]
    veto: Providers[Refusal]
    draw_count: Providers[DrawCount]
    continue_draw: Providers[DrawStep]
    continue_penalty: Providers[bool]
    on_empty_hand: Providers[Effects]
    on_any_play: Providers[Effects]
    on_play: Providers[Effects]
    offer_choices: Providers[dict[Action, Effects]]
    after_answers: Providers[Effects]
    after_action: Providers[Effects]
    extra_points: Providers[int]
    score_round: Providers[RoundResult]
    adjust_score: Providers[RoundResult]
    on_round_end: Providers[Effects]
    visible_cards: Providers[dict[int, tuple[Card, ...]]]

    def __init__(self, plugins: Sequence[Variant], listener: Listener | None = None) -> None:
        for hook in HOOKS:
            setattr(self, hook, {})
        self.vetoes: dict[type[Action], list[Callable[..., Refusal | None]]] = {}
        """The providers of `veto`, by the kinds of action that they judge."""
        self.card_filters: list[_CardFilter] = []
        """For each `on_play` and `on_any_play`, the test of the cards that it is asked about."""
        for plugin in plugins:
            shares_memory = plugin.memory and sum(it.memory is plugin.memory for it in plugins) > 1
            for hook, method in hooks_in_use(plugin).items():
                wants = cache(partial(_passes, plugin, hook, "for_cards", method.for_cards))
                provider = _provider(plugin, hook, method, wants, bool(shares_memory), listener)
                if hook in PLAY_HOOKS:
                    self.card_filters.append(wants)
                elif hook == "veto":
                    for kind in vetoed_kinds(method.function):
                        self.vetoes.setdefault(kind, []).append(provider)
                getattr(self, hook)[plugin.name] = provider
        for name, declared in HOOKS.items():
            if declared.one_provider and len(providers := getattr(self, name)) > 1:
                raise ConfigError(
                    f"the variants {join_words(map(repr, providers))} each answer the hook {name}, "
                    "which takes one answer; switch on only one of them"
                )


def hooks_in_use(plugin: Variant) -> dict[str, HookMethod]:
    """A plugin's methods by hook, but for those that `only_if` rules out under its options."""
    methods = implemented_hooks(type(plugin)).items()
    return {hook: it for hook, it in methods if _passes(plugin, hook, "only_if", it.only_if)}


def _passes(
    plugin: Variant, hook: str, mark: str, test: Callable[..., object] | None, *card: Card
) -> bool:
    """Ask the test that a method declared with `only_if` or `for_cards`. Without one, all pass."""
    try:
        return test is None or bool(test(plugin, *card))
    except Exception as error:
        advice = f"; {mark} takes a function of the plugin{' and a card' if card else ''}"
        raise _failure(plugin, f"the {mark} of {hook}", error, advice) from error


# Code is made from this for each list of arguments, because passing them on as `*args` is slow.
_PROVIDER = """
def provider({arguments}):
    {skip_unwanted}
    try:
        answer = function({passed})
        if answer is not None:
            answer = check(answer)
    except Exception as error:
        raise failure(error) from error
    if listener:
        listener(name, hook, dict({by_name}), answer)
    return answer
"""


def _provider(
    plugin: Variant,
    hook: str,
    method: HookMethod,
    wants: _CardFilter,
    shares_memory: bool,
    listener: Listener | None,
) -> Callable[..., Any]:
    """Make the function that the engine calls with all of a hook's arguments.

    It passes on those that the method takes, and checks the answer. A crash or a wrong answer
    becomes a `PluginError` that names the plugin.
    """
    function = method.function
    # pluggy found the method on an instance with the default options.
    if isinstance(function, MethodType) and isinstance(function.__self__, Variant):
        function = MethodType(function.__func__, plugin)
    scope: dict[str, Any] = {
        "function": function,
        "check": HOOKS[hook].check,
        "failure": lambda error: _failure(plugin, hook, error, method.advice),
        "wants": wants,
        "listener": listener,
        "name": plugin.name,
        "hook": hook,
    }
    exec(_provider_code(hook, method.positional, method.keyword_only, shares_memory), scope)
    return scope["provider"]  # type: ignore[no-any-return]


@cache
def _provider_code(
    hook: str, positional: tuple[str, ...], keyword_only: tuple[str, ...], shares_memory: bool
) -> CodeType:
    def value(argument: str) -> str:
        is_table = argument in ("table", "before")  # its `recall` must know whose memory to find
        return f"{argument}._for_plugin(name)" if is_table and shares_memory else argument

    arguments = HOOKS[hook].arguments
    source = _PROVIDER.format(
        arguments=", ".join(arguments),
        skip_unwanted="if not any(map(wants, play.cards)): return" if hook in PLAY_HOOKS else "",
        passed=", ".join([*map(value, positional), *(f"{it}={value(it)}" for it in keyword_only)]),
        by_name=", ".join(f"{it}={it}" for it in arguments),
    )
    return compile(source, f"<call of the hook {hook}>", "exec")


def _failure(plugin: Variant, hook: str, error: Exception, advice: str) -> ConfigError:
    """The error for a hook that crashed or gave a wrong answer, or else the one that it meant."""
    if isinstance(error, ConfigError) and (error.keys or isinstance(error, PluginError)):
        meant = copy(error)
        meant._words = folders_beside(type(plugin)), ()
        return meant
    if isinstance(error, WrongAnswer):
        cause = str(error)
    elif isinstance(error, RecursionError):
        cause = "it calls itself without end; playable_cards asks extra_leads and a Play's veto"
    elif isinstance(error, AttributeError) and error.name in _METHODS_OF_STATE:
        cause = f"{error}; a hook cannot list or make moves, but it may call playable_cards"
    else:
        cause = f"{type(error).__name__}: {error}{advice}"
    return PluginError(f"variant {plugin.name!r} failed in {hook}: {cause}")
