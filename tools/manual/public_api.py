"""A Griffe extension that presents each public name as its users meet it.

Griffe reads the source, where attrs has not yet written the constructors, members come from private
base classes, and annotations use private aliases.
"""

import dataclasses
import inspect
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import attrs
import griffe

MODULES = ("events", "plugin", "hosting", "bots", "simulation", "pettingzoo", "testing")
# Users get these from functions, so their constructors are no part of the API.
NO_PUBLIC_CONSTRUCTOR = {
    *("Language", "Record", "Report", "Rules", "State", "Table", "View"),
    *("Batch", "BatchEnv", "SingleAgentEnv", "UnoEnv", "Trace", "HookCall"),
}


def public_objects(package: griffe.Module) -> Iterator[tuple[str, griffe.Object]]:
    """Each public class, function and value once, with the first path that exports it."""
    seen = set()
    for module in (package, *(package[name] for name in MODULES if name in package.members)):
        for exported in map(str, module.exports or ()):
            member = module[exported]
            target = member.final_target if member.is_alias else member
            if not target.is_module and target.path not in seen:
                seen.add(target.path)
                yield f"{module.path}.{exported}", target


class PublicApi(griffe.Extension):
    """Adds constructors and inherited members, and writes out private aliases."""

    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        if pkg.name != "uno_rules":
            return
        objects = [target for _, target in public_objects(pkg)]
        public_paths = {target.path for target in objects}
        for target in objects:
            if isinstance(target, griffe.Class):
                _set_constructor(target)
                _adopt_inherited_members(target, public_paths)
            for member in (target, *target.members.values()):
                _expand_aliases(member, public_paths)


def _set_constructor(cls: griffe.Class) -> None:
    """Give an attrs class its `__init__`, and take it from a class that users do not call."""
    runtime_class = getattr(import_module(cls.module.path), cls.name)
    if cls.name in NO_PUBLIC_CONSTRUCTOR:
        cls.members.pop("__init__", None)
        cls.members.pop("__new__", None)
    elif "__new__" in cls.members:
        cls.set_member(
            "__init__", griffe.Function("__init__", parameters=cls["__new__"].parameters)
        )
    elif attrs.has(runtime_class) and "__init__" not in cls.members:
        parameters = [
            griffe.Parameter(
                name,
                annotation=getattr(cls.all_members.get(name), "annotation", None),
                kind=griffe.ParameterKind[parameter.kind.name.lower()],
                default=_default_text(parameter.default),
            )
            for name, parameter in inspect.signature(runtime_class.__init__).parameters.items()
        ]
        constructor = griffe.Function("__init__", parameters=griffe.Parameters(*parameters))
        cls.set_member("__init__", constructor)


def _default_text(default: object) -> str | None:
    """A default value as a signature shows it, or `None` if there is none."""
    if default is inspect.Parameter.empty:
        return None
    return "..." if default is attrs.NOTHING else repr(default)


def _adopt_inherited_members(cls: griffe.Class, public_paths: set[str]) -> None:
    """List the members of private base classes with the class's own.

    Those of a public base are on that base's entry, but `State` repeats all of `Table`'s, which
    only plugin authors would look up.
    """
    for base in cls.mro():
        if base.path in public_paths and cls.name != "State":
            break
        for name, member in base.members.items():
            if not name.startswith("_") and name not in cls.members:
                cls.set_member(name, griffe.Alias(name, member))


def _expand_aliases(member: griffe.Object | griffe.Alias, public_paths: set[str]) -> None:
    """Replace private type aliases in a member's annotations by what they stand for."""

    def expand(expression: Any) -> Any:
        if isinstance(expression, list | tuple):
            return [expand(item) for item in expression]
        if isinstance(expression, griffe.ExprName):
            value = _alias_value(member, expression.canonical_path, public_paths)
            return expression if value is None else expand(value)
        if isinstance(expression, griffe.Expr) and not isinstance(expression, griffe.ExprAttribute):
            names = [field.name for field in dataclasses.fields(expression)]
            parts = {name: expand(getattr(expression, name)) for name in names}
            return dataclasses.replace(expression, **parts)
        return expression

    target = member.final_target if isinstance(member, griffe.Alias) else member
    if isinstance(target, griffe.Attribute):
        target.annotation = expand(target.annotation)
    elif isinstance(target, griffe.Function):
        for function in (target, *(target.overloads or ())):
            function.returns = expand(function.returns)
            for parameter in function.parameters:
                parameter.annotation = expand(parameter.annotation)


def _alias_value(member: Any, path: str, public_paths: set[str]) -> Any:
    """The expression behind a private type alias of ours, or `None` for any other name."""
    try:
        found = member.modules_collection[path] if path.startswith("uno_rules.") else None
    except KeyError:
        return None
    if found is None or not found.is_attribute or found.canonical_path in public_paths:
        return None
    return None if isinstance(found.value, griffe.ExprCall) else found.value  # not a TypeVar
