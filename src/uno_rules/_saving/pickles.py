"""Pickles that name only public things, so that private ones stay free to move."""

import copyreg
from operator import attrgetter
from typing import Any

import attrs

from .._config.options import Points
from .._engine.facts import NOTED_FACTS, Facts, Table
from .._game.state import State
from .._game.view import View
from .._rules.rules import Rules
from .._values.calls import Call
from .._values.growing import fill_defaults
from .._values.plain import plain
from . import release_1_0
from .codec import read_fact, write_fact
from .records import Record

# These have private classes, so they travel as the codec's plain data.
_CODED = ("chance", "questions", "challenge")
_ALIASES = {field.name: field.name.lstrip("_") for field in attrs.fields(Facts)}


def _packed(facts: dict[str, Any]) -> dict[str, Any]:
    return {key: write_fact(key, it) if key in _CODED else it for key, it in facts.items()}


def _unpacked(facts: dict[str, Any]) -> dict[str, Any]:
    return {key: read_fact(key, it) if key in _CODED else it for key, it in facts.items()}


def _get_table(table: Table) -> dict[str, Any]:
    facts = _packed({alias: getattr(table, name) for name, alias in _ALIASES.items()})
    names = [variant.name for variant in table.rules._with_memory]
    return facts | {"version": 2, "memories": dict(zip(names, table._memories, strict=True))}


def _set_table(table: Table, stored: dict[str, Any]) -> None:
    facts = _unpacked(stored if "version" in stored else release_1_0.table_facts(stored))
    memories = facts["memories"]
    for memory in memories.values():
        fill_defaults(memory)
    keepers: Any = facts["rules"]._with_memory
    facts["memories"] = tuple(memories.get(it.name) or it.memory() for it in keepers)
    _set_fields(table, facts)


def _get_view(view: View) -> dict[str, Any]:
    fields = {name.lstrip("_"): getattr(view, name) for name in attrs.fields_dict(View)}
    noted = {_ALIASES[name]: it for name, it in zip(NOTED_FACTS, fields.pop("noted"), strict=True)}
    return _packed(fields | noted) | {"version": 2}


def _set_view(view: View, stored: dict[str, Any]) -> None:
    facts = _unpacked(stored if "version" in stored else release_1_0.view_facts(stored))
    defaults = attrs.fields_dict(Facts)
    noted = tuple(facts.get(_ALIASES[name], defaults[name].default) for name in NOTED_FACTS)
    _set_fields(view, facts | {"noted": noted})


def _set_fields(value: Any, by_alias: dict[str, Any]) -> None:
    for field in attrs.fields(type(value)):
        object.__setattr__(value, field.name, by_alias.get(field.alias, field.default))


def _reduce_points(points: Points) -> tuple[Any, ...]:
    return attrgetter("options.points"), (Call(Rules.from_dict, {"points": plain(points)}),)


def _itself(value: object, memo: object = None) -> object:
    return value


def install() -> None:
    methods: dict[type, dict[str, Any]] = {
        Table: {"__getstate__": _get_table, "__setstate__": _set_table},
        View: {"__getstate__": _get_view, "__setstate__": _set_view},
    }
    for immutable in (State, Record, Rules):  # so that a copy need not go through a pickle
        methods.setdefault(immutable, {}).update(__copy__=_itself, __deepcopy__=_itself)
    for kind, by_name in methods.items():
        for name, method in by_name.items():
            setattr(kind, name, method)
    copyreg.pickle(Points, _reduce_points)
    release_1_0.install_module_names()
