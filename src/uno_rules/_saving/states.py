"""A whole state as JSON."""

from .._config.discovery import Plugins
from .._config.fields import fields_of, read_value
from .._engine.consistency import find_fault
from .._engine.table import Facts
from .._state import State
from .._values.errors import SaveError
from .._values.plain import plain
from .envelope import STATE, opening, read_rules, require_keys, seal, unseal, verify_checksum

# The keys of version 1. A change here needs a new version, and a migration in `loads`.
_KEYS = (
    *("seats", "active", "hands", "scores", "chance", "draw_pile", "discard_pile", "color"),
    *("turn", "direction", "phase", "penalty", "penalty_card", "exposed", "drawn", "round"),
    *("ply", "round_winner", "winners", "starter", "passes", "skips", "draw_step", "challenge"),
    "questions",
)


def dumps(state: State) -> str:
    """The state as JSON, without its `events`. It shows every hand, so it is the host's alone."""
    fields = fields_of(Facts)
    return seal(
        STATE,
        state.rules,
        state={key: plain(getattr(state, fields[key].name)) for key in _KEYS},
        memory={v.name: plain(state.recall(v.memory)) for v in state.rules.variants if v.memory},
    )


def loads(text: str | bytes, *, plugins: Plugins = ()) -> State:
    """Open what `dumps` wrote, of at most 1 MB, or raise a `SaveError` that says why not.

    `plugins` gives the variant classes that the save needs and that are not installed.
    """
    with opening():
        document = unseal(STATE, text)
        rules = read_rules(document, plugins)
        memories = {variant.name: variant.memory for variant in rules.variants if variant.memory}
        facts, memory = document["state"], document["memory"]
        require_keys(facts, _KEYS, "state")
        require_keys(memory, tuple(memories), "memory")
        state = State(
            rules=rules,
            memories=tuple(read_value(kind, memory[name], name) for name, kind in memories.items()),
            **{key: read_value(fields_of(Facts)[key].hint, facts[key], key) for key in _KEYS},
        )
        if fault := find_fault(state):
            raise SaveError(fault)
        verify_checksum(document)
        return state
