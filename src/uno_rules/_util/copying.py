"""Copying attributes fast: spelt out, a copy is three times as fast as any loop."""

from collections.abc import Callable, Iterable
from typing import Any


def make_copier(kind: type, names: Iterable[str]) -> Callable[[Any], Any]:
    """A function that gives a new, mutable `kind` with these attributes of its argument.

    `kind()` must give a blank instance. Each caller should have a copier of its own, since Python
    tunes a function to the types that it meets.
    """
    lines = ["copy = kind()", *(f"copy.{it} = source.{it}" for it in names), "return copy"]
    scope: dict[str, Any] = {"kind": kind}
    exec("\n    ".join(["def copy_attributes(source):", *lines]), scope)
    return scope["copy_attributes"]  # type: ignore[no-any-return]
