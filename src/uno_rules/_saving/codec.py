"""The facts of a match as plain data, key by key, so that the format changes only on purpose.

A change to these tables needs a new format version, a migration and a new fixture.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import attrs

from .._config.fields import read_value
from .._engine.facts import Backs, Facts, OpenChallenge, Question
from .._rules.rules import Rules
from .._values.cards import Card
from .._values.chance import Chance
from .._values.plain import plain
from .._values.rulings import DrawStep
from .envelope import require_keys

_Pile = tuple[Card, ...]
_Numbers = tuple[int, ...]


class _Group(NamedTuple):
    """A value that is saved as a table of these keys."""

    build: Callable[..., object]
    keys: dict[str, Any]
    optional: bool = False
    several: bool = False


_KEYS: dict[str, Any] = {
    "seats": _Numbers,
    "active": _Numbers,
    "hands": tuple[_Pile, ...],
    "scores": _Numbers,
    "chance": _Group(Chance, {"key": str, "uses": int}),
    "draw_pile": _Pile,
    "discard_pile": _Pile,
    "backs": _Group(
        Backs, {"hands": tuple[_Pile, ...], "draw_pile": _Pile, "discard_pile": _Pile}, True
    ),
    "color": str | None,
    "turn": int,
    "direction": int,
    "phase": str,
    "penalty": int,
    "penalty_card": Card | None,
    "penalty_step": int,
    "exposed": int | None,
    "called_early": bool,
    "drawn": _Pile,
    "round": int,
    "ply": int,
    "places": _Numbers,
    "round_winner": int | None,
    "winners": _Numbers,
    "starter": int,
    "side_up": int,
    "passes": int,
    "skips": int,
    "next_turn": int | None,
    "drawn_at": _Numbers,
    "questions": _Group(
        Question,
        {"variant": str, "phase": str, "seats": _Numbers, "player": int}
        | {"inherited": bool, "to_all": bool, "all_but_one": bool},
        several=True,
    ),
    "ended_early": bool,
    "draw_step": DrawStep | None,
    "challenge": _Group(
        OpenChallenge, {"seat": int, "hand": _Pile, "color": str | None, "top": Card}, True
    ),
}
KEYS = tuple(_KEYS)
_ATTRIBUTES = {field.alias: field.name for field in attrs.fields(Facts)}


def write_facts(facts: Facts) -> dict[str, Any]:
    return {key: write_fact(key, getattr(facts, _ATTRIBUTES[key])) for key in _KEYS}


def write_fact(key: str, value: Any) -> Any:
    group = _KEYS[key]
    if not isinstance(group, _Group) or value is None:
        return plain(value)
    tables = [
        {name: plain(getattr(item, name)) for name in group.keys}
        for item in (value if group.several else [value])
    ]
    return tables if group.several else tables[0]


def read_facts(data: Any) -> dict[str, Any]:
    """The arguments for a `State`, but for its rules, memories and events."""
    require_keys(data, KEYS, "state")
    return {key: read_fact(key, data[key]) for key in _KEYS}


def read_fact(key: str, data: Any) -> Any:
    group = _KEYS[key]
    if not isinstance(group, _Group):
        return read_value(group, data, key)
    if group.several and isinstance(data, list):
        return tuple(_read_group(group, item, key) for item in data)
    if group.several:
        return read_value(tuple[str, ...], data, key)  # for its error
    return None if group.optional and data is None else _read_group(group, data, key)


def _read_group(group: _Group, data: Any, where: str) -> object:
    require_keys(data, tuple(group.keys), where)
    values = {
        key: read_value(hint, data[key], f"{where}.{key}") for key, hint in group.keys.items()
    }
    return group.build(**values)


_NEW_IN_VERSION_2: dict[str, object] = {
    "backs": None,
    "penalty_step": 0,
    "called_early": False,
    "places": [],
    "side_up": 0,
    "next_turn": None,
    "drawn_at": [],
    "ended_early": False,
}


def from_version_1(data: Any, rules: Rules) -> dict[str, Any]:
    """Version 1 lacks some keys, and each of its questions is to one `seat`."""
    require_keys(data, tuple(key for key in KEYS if key not in _NEW_IN_VERSION_2), "state")
    facts = data | _NEW_IN_VERSION_2
    if isinstance(data["questions"], list):
        facts["questions"] = list(map(question_of_version_1, data["questions"]))
    card = read_fact("penalty_card", data["penalty_card"])
    return {**facts, "penalty_step": step_of_version_1(rules, card, data["penalty"])}


def step_of_version_1(rules: Rules, penalty_card: Card | None, penalty: int) -> int:
    """What a variant added is not known, and is taken to be the whole penalty."""
    face = rules.faces.get(penalty_card) if penalty_card else None
    return face.penalty if face and face.penalty else penalty


def question_of_version_1(data: Any) -> dict[str, Any]:
    require_keys(data, ("variant", "phase", "seat", "player"), "a question")
    kept = {key: data[key] for key in ("variant", "phase", "player")}
    new = {"seats": [data["seat"]], "inherited": False, "to_all": False, "all_but_one": False}
    return kept | new
