"""Opening what earlier releases stored. Each release's module converts its data to today's.

A release's `MOVED_NAMES` has the private names that its pickles hold: by old module, where those
names are now, as a module or as `module:new_name`. An entry is never removed. A module that still
exists is imported as usual, so it must keep those names.

A release's `REWORDED` has each of its messages that has been reworded, and then the messages that
have taken its place. These must keep every parameter that the old one has a placeholder for.
"""

import sys
from functools import lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, TypeVar

import attrs

from . import release_1_0, release_1_1, release_1_2

_Class = TypeVar("_Class", bound=type)

MOVED_NAMES = release_1_0.MOVED_NAMES | release_1_1.MOVED_NAMES
_REWORDED = [*release_1_2.REWORDED, *release_1_1.REWORDED]


@lru_cache(maxsize=2048)
def former_ids(message: str) -> tuple[str, ...]:
    """The ids under which an earlier release's catalogue may translate this message."""
    ids = [message]
    for released, *successors in _REWORDED:
        if not set(ids).isdisjoint(successors):
            ids.append(released)
    return tuple(ids[1:])


def fill_defaults(value: Any) -> None:
    """Give an unpickled attrs instance the defaults of the fields that its pickle lacked."""
    for field in attrs.fields(type(value)):
        default = field.default
        if default is not attrs.NOTHING and not hasattr(value, field.name):
            if hasattr(default, "factory"):
                default = default.factory(value) if default.takes_self else default.factory()
            object.__setattr__(value, field.name, default)


def unpickle_with_defaults(cls: _Class) -> _Class:
    """If attrs unpickles this class, let pickles open that were made before it gained a field."""
    restore: Any = vars(cls).get("__setstate__")

    def __setstate__(self: object, state: object) -> None:
        restore(self, state)
        fill_defaults(self)

    if getattr(restore, "__name__", "") == "slots_setstate":
        cls.__setstate__ = __setstate__  # type: ignore[attr-defined]
    return cls


class _OldModuleImporter:
    """Imports a module of `MOVED_NAMES`, or its package, that no longer has a file."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if any(f"uno_rules{module}.".startswith(f"{name}.") for module in MOVED_NAMES):
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make an empty module."""

    def exec_module(self, module: ModuleType) -> None:
        for target, names in MOVED_NAMES.get(module.__name__.removeprefix("uno_rules"), {}).items():
            home, _, new_name = target.partition(":")
            for name in names.split():
                setattr(module, name, getattr(import_module(home, "uno_rules"), new_name or name))


def install_old_modules() -> None:
    """Make the old modules importable. This importer is asked last, after the files."""
    sys.meta_path.append(_OldModuleImporter())
