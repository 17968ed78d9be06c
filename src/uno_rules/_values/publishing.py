"""Giving classes and functions the names under which users know them."""

from types import FunctionType
from typing import Any


def publish(module: dict[str, Any]) -> None:
    """Make a module the home of what it offers, so that pickles and tracebacks name it."""
    for name in module["__all__"]:
        value = module[name]
        if isinstance(value, type | FunctionType) and "._" in value.__module__:
            value.__module__ = module["__name__"]
