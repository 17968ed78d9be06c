"""Saving a whole state as JSON.

The keys and their types come from the declarations in `StateFields`. A field that is added there
with a default is saved without any change here, and takes its default when an older save is opened.
"""

from functools import cache
from typing import Any

from .._engine.consistency import find_fault
from .._engine.state_fields import StateFields, Table
from .._game.state import State
from .._plugins.variant import Plugins
from .._ruleset import Rules
from .._text import short_repr
from .._upgrades import release_1_0
from .._values.errors import SaveError
from .._values.json_data import read_value, to_json_data
from .._values.value_types import Field, fields_of
from .envelope import STATE, as_save_error, read_rules, require_keys, seal, unseal, verify_checksum

# The keys that every saved state has. Any other field takes its default if a save lacks it.
_FIRST_KEYS = (
    *("seats", "active", "hands", "scores", "chance", "draw_pile", "discard_pile", "color", "turn"),
    *("direction", "phase", "penalty", "penalty_card", "exposed", "drawn", "round", "ply"),
    *("round_winner", "winners", "starter", "passes", "skips", "questions", "draw_step"),
    "challenge",
)


def dumps(state: State) -> str:
    """Write a state as JSON, without its `events`. It holds every hand: never send it to players.

    Raises:
        SaveError: `state` is no `State`, or the text would pass the limit of 1 MB.

    Examples:
        >>> state = uno.new_game(seed=1)
        >>> uno.loads(uno.dumps(state)) == state
        True
    """
    if not isinstance(state, Table):
        advice = "; use its own .dumps()" if hasattr(state, "dumps") else ""
        raise SaveError(f"dumps takes a State, not a {type(state).__name__}{advice}")
    return seal(STATE, state.rules, **write_state(state))


def loads(text: str | bytes, *, plugins: Plugins = ()) -> State:
    """Open a state that `dumps` wrote, in this release or an earlier one.

    Raises:
        SaveError: The text is damaged, over 1 MB or of a newer version, or needs a plugin that is
            neither installed nor among `plugins`.
    """
    with as_save_error():
        document = unseal(STATE, text)
        rules, data = read_rules(document, plugins), document["state"]
        if document["version"] == 1:
            require_keys(data, _FIRST_KEYS, "state")
            try:
                data = release_1_0.upgrade_state(data, rules)
            except (TypeError, KeyError):
                raise SaveError("its questions are not those of version 1") from None
        state = read_state(rules, {"state": data, "memory": document["memory"]})
        verify_checksum(document)
        return state


def write_state(state: Table) -> dict[str, Any]:
    """A state's fields and its plugins' memories as JSON data, without its rules and events."""
    memories = zip(state.rules._plugins_with_memory, state._memories, strict=True)
    memory = {plugin.name: to_json_data(memory) for plugin, memory in memories}
    fields = {key: to_json_data(getattr(state, it.name)) for key, it in saved_fields().items()}
    return {"state": fields, "memory": memory}


def read_state(rules: Rules, data: Any) -> State:
    """The inverse of `write_state`. Raises an `UnoError` unless the data is a consistent state."""
    require_keys(data, ("state", "memory"), "a state")
    saved, fields = data["state"], saved_fields()
    require_keys(saved, _FIRST_KEYS, "state", optional=fields)
    values = {fields[key].name.lstrip("_"): read_field(key, saved[key]) for key in saved}
    state = State(rules=rules, memories=_read_memories(rules, data["memory"]), **values)
    if fault := find_fault(state):
        raise SaveError(fault)
    return state


def saved_key(name: str) -> str:
    """The key under which saves and pickles hold a field of a state or a view."""
    return "chance" if name == "_rng" else name.lstrip("_")


@cache
def saved_fields() -> dict[str, Field]:
    """The fields that a save holds under `state`, by their keys."""
    return {
        saved_key(field.name): field
        for field in fields_of(StateFields).values()
        if field.name not in ("rules", "_memories", "events")
    }


def read_field(key: str, data: object) -> Any:
    """Check one saved field against its annotation, and return its value."""
    return read_value(saved_fields()[key].type, data, key)


def _read_memories(rules: Rules, saved: Any) -> tuple[object, ...]:
    """Read each plugin's memory. What a plugin has gained since the save takes its default."""
    if not isinstance(saved, dict):
        raise SaveError(f"memory must be a table, not {short_repr(saved)}")
    plugins = rules._plugins_with_memory
    if unknown := saved.keys() - {plugin.name for plugin in plugins}:
        raise SaveError(f"it holds a memory of {short_repr(min(unknown))}, which keeps none")
    return tuple(read_value(it.memory, saved.get(it.name, {}), it.name) for it in plugins)
