"""Finding variants and editions by name. Only those that are switched on are ever imported."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from .._util.text import join_words, normalize_name, short_repr, suggest
from .._values.errors import ConfigError, PluginError
from .class_checks import implemented_hooks
from .variant import Edition, Plugins, Variant

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

VARIANTS = "uno_rules"
EDITIONS = "uno_rules.editions"
# Bundled after 1.0.0, when users may have had these names already. Theirs come first.
REPLACEABLE = "uno_rules.replaceable"


@cache
def _scan() -> dict[str, tuple[EntryPoint, ...]]:
    from importlib.metadata import entry_points  # slow to import and to scan

    found = entry_points()
    return {group: tuple(found.select(group=group)) for group in (VARIANTS, EDITIONS, REPLACEABLE)}


def scan_again() -> None:
    """Notice what was installed since this process last looked."""
    from importlib import invalidate_caches

    invalidate_caches()
    _scan.cache_clear()


def is_replaceable(kind: type[Variant]) -> bool:
    target = f"{kind.__module__}:{kind.__qualname__}"
    return any(entry.value == target for entry in _scan()[REPLACEABLE])


class PluginFinder:
    """The plugins that one config may name: those installed, and those that were passed.

    A save says which of the replaceable variants it was made with. Given as `bundled`, those
    come before the user's, and no others are found.
    """

    def __init__(self, plugins: Plugins = (), bundled: Collection[str] | None = None) -> None:
        self._passed, self._bundled = tuple(plugins), bundled
        for kind in self._passed:
            if not _is_plugin(kind):
                raise PluginError(f"plugins takes subclasses of Variant, not {short_repr(kind)}")

    def variant_names(self) -> list[str]:
        passed = [it for it in self._passed if not (issubclass(it, Edition) or is_replaceable(it))]
        own = {kind.name for kind in passed} | {entry.name for entry in _scan()[VARIANTS]}
        taken = () if self._bundled else set(map(normalize_name, own))
        return sorted(
            own | {it.name for it in self._replaceable() if normalize_name(it.name) not in taken}
        )

    def edition_names(self) -> list[str]:
        passed = {kind.name for kind in self._passed if issubclass(kind, Edition)}
        return sorted(passed | {entry.name for entry in _scan()[EDITIONS]})

    def variant_name(self, spelling: object) -> str | None:
        """The proper spelling of a variant's name."""
        if found := _among(spelling, self.variant_names()):
            return found
        scan_again()
        return _among(spelling, self.variant_names())

    def edition_name(self, spelling: object) -> str | None:
        if found := _among(spelling, self.edition_names()):
            return found
        scan_again()
        return _among(spelling, self.edition_names())

    def variant(self, name: str) -> type[Variant]:
        """The one sound class of this name."""
        passed = {it for it in self._passed if it.name == name and not issubclass(it, Edition)}
        own = {kind for kind in passed if not is_replaceable(kind)}
        installed = [entry for entry in _scan()[VARIANTS] if entry.name == name]
        ours = [entry for entry in self._replaceable() if entry.name == name]
        is_replaced = own or (installed and not passed)
        if ours and (self._bundled or not is_replaced):
            return _only(name, {_load(entry, Variant) for entry in ours})
        if not own and not installed:
            raise self.unknown_variant(name)
        return _only(name, own | {_load(entry, Variant) for entry in installed})

    def edition(self, name: str) -> type[Edition]:
        passed = {it for it in self._passed if it.name == name and issubclass(it, Edition)}
        installed = {_load(it, Edition) for it in _scan()[EDITIONS] if it.name == name}
        return _only(name, passed | installed)  # type: ignore[return-value]

    def unknown_variant(self, name: object) -> ConfigError:
        if edition := _among(name, self.edition_names()):
            return ConfigError(f'{short_repr(name)} is an edition; write preset = "{edition}"')
        return ConfigError(
            f"unknown variant {short_repr(name)}; {suggest(name, self.variant_names())}"
        )

    def _replaceable(self) -> list[EntryPoint]:
        entries = _scan()[REPLACEABLE]
        return [it for it in entries if self._bundled is None or it.name in self._bundled]


def _among(spelling: object, names: list[str]) -> str | None:
    if not isinstance(spelling, str):
        return None
    if spelling in names:
        return spelling
    return next(
        (name for name in reversed(names) if normalize_name(name) == normalize_name(spelling)), None
    )


def _only(name: str, kinds: set[type[Variant]]) -> type[Variant]:
    if len(kinds) > 1:
        owners = join_words(sorted(f"{kind.__module__}.{kind.__qualname__}" for kind in kinds))
        raise PluginError(f"{owners} are each named {name!r}; rename or remove all but one")
    (kind,) = kinds
    implemented_hooks(kind)
    return kind


def _is_plugin(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Variant) and kind not in (Variant, Edition)


def _load(entry: EntryPoint, base: type[Variant]) -> type[Variant]:
    about = f"{base.__name__.lower()} {entry.name!r} ({entry.value})"
    try:
        kind: type[Variant] = entry.load()
    except (Exception, SystemExit) as error:
        raise PluginError(f"{about} cannot be imported: {error!r}") from error
    if not _is_plugin(kind) or not issubclass(kind, base):
        raise PluginError(f"{about} is not a subclass of {base.__name__}")
    if base is Variant and issubclass(kind, Edition):
        raise PluginError(f"{about} is an edition; its entry point belongs in {EDITIONS!r}")
    if kind.name != entry.name:
        raise PluginError(f"{about} calls itself {kind.name!r}; the two names must agree")
    return kind


_Kind = TypeVar("_Kind")


def installed_variants(plugins: Plugins = ()) -> dict[str, type[Variant] | PluginError]:
    """Each installed or passed variant's class, or what is wrong with it."""
    scan_again()
    catalog = PluginFinder(plugins)
    return _loaded(catalog.variant_names(), catalog.variant)


def installed_editions(plugins: Plugins = ()) -> dict[str, type[Edition] | PluginError]:
    catalog = PluginFinder(plugins)
    return _loaded(catalog.edition_names(), catalog.edition)


def _loaded(names: list[str], load: Callable[[str], _Kind]) -> dict[str, _Kind | PluginError]:
    found: dict[str, _Kind | PluginError] = {}
    for name in names:
        try:
            found[name] = load(name)
        except PluginError as fault:
            found[name] = fault
    return found


def working_variants(plugins: Plugins = ()) -> list[type[Variant]]:
    return [it for it in installed_variants(plugins).values() if not isinstance(it, PluginError)]


def working_editions(plugins: Plugins = ()) -> list[type[Edition]]:
    return [it for it in installed_editions(plugins).values() if not isinstance(it, PluginError)]
