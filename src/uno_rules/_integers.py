"""Whole numbers as callers pass them: anything with `__index__` but a `bool`."""

from operator import index
from typing import Any


def as_int(value: Any) -> int | None:
    """The value as an `int`, or `None` if it is no whole number."""
    if type(value) is int:
        return value
    try:
        return None if isinstance(value, bool) else index(value)
    except TypeError:
        return None


def as_int_if_possible(value: Any) -> Any:
    """The value as an `int`, or else unchanged, for a later check to refuse."""
    number = as_int(value)
    return value if number is None else number
