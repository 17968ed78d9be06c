"""Frozen attrs classes that share their `==`, `hash` and `repr`.

attrs compiles those for each class, which for all events and effects would slow the import.
"""

from typing import Any

import attrs


class ByValue:
    """The base of a class under `@attrs.frozen(eq=False, repr=False)`."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return _values(self) == _values(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash((type(self), _values(self)))

    def __repr__(self) -> str:
        kind: Any = type(self)
        fields = (f"{it.name}={getattr(self, it.name)!r}" for it in attrs.fields(kind))
        return f"{kind.__name__}({', '.join(fields)})"


def _values(value: Any) -> tuple[object, ...]:
    return tuple([getattr(value, field.name) for field in value.__attrs_attrs__])
