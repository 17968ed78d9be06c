"""Finding variants by name. Only those that are switched on are ever imported."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from .._values.errors import ConfigError, PluginError
from .._values.text import fold, listed, show, suggest
from .fields import match_names, read_value
from .hookspecs import PROJECT
from .variant import Variant
from .vetting import implemented_hooks

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Plugins = Iterable[type[Variant]]


@cache
def _entry_points() -> tuple[EntryPoint, ...]:
    from importlib.metadata import entry_points  # slow to import and to scan

    return tuple(entry_points(group=PROJECT))


def variant_names(plugins: Plugins = ()) -> list[str]:
    """The names of the installed variants and of the given ones, sorted."""
    for kind in plugins:
        if not _is_variant(kind):
            raise PluginError(f"plugins takes subclasses of Variant, not {show(kind)}")
    return sorted({entry.name for entry in _entry_points()} | {kind.name for kind in plugins})


def find_variant(name: str, plugins: Plugins = ()) -> type[Variant]:
    """The one sound class of this name."""
    kinds = {kind for kind in plugins if kind.name == name}
    kinds |= {_load(entry) for entry in _entry_points() if entry.name == name}
    if not kinds:
        raise _unknown_variant(name, variant_names(plugins))
    if len(kinds) > 1:
        owners = listed(sorted(f"{kind.__module__}.{kind.__qualname__}" for kind in kinds))
        raise PluginError(f"{owners} are each named {name!r}; rename or remove all but one")
    (kind,) = kinds
    implemented_hooks(kind)
    return kind


def read_variants(value: object, plugins: Plugins) -> tuple[Variant, ...]:
    """The variants that a config's `variants` switches on, in the order of their names."""
    if isinstance(value, list | tuple):
        value = _as_table(value)
    if not isinstance(value, Mapping):
        raise ConfigError(f"variants must be a table or a list of names, not {show(value)}")
    if not value:
        return ()
    known = variant_names(plugins)
    for key in value:
        if not isinstance(key, str) or fold(key) not in map(fold, known):
            raise _unknown_variant(key, known)
    return tuple(
        _read_variant(find_variant(name, plugins), setting)
        for name, setting in sorted(match_names(value, known, "variants").items())
        if setting is not False
    )


def _as_table(names: Iterable[object]) -> dict[str, bool]:
    table: dict[str, bool] = {}
    for name in names:
        if not isinstance(name, str):
            raise ConfigError(f"a list of variants holds only names, not {show(name)}")
        if name in table:
            raise ConfigError(f"{show(name)} is given twice in variants; remove one")
        table[name] = True
    return table


def _read_variant(kind: Any, setting: object) -> Variant:
    where = f"variants.{kind.name}"
    if setting is not True and not isinstance(setting, Mapping):
        quoted = isinstance(setting, str) and fold(setting) in ("true", "false")
        raise ConfigError(
            f"{where} must be true, false or a table of options, not {show(setting)}"
            + ("; remove the quotes" if quoted else "")
        )
    variant: Variant = read_value(kind, {} if setting is True else setting, where)
    return variant


def _unknown_variant(name: object, known: list[str]) -> ConfigError:
    return ConfigError(f"unknown variant {show(name)}; {suggest(name, known)}")


def _is_variant(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Variant) and kind is not Variant


def _load(entry: EntryPoint) -> type[Variant]:
    about = f"variant {entry.name!r} ({entry.value})"
    try:
        kind: type[Variant] = entry.load()
    except (Exception, SystemExit) as error:
        raise PluginError(f"{about} cannot be imported: {error!r}") from error
    if not _is_variant(kind):
        raise PluginError(f"{about} is not a subclass of Variant")
    if kind.name != entry.name:
        raise PluginError(f"{about} calls itself {kind.name!r}; the two names must agree")
    return kind
