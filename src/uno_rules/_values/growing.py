"""Letting a class gain fields, while the pickles made before that still open."""

from typing import Any, TypeVar

import attrs

_Class = TypeVar("_Class", bound=type)


def fill_defaults(value: Any) -> None:
    """Give an unpickled attrs value the fields that its class has gained since."""
    for field in attrs.fields(type(value)):
        if field.default is not attrs.NOTHING and not hasattr(value, field.name):
            default = field.default
            if hasattr(default, "factory"):
                default = default.factory(value) if default.takes_self else default.factory()
            object.__setattr__(value, field.name, default)


def may_grow(kind: _Class) -> _Class:
    """A decorator for attrs classes whose new fields have defaults."""
    restore = vars(kind)["__setstate__"]

    def __setstate__(self: object, state: object) -> None:
        restore(self, state)
        fill_defaults(self)

    kind.__setstate__ = __setstate__  # type: ignore[attr-defined]
    return kind
