"""`Draft`, the mutable copy of a state that a move works on, and the frozen copies for hooks."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar

from .._util.copying import make_copier
from .._values.base_event import Event
from .state_fields import FIELD_NAMES, StateFields, Table

_Args = ParamSpec("_Args")
_Event = TypeVar("_Event", bound=Event)
_Frozen = TypeVar("_Frozen", bound=Table)


class Draft(StateFields):
    """A mutable state.

    It has the same slots as `Table` and `State`, so assigning `__class__` freezes it. Building a
    frozen attrs instance field by field would double the cost of a move.
    """

    __slots__ = ()
    __init__ = object.__init__  # leaves the fields unset, for a copier to fill

    def freeze(self, kind: type[_Frozen]) -> _Frozen:
        """Turn this very object into an instance of a frozen class."""
        self.__class__ = kind  # type: ignore[assignment]
        return self  # type: ignore[return-value]

    def snapshot(self) -> Table:
        """A frozen copy of the draft as it stands, to give to a hook."""
        copy = _copy_draft(self)
        copy.__class__ = Table
        return copy  # type: ignore[no-any-return]

    def report(self, event: Event) -> None:
        """Add an event to those of this move."""
        self.events += (event,)


# Two equal functions: CPython caches attribute look-ups per function for one class, so a copier
# that met both states and drafts would make moves with plugins up to 12% slower.
draft_of: Callable[[StateFields], Draft] = make_copier(Draft, FIELD_NAMES)
"""Make a mutable copy of a state."""
_copy_draft = make_copier(Draft, FIELD_NAMES)

# The last state given to `as_table`, and its copy. A caller usually lists a state's actions and
# then applies one, so this saves every second copy. One tuple, so that threads see a matching pair.
_last_table: tuple[StateFields | None, Any] = None, None


def as_table(state: Table) -> Table:
    """Copy a state for hooks. They must not get a `State`, whose methods would ask them again."""
    global _last_table
    table: Any
    original, table = _last_table
    if state is not original and state is not table:
        table = draft_of(state)
        table.__class__ = Table
        _last_table = state, table
    return table  # type: ignore[no-any-return]


def cached_event(kind: Callable[_Args, _Event]) -> Callable[_Args, _Event]:
    """Wrap an event class so that equal events are one object, which saves time and memory."""
    return lru_cache(maxsize=4096)(kind)  # type: ignore[return-value]
