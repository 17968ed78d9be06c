"""Checking a plugin's class once, so that its faults show before the first card is dealt."""

import inspect
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import attrs
import pluggy

from .._text import closest_match, join_words
from .._values.actions import CORE_ACTIONS, WORD, Action, Choice, Leave
from .._values.base_event import field_audiences
from .._values.cards import Card
from .._values.errors import PluginError
from .._values.json_data import read_value, to_json_data
from .._values.value_types import argument_type, cached_by_class, fields_of, parameters_of
from .._words.phrases import suggest
from .hookspecs import HOOKS, PLAY_HOOKS, PROJECT
from .variant import Edition, Variant


class HookMethod(NamedTuple):
    """A plugin's method for one hook, and which of the hook's arguments it takes."""

    function: Callable[..., Any]
    positional: tuple[str, ...]
    keyword_only: tuple[str, ...]
    advice: str
    """What looks wrong with its signature, to say if it crashes. Usually empty."""
    for_cards: Callable[[Variant, Card], object] | None
    only_if: Callable[[Variant], object] | None


@cached_by_class
def implemented_hooks(kind: type[Variant]) -> dict[str, HookMethod]:
    """Check a plugin's class, and return its methods by hook. A fault is a `PluginError`."""
    try:
        _check_class(kind)
        return _find_hook_methods(kind())
    except Exception as error:
        raise PluginError(f"variant {kind.name!r} is faulty: {error}") from error


def annotated_actions(method: Callable[..., Any]) -> tuple[Any, ...]:
    """The classes in the annotation of a method's `action`; `Action` if it has none."""
    classes = tuple(it.cls for it in argument_type(method, "action").alternatives)
    return (Action,) if Any in classes else classes


def vetoed_kinds(veto: Callable[..., Any]) -> list[type[Action]]:
    """The kinds of action that a `veto` method is asked about, going by its annotation."""
    annotated = annotated_actions(veto)
    judged = [kind for kind in (*CORE_ACTIONS.values(), Choice) if kind is not Leave]
    if not (kinds := [kind for kind in judged if issubclass(kind, annotated)]):
        names = join_words(getattr(it, "__name__", str(it)) for it in annotated)
        raise TypeError(f"the action of veto is annotated as {names}, which cannot be vetoed")
    return kinds


def _check_class(kind: type[Variant]) -> None:
    """Check the plugin's name, and that its options and its memory can be saved."""
    if not re.fullmatch(WORD, kind.name):
        raise TypeError("its name must be a lower-case word of at most 32 characters")
    if "__attrs_attrs__" not in vars(kind):
        raise TypeError("its class needs the decorator @attrs.frozen")
    if issubclass(kind, Edition) and attrs.fields(kind):
        raise TypeError("an edition has no options; give them to a house rule in its preset")
    _check_storable(kind)
    kinds: list[str] = [field.type.kind for field in fields_of(kind).values()]
    if kind.is_section and kinds not in (["map"], ["table"]):
        raise TypeError("a section has one option, which is a Mapping or an attrs class")
    if kind.memory:
        if not isinstance(kind.memory, type) or not attrs.has(kind.memory):
            raise TypeError(f"its memory must be a class with @attrs.frozen, not {kind.memory!r}")
        _check_storable(kind.memory)
        field_audiences(kind.memory)  # raises for a `SeenBy` that names no field


def _check_storable(kind: type) -> None:
    """Check that each field has a default and a type that saves can hold."""
    for name, field in fields_of(kind).items():
        if field.default is attrs.NOTHING:
            raise TypeError(f"{kind.__name__}.{name} needs a default")
        if not field.type.is_storable():
            raise TypeError(
                f"{kind.__name__}.{name} cannot be saved; use bool, int, float, str, Card, "
                "Literal, None, tuples, Mapping and frozen attrs classes"
            )
    read_value(kind, to_json_data(kind()), kind.__name__)
    try:
        hash(kind())
    except TypeError as error:
        advice = "give it @attrs.frozen, and tuples in place of lists"
        raise TypeError(f"{kind.__name__} cannot be hashed ({error}); {advice}") from error


def _find_hook_methods(plugin: Variant) -> dict[str, HookMethod]:
    """Let pluggy find the methods that are marked with `@hookimpl`, and check each."""
    manager = pluggy.PluginManager(PROJECT)
    manager.register(plugin, plugin.name)
    found = {}
    for caller in manager.get_hookcallers(plugin) or ():
        hook, (impl, *others) = caller.name, caller.get_hookimpls()
        if hook not in HOOKS:
            if impl.optionalhook:
                continue
            raise TypeError(f"there is no hook {hook!r}; {suggest(hook, HOOKS)}")
        if others or impl.wrapper or impl.hookwrapper or impl.tryfirst or impl.trylast:
            raise TypeError(f"{hook} must be one method, with no wrapper, tryfirst or trylast")
        found[hook] = _checked_method(hook, impl)
    for hook in (hook for hook in HOOKS if hook not in found):
        method = getattr(plugin, hook, None)  # a helper of that name has arguments of its own
        if inspect.ismethod(method) and parameters_of(method).keys() <= {*HOOKS[hook].arguments}:
            raise TypeError(f"its method {hook} lacks the decorator @hookimpl")
    return found


def _checked_method(hook: str, impl: pluggy.HookImpl) -> HookMethod:
    """Check a method's arguments and decorators against its hook."""
    valid = HOOKS[hook].arguments
    keyword_only = tuple(
        name
        for name, parameter in parameters_of(impl.function).items()
        if parameter.kind is parameter.KEYWORD_ONLY
        and (name in valid or parameter.default is parameter.empty)
    )
    for name in (*impl.argnames, *keyword_only):
        if name not in valid:
            raise TypeError(_unknown_argument(hook, name))
    if impl.kwargnames:
        raise TypeError(f"the argument {impl.kwargnames[0]!r} of {hook} must have no default")
    if inspect.iscoroutinefunction(impl.function):
        raise TypeError(f"{hook} cannot be async; hooks answer at once, and do no I/O")
    for_cards, only_if = (getattr(impl.function, it, None) for it in ("_for_cards", "_only_if"))
    if for_cards and hook not in PLAY_HOOKS:
        raise TypeError(f"for_cards is for {join_words(PLAY_HOOKS)}, not {hook}")
    if hook == "veto":
        vetoed_kinds(impl.function)
    advice = _advice_on(hook, impl.function)
    return HookMethod(impl.function, impl.argnames, keyword_only, advice, for_cards, only_if)


def _advice_on(hook: str, method: Callable[..., Any]) -> str:
    """Name a slip in a signature that is valid, but makes the method get the wrong arguments."""
    function = getattr(method, "__func__", method)
    parameters = list(parameters_of(function).values())
    if function is not method and parameters and parameters[0].name in HOOKS[hook].arguments:
        return "; its first argument must be self"
    if any(it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD) for it in parameters):
        return "; a hook gets only the arguments that it names, and nothing in *args or **kwargs"
    return ""


def _unknown_argument(hook: str, name: str) -> str:
    valid = HOOKS[hook].arguments
    near = closest_match(name, valid, 0.7)
    guess = f" (did you mean {near!r}?)" if near else ""
    return f"{hook} has no argument {name!r}{guess}; after self it may take {join_words(valid)}"
