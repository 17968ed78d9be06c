"""Whole numbers as callers pass them: anything with `__index__` but a `bool`."""

from operator import index
from typing import Any

from .._words.text import show


def whole(value: Any) -> int | None:
    """The value as an `int`, or `None` if it is no whole number."""
    if type(value) is int:
        return value
    try:
        return None if isinstance(value, bool) else index(value)
    except TypeError:
        return None


def int_if_whole(value: Any) -> Any:
    """For values that are checked later, where the error can say more."""
    number = whole(value)
    return value if number is None else number


def show_number(value: object) -> str:
    """Quote what should have been a whole number, with its type if that is the fault."""
    number = whole(value)
    return f"{show(value)}, of type {type(value).__name__}" if number is None else show(number)
