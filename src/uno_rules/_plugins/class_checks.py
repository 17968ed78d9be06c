"""Checking a variant's class once, so that its faults surface before the first card is dealt."""

import re
import sys
from collections.abc import Callable
from typing import Any

import attrs
import pluggy

from .._config.fields import fields_of, is_storable, read_value, union_members
from .._util.text import suggest
from .._util.type_hints import argument_type
from .._values.actions import CORE_ACTIONS, WORD, Action, Choice, Leave
from .._values.errors import PluginError
from .._values.json_data import to_json_data
from .._values.visibility import field_audiences
from .._words.languages import add_catalogues_beside
from . import hookspecs
from .hookspecs import HOOKS
from .variant import Edition, Variant

# An unmarked method with one of these names is a slip. The other hooks came after 1.0.0, when a
# plugin may already have had a helper of the same name.
_FIRST_HOOKS = (
    *("add_cards", "followers", "refuse_players", "sides", "extra_leads", "veto"),
    *("continue_draw", "on_play", "offer_choices", "after_action", "extra_points"),
)

_vetted: dict[type[Variant], dict[str, pluggy.HookImpl]] = {}


def implemented_hooks(kind: type[Variant]) -> dict[str, pluggy.HookImpl]:
    """The hooks that a sound class answers. An unsound one is a `PluginError`."""
    try:
        if kind not in _vetted:
            _check_class(kind)
            _vetted[kind] = _check_hooks(kind())
            if source := getattr(sys.modules.get(kind.__module__), "__file__", None):
                add_catalogues_beside(source)
        return _vetted[kind]
    except Exception as error:
        raise PluginError(f"variant {kind.name!r} is faulty: {error}") from error


def vetoed_kinds(veto: Callable[..., Any]) -> list[type[Action]]:
    """The kinds of action that a `veto` method's annotation takes; all, if it has none."""
    wanted = argument_type(veto, "action", Action)
    kinds = [*CORE_ACTIONS.values(), Choice]
    taken = [kind for kind in kinds if wanted is Any or issubclass(kind, union_members(wanted))]
    if not taken:
        raise TypeError(f"the action of veto is annotated as {wanted}, which cannot be vetoed")
    return [kind for kind in taken if kind is not Leave]


def _check_class(kind: type[Variant]) -> None:
    if not re.fullmatch(WORD, kind.name):
        raise TypeError("its name must be a lower-case word of at most 32 characters")
    if "__attrs_attrs__" not in vars(kind):
        raise TypeError("its class needs the decorator @attrs.frozen")
    if issubclass(kind, Edition) and attrs.fields(kind):
        raise TypeError("an edition has no options; give them to a house rule in its preset")
    for stored in filter(None, (kind, kind.memory)):
        for name, field in fields_of(stored).items():
            if field.default is attrs.NOTHING:
                raise TypeError(f"{stored.__name__}.{name} needs a default")
            if not is_storable(field.hint):
                raise TypeError(
                    f"{stored.__name__}.{name} cannot be saved; use bool, int, float, str, Card, "
                    "Literal, None, tuples and frozen attrs classes"
                )
        read_value(stored, to_json_data(stored()), stored.__name__)
        hash(stored())
    if kind.memory:
        field_audiences(kind.memory)


def _check_hooks(variant: Variant) -> dict[str, pluggy.HookImpl]:
    manager = pluggy.PluginManager(hookspecs.PROJECT)
    manager.add_hookspecs(hookspecs)
    manager.register(variant, variant.name)
    found = {}
    for caller in manager.get_hookcallers(variant) or ():
        name, (impl, *others) = caller.name, caller.get_hookimpls()
        if name not in HOOKS:
            if impl.optionalhook:
                continue
            raise TypeError(f"there is no hook {name!r}; {suggest(name, HOOKS)}")
        if others or impl.wrapper or impl.hookwrapper or impl.tryfirst or impl.trylast:
            raise TypeError(f"{name} must be one method, with no wrapper, tryfirst or trylast")
        if impl.kwargnames:
            raise TypeError(f"the argument {impl.kwargnames[0]!r} of {name} must have no default")
        if name == "veto":
            vetoed_kinds(impl.function)
        found[name] = impl
    for name in _FIRST_HOOKS:
        if name not in found and callable(getattr(variant, name, None)):
            raise TypeError(f"its method {name} lacks the decorator @hookimpl")
    return found
