"""A call that is made when a pickle is opened."""

from collections.abc import Callable
from typing import Any


class Call:
    """It unpickles as what the call gives."""

    def __init__(self, function: Callable[..., object], *args: object) -> None:
        self._call = function, args

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call
