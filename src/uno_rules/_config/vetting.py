"""Checking a variant's class once, so that its faults surface before the first card is dealt."""

import re
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, get_type_hints

import attrs
import pluggy

from .._values.actions import CORE_ACTIONS, WORD, Action, Choice
from .._values.errors import PluginError
from .._values.plain import plain
from .._values.text import suggest
from . import hookspecs
from .fields import fields_of, is_storable, read_value
from .variant import Variant

SPECS: dict[str, Callable[..., Any]] = {
    name: spec
    for name, spec in vars(hookspecs).items()
    if hasattr(spec, f"{hookspecs.PROJECT}_spec")
}


_vetted: dict[type[Variant], dict[str, pluggy.HookImpl]] = {}


def implemented_hooks(kind: type[Variant]) -> dict[str, pluggy.HookImpl]:
    """The hooks that a sound class answers. An unsound one is a `PluginError`."""
    try:
        if kind not in _vetted:
            _check_class(kind)
            _vetted[kind] = _check_hooks(kind())
        return _vetted[kind]
    except Exception as error:
        raise PluginError(f"variant {kind.name!r} is faulty: {error}") from error


def vetoed_kinds(veto: Callable[..., Any]) -> list[type[Action]]:
    """The kinds of action that a `veto` method's annotation takes; all, if it has none."""
    hint = veto.__annotations__.get("action", Action)
    # The other annotations need not resolve.
    alone: Any = SimpleNamespace(__annotations__={"action": hint})
    wanted = get_type_hints(alone, veto.__globals__)["action"]
    kinds = [*CORE_ACTIONS.values(), Choice]
    taken = [kind for kind in kinds if wanted is Any or issubclass(kind, wanted)]
    if not taken:
        raise TypeError(f"the action of veto is annotated as {wanted}, which is no kind of action")
    return taken


def _check_class(kind: type[Variant]) -> None:
    if not re.fullmatch(WORD, kind.name):
        raise TypeError("its name must be a lower-case word of at most 32 characters")
    if "__attrs_attrs__" not in vars(kind):
        raise TypeError("its class needs the decorator @attrs.frozen")
    for stored in filter(None, (kind, kind.memory)):
        for name, field in fields_of(stored).items():
            if field.default is attrs.NOTHING:
                raise TypeError(f"{stored.__name__}.{name} needs a default")
            if not is_storable(field.hint):
                raise TypeError(
                    f"{stored.__name__}.{name} cannot be saved; use bool, int, float, str, Card, "
                    "Literal, None, tuples and frozen attrs classes"
                )
        read_value(stored, plain(stored()), stored.__name__)
        hash(stored())


def _check_hooks(variant: Variant) -> dict[str, pluggy.HookImpl]:
    manager = pluggy.PluginManager(hookspecs.PROJECT)
    manager.add_hookspecs(hookspecs)
    manager.register(variant, variant.name)
    found = {}
    for caller in manager.get_hookcallers(variant) or ():
        name, (impl, *others) = caller.name, caller.get_hookimpls()
        if name not in SPECS:
            raise TypeError(f"there is no hook {name!r}; {suggest(name, SPECS)}")
        if others or impl.wrapper or impl.hookwrapper or impl.tryfirst or impl.trylast:
            raise TypeError(f"{name} must be one method, with no wrapper, tryfirst or trylast")
        if impl.kwargnames:
            raise TypeError(f"the argument {impl.kwargnames[0]!r} of {name} must have no default")
        if name == "veto":
            vetoed_kinds(impl.function)
        found[name] = impl
    for name in SPECS.keys() - found.keys():
        if callable(getattr(variant, name, None)):
            raise TypeError(f"its method {name} lacks the decorator @hookimpl")
    return found
