"""One move's working copy of the facts."""

from collections.abc import Callable
from functools import lru_cache
from typing import ParamSpec, TypeVar

from .._values.base_event import Event
from .._values.copying import make_copier
from .facts import FACT_NAMES, Facts, Table

_Args = ParamSpec("_Args")
_Event = TypeVar("_Event", bound=Event)
_Frozen = TypeVar("_Frozen", bound=Table)


class Draft(Facts):
    """It has the layout of a `Table`, so it freezes by changing its class.

    Building a frozen instance field by field would cost more than all the rest of a move.
    """

    __slots__ = ()

    def freeze(self, kind: type[_Frozen]) -> _Frozen:
        self.__class__ = kind  # type: ignore[assignment]
        return self  # type: ignore[return-value]

    def snapshot(self) -> Table:
        copy = _copy_draft(self)
        copy.__class__ = Table
        return copy  # type: ignore[no-any-return]

    def report(self, event: Event) -> None:
        self.events += (event,)


_copy_draft = make_copier(Draft, FACT_NAMES)
draft_of: Callable[[Facts], Draft] = make_copier(Draft, FACT_NAMES)


def as_table(facts: Facts) -> Table:
    """A copy for hooks, which must not get a `State`: its methods would ask them again."""
    copy = draft_of(facts)
    copy.__class__ = Table  # type: ignore[assignment]
    return copy  # type: ignore[return-value]


def shared(kind: Callable[_Args, _Event]) -> Callable[_Args, _Event]:
    """Reuse equal events of a common kind, which saves both time and a history's memory."""
    return lru_cache(maxsize=4096)(kind)  # type: ignore[return-value]
