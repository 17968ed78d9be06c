"""A whole state as JSON."""

from typing import Any

from .._config.fields import read_value
from .._engine.consistency import find_fault
from .._engine.facts import Table
from .._game.state import State
from .._plugins.variant import Plugins
from .._rules.rules import Rules
from .._values.errors import SaveError
from .._values.plain import plain
from .._words.text import show
from .codec import from_version_1, read_facts, write_facts
from .envelope import STATE, opening, read_rules, seal, unseal, verify_checksum


def dumps(state: State) -> str:
    """The state as JSON, without its `events`. It shows every hand, so it is the host's alone."""
    if not isinstance(state, Table):
        cure = "; use its own .dumps()" if hasattr(state, "dumps") else ""
        raise SaveError(f"dumps takes a State, not a {type(state).__name__}{cure}")
    memories = zip(state.rules._with_memory, state._memories, strict=True)
    memory = {variant.name: plain(memory) for variant, memory in memories}
    return seal(STATE, state.rules, state=write_facts(state), memory=memory)


def loads(text: str | bytes, *, plugins: Plugins = ()) -> State:
    """Open what `dumps` wrote, of at most 1 MB, or raise a `SaveError` that says why not.

    `plugins` gives the plugin classes that the save needs and that are not installed.
    """
    with opening():
        document = unseal(STATE, text)
        rules, facts = read_rules(document, plugins), document["state"]
        if document["version"] == 1:
            facts = from_version_1(facts, rules)
        memories = _read_memories(rules, document["memory"])
        state = State(rules=rules, memories=memories, **read_facts(facts))
        if fault := find_fault(state):
            raise SaveError(fault)
        verify_checksum(document)
        return state


def _read_memories(rules: Rules, saved: Any) -> tuple[object, ...]:
    """A memory, or a field of one, that a plugin has gained since takes its default."""
    if not isinstance(saved, dict):
        raise SaveError(f"memory must be a table, not {show(saved)}")
    if unknown := saved.keys() - {variant.name for variant in rules._with_memory}:
        raise SaveError(f"it holds a memory of {show(min(unknown))}, which keeps none")
    return tuple(
        read_value(it.memory, saved.get(it.name, {}), it.name) for it in rules._with_memory
    )
