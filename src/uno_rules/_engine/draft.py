"""One move's working copy of the facts."""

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
    """It has the layout of a `Table`, so it freezes by changing its class.

    Building a frozen instance field by field would cost more than all the rest of a move.
    """

    __slots__ = ()
    __init__ = object.__init__  # blank, for `draft_of` to fill

    def freeze(self, kind: type[_Frozen]) -> _Frozen:
        self.__class__ = kind  # type: ignore[assignment]
        return self  # type: ignore[return-value]

    def snapshot(self) -> Table:
        copy = _copy_draft(self)
        copy.__class__ = Table
        return copy  # type: ignore[no-any-return]

    def report(self, event: Event) -> None:
        self.events += (event,)


_copy_draft = make_copier(Draft, FIELD_NAMES)
draft_of: Callable[[StateFields], Draft] = make_copier(Draft, FIELD_NAMES)


# A state is usually listed and then moved on from, so its copy serves both.
_last_copied: list[tuple[StateFields | None, Any]] = [(None, None)]


def as_table(state: Table) -> Table:
    """A copy for hooks, which must not get a `State`: its methods would ask them again."""
    copy: Any
    original, copy = _last_copied[0]
    if original is not state:
        copy = draft_of(state)
        copy.__class__ = Table
        _last_copied[0] = state, copy
    return copy  # type: ignore[no-any-return]


def cached_event(kind: Callable[_Args, _Event]) -> Callable[_Args, _Event]:
    """Reuse equal events of a common kind, which saves both time and a history's memory."""
    return lru_cache(maxsize=4096)(kind)  # type: ignore[return-value]
