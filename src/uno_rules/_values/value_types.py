"""One description of a type, for all that reads annotations: configs, saves, schemas and menus."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from functools import cache
from types import NoneType, SimpleNamespace, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from .cards import Card

_T = TypeVar("_T")
Kind = Literal[
    "null", "boolean", "integer", "number", "text", "card", "choice",
    "list", "tuple", "map", "table", "union", "other",
]  # fmt: skip
_SIMPLE: dict[object, Kind] = {
    NoneType: "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "text",
    Card: "card",
}


class ValueType(NamedTuple):
    """What an annotation says about a value."""

    kind: Kind
    parts: tuple["ValueType", ...] = ()
    """A list's item, a tuple's members, a map's key and value, or a union's alternatives."""
    choices: tuple[Any, ...] = ()
    between: tuple[int, int] | None = None
    cls: Any = None
    """The annotation itself, unless it has parts or choices: `int`, or a table's attrs class."""
    marks: tuple[object, ...] = ()
    """What `Annotated` adds."""
    most: int | None = None
    """How many entries its lists and maps may hold."""

    @property
    def alternatives(self) -> tuple["ValueType", ...]:
        return self.parts if self.kind == "union" else (self,)

    @property
    def fields(self) -> dict[str, "Field"]:
        return fields_of(self.cls) if self.kind == "table" else {}

    def takes(self, kind: Kind) -> bool:
        """Whether one of its alternatives is of this kind."""
        return any(it.kind == kind for it in self.alternatives)

    def is_storable(self) -> bool:
        """Whether all its values can be written as JSON and read back."""
        inner = (*self.parts, *(field.type for field in self.fields.values()))
        return self.kind != "other" and all(it.is_storable() for it in inner)


class Field(NamedTuple):
    """A field of an attrs class."""

    name: str
    type: ValueType
    default: Any
    doc: str


def option(
    default: _T, doc: str, *, between: tuple[int, int] | None = None, most: int | None = None
) -> _T:
    """Declare an option of a house rule, as a field of its attrs class.

    Args:
        doc: Its help, for menus, the schema and the manual. Catalogues translate it.
        between: For a number, its lowest and highest value. Any other is a `ConfigError`.
        most: For a tuple or a `Mapping`, how many entries it may hold.

    Examples:
        >>> import attrs
        >>> from uno_rules.plugin import Variant, option
        >>> @attrs.frozen
        ... class Forfeit(Variant):
        ...     cards: int = option(2, "What the loser draws.", between=(1, 5))
        >>> uno.Rules.from_dict({"variants": {"forfeit": {"cards": 3}}}, plugins=[Forfeit]).variants
        (Forfeit(cards=3),)
    """
    return attrs.field(default=default, metadata={"doc": doc, "between": between, "most": most})


class FrozenDict(Mapping[str, _T]):
    """What an option of the type `Mapping[str, ...]` holds. It can be hashed."""

    def __init__(self, entries: Mapping[str, _T] | None = None) -> None:
        self._entries = dict(entries or {})

    def __getitem__(self, key: str) -> _T:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __repr__(self) -> str:
        return f"FrozenDict({self._entries})"


def type_of(hint: Any, between: tuple[int, int] | None = None) -> ValueType:
    """Describe an annotation. `between` is the range of all the numbers in it."""
    origin, arguments = get_origin(hint), get_args(hint)
    if type(hint).__name__ == "TypeAliasType":
        return type_of(hint.__value__, between)
    if type(origin).__name__ == "TypeAliasType":
        return type_of(origin.__value__[arguments], between)
    if origin is Annotated:
        inner = type_of(arguments[0], between)
        return inner._replace(marks=inner.marks + arguments[1:])
    if origin is Literal or (isinstance(hint, type) and issubclass(hint, StrEnum)):
        return ValueType("choice", choices=arguments or tuple(hint))
    if origin not in (Union, UnionType, tuple, Mapping) or not arguments:
        kind = _SIMPLE.get(hint) or ("table" if attrs.has(hint) else "other")
        return ValueType(kind, between=between, cls=hint)
    parts = tuple(type_of(it, between) for it in arguments if it is not ...)
    if origin is tuple:
        return ValueType("list" if ... in arguments else "tuple", parts)
    if origin is Mapping:
        return ValueType("map", parts)
    return ValueType("union", tuple(it for part in parts for it in part.alternatives))


def cached_by_class(function: _T) -> _T:
    """`cache`, whose own annotations take no attrs class for an argument."""
    return cache(function)  # type: ignore[arg-type, return-value]


@cached_by_class
def field_types(kind: Any) -> dict[str, ValueType]:
    """The type of each annotated field of an attrs class, by the field's name."""
    hints = get_type_hints(kind, include_extras=True)
    return {
        it.name: it.metadata.get("written_as")
        or type_of(hints[it.name], it.metadata.get("between"))._replace(
            most=it.metadata.get("most")
        )
        for it in attrs.fields(kind)
        if it.name in hints
    }


@cached_by_class
def fields_of(kind: Any) -> dict[str, Field]:
    """The fields of an attrs class by the names that its constructor takes."""
    types, fields = field_types(kind), [field for field in attrs.fields(kind) if field.init]
    for field in fields:
        if field.name not in types:
            raise TypeError(
                f"{kind.__name__}.{field.name} needs a type annotation, such as `: int`"
            )
    return {
        it.alias: Field(it.name, types[it.name], it.default, it.metadata.get("doc", ""))
        for it in fields
    }


def parameters_of(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """A function's parameters by name. Their annotations need not resolve."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        signature = inspect.signature(function, annotation_format=Format.FORWARDREF)
    else:
        signature = inspect.signature(function)
    return dict(signature.parameters)


def argument_type(function: Callable[..., Any], argument: str) -> ValueType:
    """The type of one argument. The other annotations need not resolve."""
    parameter = parameters_of(function).get(argument)
    if parameter is None or parameter.annotation is parameter.empty:
        return type_of(Any)
    alone: Any = SimpleNamespace(__annotations__={argument: parameter.annotation})
    return type_of(get_type_hints(alone, function.__globals__)[argument])
