"""Reading annotations as people write them: lazy, as strings, or behind `type` aliases."""

import inspect
import sys
from collections.abc import Callable
from types import SimpleNamespace, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints


def without_alias(hint: Any) -> Any:
    """What a `type` statement stands for; any other annotation as it is."""
    if type(hint).__name__ == "TypeAliasType":
        return without_alias(hint.__value__)
    if type(origin := get_origin(hint)).__name__ == "TypeAliasType":
        return without_alias(origin.__value__[get_args(hint)])
    return hint


def bare_type(hint: Any) -> Any:
    """The annotation without aliases and `Annotated`, at any depth."""
    hint = without_alias(hint)
    origin = get_origin(hint)
    if origin is Annotated:
        return bare_type(get_args(hint)[0])
    if origin in (Union, UnionType, tuple):
        generic: Any = tuple if origin is tuple else Union
        return generic[tuple(map(bare_type, get_args(hint)))]
    return hint


def parameters_of(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """A function's parameters by name. Their annotations need not resolve."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        signature = inspect.signature(function, annotation_format=Format.FORWARDREF)
    else:
        signature = inspect.signature(function)
    return dict(signature.parameters)


def argument_type(function: Callable[..., Any], argument: str, default: type) -> Any:
    """The type of one argument. The other annotations need not resolve."""
    parameter = parameters_of(function).get(argument)
    if parameter is None or parameter.annotation is parameter.empty:
        return default
    alone: Any = SimpleNamespace(__annotations__={argument: parameter.annotation})
    return bare_type(get_type_hints(alone, function.__globals__)[argument])
