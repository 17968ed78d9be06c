"""A cache for what is asked of one table several times in a row."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])


def remember_last(function: _Function) -> _Function:
    """The first argument is told by its identity, since hashing a table costs more than a move."""
    last: tuple[object, object, object] = None, None, None

    @wraps(function)
    def remembering(table: object, *others: object) -> object:
        nonlocal last
        last_table, last_others, answer = last
        if table is not last_table or others != last_others:
            answer = function(table, *others)
            last = table, others, answer
        return answer

    return remembering  # type: ignore[return-value]
