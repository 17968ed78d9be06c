"""Pickles that name only public things, so that the private modules are free to change."""

import copyreg
from collections.abc import Callable
from operator import attrgetter
from types import FunctionType
from typing import Any

import attrs

from .._config.options import Options, Points
from .._config.reading import ParsedConfig
from .._engine.state_fields import Table
from .._game.state import State
from .._game.view import View
from .._plugins.variant import Variant
from .._ruleset import Rules, shared_rules
from .._upgrades import (
    fill_defaults,
    install_old_modules,
    release_1_0,
    release_1_2,
    unpickle_with_defaults,
)
from .._values.errors import IllegalAction, NotationError, UnoError
from .._values.json_data import to_json_data
from .._words.phrases import Phrase
from .records import Record
from .states import read_field, saved_key

# The values of these fields have private classes, so a pickle holds them as JSON data.
_PICKLED_AS_DATA = ("chance", "questions", "challenge", "leavers")


def publish(namespace: dict[str, Any]) -> None:
    """Make pickles and tracebacks name a public module, for everything in its `__all__`."""
    for name in namespace["__all__"]:
        value = namespace[name]
        if isinstance(value, type):
            unpickle_with_defaults(value)
        if isinstance(value, FunctionType | type) and "._" in value.__module__:
            for member in (value, *vars(value).values()):
                if member is value or (
                    isinstance(member, FunctionType) and member.__qualname__.startswith(f"{name}.")
                ):
                    member.__module__ = namespace["__name__"]


class CallOnUnpickle:
    """Unpickling this returns `function(*args)`."""

    def __init__(self, function: Callable[..., object], *args: object) -> None:
        self._call = function, args

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


def install_pickling() -> None:
    """Give the public classes their pickling methods, and make old pickles importable."""
    methods: list[tuple[type, str, object]] = [
        (Table, "__getstate__", _table_getstate),
        (Table, "__setstate__", _table_setstate),
        (View, "__getstate__", _get_fields),
        (View, "__setstate__", _view_setstate),
        (Options, "__setstate__", _options_setstate),
        (IllegalAction, "__setstate__", _error_setstate),
        (NotationError, "__setstate__", _error_setstate),
    ]
    for immutable in (State, Record, Rules):  # so that a copy need not go through a pickle
        methods += [(immutable, name, _return_self) for name in ("__copy__", "__deepcopy__")]
    for kind, name, method in methods:
        setattr(kind, name, method)
    copyreg.pickle(Points, _reduce_points)
    install_old_modules()


def rules_of_1_0(options: Options, variants: tuple[Variant, ...]) -> Rules:
    """The function that a pickled `Rules` of 1.0.0 calls."""
    return shared_rules(ParsedConfig(options, variants))


def _table_getstate(table: Table) -> dict[str, Any]:
    """The fields of a state or a table, with each memory under its plugin's name."""
    plugin_names = [plugin.name for plugin in table.rules._plugins_with_memory]
    return _get_fields(table) | {"memories": dict(zip(plugin_names, table._memories, strict=True))}


def _table_setstate(table: Table, stored: dict[str, Any]) -> None:
    """Fill a blank state or table. A plugin that has gained a memory since gets a new one."""
    fields = stored if "version" in stored else release_1_0.upgrade_pickled_table(stored)
    for memory in fields["memories"].values():
        fill_defaults(memory)
    plugins = fields["rules"]._plugins_with_memory
    memories = tuple(fields["memories"].get(plugin.name) or plugin.memory() for plugin in plugins)
    _set_fields(table, fields | {"memories": memories})


def _view_setstate(view: View, stored: dict[str, Any]) -> None:
    _set_fields(view, stored if "version" in stored else release_1_0.upgrade_pickled_view(stored))


def _options_setstate(options: Options, stored: dict[str, Any]) -> None:
    _set_fields(options, release_1_2.OPTIONS | stored)


def _error_setstate(error: UnoError, stored: dict[str, Any]) -> None:
    vars(error).update(stored, _reason=release_1_2.upgrade_reason(stored.get("_reason"), Phrase))


def _get_fields(frozen: Any) -> dict[str, Any]:
    fields = {saved_key(it.name): getattr(frozen, it.name) for it in attrs.fields(type(frozen))}
    as_data = {key: to_json_data(fields[key]) for key in _PICKLED_AS_DATA if key in fields}
    return fields | as_data | {"version": 2}  # the pickles of 1.0.0 have no version


def _set_fields(frozen: Any, fields: dict[str, Any]) -> None:
    """Set the fields of a blank frozen instance, and give the missing ones their defaults."""
    for field in attrs.fields(type(frozen)):
        if (key := saved_key(field.name)) in fields:
            value = read_field(key, fields[key]) if key in _PICKLED_AS_DATA else fields[key]
            object.__setattr__(frozen, field.name, value)
    fill_defaults(frozen)


def _reduce_points(points: Points) -> tuple[Any, ...]:
    """`Points` is private, so its pickle builds rules with these points and takes them out."""
    rules = CallOnUnpickle(Rules.from_dict, {"points": to_json_data(points)})
    return attrgetter("options.points"), (rules,)


def _return_self(value: object, memo: object = None) -> object:
    return value
