"""Helpers that keep private names out of new pickles, and keep old pickles opening."""

from collections.abc import Callable
from types import FunctionType
from typing import Any, Self, TypeVar

import attrs

_Class = TypeVar("_Class", bound=type)


def default_of(field: "attrs.Attribute[Any]", instance: object) -> Any:
    """The default value of an attrs field, from its factory if it has one."""
    default: Any = field.default
    if not hasattr(default, "factory"):
        return default
    return default.factory(instance) if default.takes_self else default.factory()


def fill_defaults(value: Any) -> None:
    """Give an unpickled attrs instance the defaults of the fields that its pickle lacked."""
    for field in attrs.fields(type(value)):
        if field.default is not attrs.NOTHING and not hasattr(value, field.name):
            object.__setattr__(value, field.name, default_of(field, value))


def unpickle_with_defaults(cls: _Class) -> _Class:
    """Decorate an attrs class, so that pickles made before it gained a field still open."""
    restore = vars(cls)["__setstate__"]

    def __setstate__(self: object, state: object) -> None:
        restore(self, state)
        fill_defaults(self)

    cls.__setstate__ = __setstate__  # type: ignore[attr-defined]
    return cls


class CallOnUnpickle:
    """Unpickling this returns `function(*args)`."""

    def __init__(self, function: Callable[..., object], *args: object) -> None:
        self._call = function, args

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


def publish(namespace: dict[str, Any]) -> None:
    """Make pickles and tracebacks name a public module, for everything in its `__all__`."""
    public_module = namespace["__name__"]
    for name in namespace["__all__"]:
        value = namespace[name]
        if isinstance(value, FunctionType) and "._" in value.__module__:
            value.__module__ = public_module
        elif isinstance(value, type) and "._" in value.__module__:
            _publish_class(value, public_module)


def _publish_class(cls: Any, public_module: str) -> None:
    """Give a class and its own methods the name of the public module."""
    members = dict(vars(cls))
    for member in members.values():
        if isinstance(member, FunctionType) and member.__qualname__.startswith(f"{cls.__name__}."):
            member.__module__ = public_module
    cls.__module__ = _PublicModuleName(public_module, cls.__module__)
    if "__firstlineno__" in members:  # Python 3.13 drops it with the old name; `inspect` needs it
        cls.__firstlineno__ = members["__firstlineno__"]


class _PublicModuleName(str):
    """A class's `__module__`: its text is the public module, and as a key it is the defining one.

    Pickles and tracebacks write the text. `inspect.getsource` and `typing.get_type_hints` look
    `__module__` up in `sys.modules`, and must find the file in which the class is written. A
    function needs none of this, because it carries its own code and globals.
    """

    _defined_in: str

    def __new__(cls, public_module: str, defined_in: str) -> Self:
        name = super().__new__(cls, public_module)
        name._defined_in = defined_in
        return name

    def __hash__(self) -> int:
        return hash(self._defined_in)

    def __eq__(self, other: object) -> bool:
        return str(other) in (str(self), self._defined_in) and isinstance(other, str)

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)
