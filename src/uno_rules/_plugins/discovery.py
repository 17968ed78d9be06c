"""Finding house rules and editions by name. Only those that are switched on are ever imported."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from .._util.text import join_words, normalize_name, short_repr, suggest
from .._values.errors import ConfigError, PluginError
from .class_checks import implemented_hooks
from .variant import Edition, Plugins, Variant

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_Kind = TypeVar("_Kind")


class _Groups(NamedTuple):
    """The entry-point groups of one sort of plugin."""

    installed: str
    replaceable: str
    """Those bundled after 1.0.0. Users may have had such a name already, so theirs comes first."""


_GROUPS = {
    Variant: _Groups("uno_rules", "uno_rules.replaceable"),
    Edition: _Groups("uno_rules.editions", "uno_rules.replaceable_editions"),
}


@cache
def _entry_points() -> dict[str, tuple[EntryPoint, ...]]:
    """The installed entry points, by group."""
    from importlib.metadata import entry_points  # slow to import and to scan

    found = entry_points()
    return {it: tuple(found.select(group=it)) for groups in _GROUPS.values() for it in groups}


def scan_again() -> None:
    """Notice what was installed since this process last looked."""
    from importlib import invalidate_caches

    invalidate_caches()
    _entry_points.cache_clear()


def is_replaceable(kind: type[Variant]) -> bool:
    """Whether this is a bundled plugin that gives way to a user's plugin of the same name."""
    target = f"{kind.__module__}:{kind.__qualname__}"
    return any(it.value == target for it in _entry_points()[_GROUPS[_base_of(kind)].replaceable])


class PluginFinder:
    """Finds the plugins that one config may name: those installed, and those that were passed.

    A save says which of the replaceable plugins it was made with. Given as `bundled`, those
    come before the user's, and no other replaceable ones are found.
    """

    def __init__(self, plugins: Plugins = (), bundled: Collection[str] | None = None) -> None:
        self._passed, self._bundled = tuple(plugins), bundled
        for kind in self._passed:
            if not _is_plugin(kind):
                raise PluginError(f"plugins takes subclasses of Variant, not {short_repr(kind)}")

    def variant_names(self) -> list[str]:
        return self._names(Variant)

    def edition_names(self) -> list[str]:
        return self._names(Edition)

    def variant_name(self, spelling: object) -> str | None:
        """The proper spelling of a house rule's name, or `None` if there is no such rule."""
        return self._proper_name(Variant, spelling)

    def edition_name(self, spelling: object) -> str | None:
        """The proper spelling of an edition's name, or `None` if there is no such edition."""
        return self._proper_name(Edition, spelling)

    def variant(self, name: str) -> type[Variant]:
        """Import and check the house rule of this name."""
        return self._find(Variant, name)

    def edition(self, name: str) -> type[Edition]:
        """Import and check the edition of this name."""
        return self._find(Edition, name)  # type: ignore[return-value]

    def unknown_variant(self, name: object) -> ConfigError:
        """The error for a name that no house rule has."""
        if edition := _matching_name(name, self.edition_names()):
            return ConfigError(f'{short_repr(name)} is an edition; write preset = "{edition}"')
        return ConfigError(
            f"unknown variant {short_repr(name)}; {suggest(name, self.variant_names())}"
        )

    def _names(self, base: type[Variant]) -> list[str]:
        """The names of all house rules, or of all editions."""
        own = {it.name for it in self._passed if _base_of(it) is base and not is_replaceable(it)}
        own |= {entry.name for entry in _entry_points()[_GROUPS[base].installed]}
        taken = () if self._bundled else set(map(normalize_name, own))
        bundled = {
            it.name for it in self._replaceable(base) if normalize_name(it.name) not in taken
        }
        return sorted(own | bundled)

    def _proper_name(self, base: type[Variant], spelling: object) -> str | None:
        if found := _matching_name(spelling, self._names(base)):
            return found
        scan_again()
        return _matching_name(spelling, self._names(base))

    def _find(self, base: type[Variant], name: str) -> type[Variant]:
        passed = {it for it in self._passed if it.name == name and _base_of(it) is base}
        own = {kind for kind in passed if not is_replaceable(kind)}
        installed = [it for it in _entry_points()[_GROUPS[base].installed] if it.name == name]
        bundled = [entry for entry in self._replaceable(base) if entry.name == name]
        is_replaced = own or (installed and not passed)
        if bundled and (self._bundled or not is_replaced):
            return _single_class(name, {_load(entry, base) for entry in bundled})
        if not own and not installed:
            raise self.unknown_variant(name)
        return _single_class(name, own | {_load(entry, base) for entry in installed})

    def _replaceable(self, base: type[Variant]) -> list[EntryPoint]:
        entries = _entry_points()[_GROUPS[base].replaceable]
        return [it for it in entries if self._bundled is None or it.name in self._bundled]


def _is_plugin(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Variant) and kind not in (Variant, Edition)


def _base_of(kind: type[Variant]) -> type[Variant]:
    """`Edition` for an edition, and `Variant` for a house rule."""
    return Edition if issubclass(kind, Edition) else Variant


def _matching_name(spelling: object, names: list[str]) -> str | None:
    """The name that is spelt so, exactly or else apart from case and separators."""
    if not isinstance(spelling, str):
        return None
    if spelling in names:
        return spelling
    return {normalize_name(name): name for name in names}.get(normalize_name(spelling))


def _single_class(name: str, kinds: set[type[Variant]]) -> type[Variant]:
    """Return the one class of this name. Several, or a faulty one, are a `PluginError`."""
    if len(kinds) > 1:
        owners = join_words(sorted(f"{kind.__module__}.{kind.__qualname__}" for kind in kinds))
        raise PluginError(f"{owners} are each named {name!r}; rename or remove all but one")
    (kind,) = kinds
    implemented_hooks(kind)
    return kind


def _load(entry: EntryPoint, base: type[Variant]) -> type[Variant]:
    """Import an entry point, and check that it is a plugin of this sort and of its name."""
    about = f"{base.__name__.lower()} {entry.name!r} ({entry.value})"
    try:
        kind: type[Variant] = entry.load()
    except (Exception, SystemExit) as error:
        raise PluginError(f"{about} cannot be imported: {error!r}") from error
    if not _is_plugin(kind) or not issubclass(kind, base):
        raise PluginError(f"{about} is not a subclass of {base.__name__}")
    if _base_of(kind) is not base:
        group = _GROUPS[Edition].installed
        raise PluginError(f"{about} is an edition; its entry point belongs in {group!r}")
    if kind.name != entry.name:
        raise PluginError(f"{about} calls itself {kind.name!r}; the two names must agree")
    return kind


def installed_variants(plugins: Plugins = ()) -> dict[str, type[Variant] | PluginError]:
    """Each installed or passed house rule's class, or what is wrong with it."""
    scan_again()
    finder = PluginFinder(plugins)
    return _load_each(finder.variant_names(), finder.variant)


def installed_editions(plugins: Plugins = ()) -> dict[str, type[Edition] | PluginError]:
    """Each installed or passed edition's class, or what is wrong with it."""
    finder = PluginFinder(plugins)
    return _load_each(finder.edition_names(), finder.edition)


def working_variants(plugins: Plugins = ()) -> list[type[Variant]]:
    """The installed or passed house rules that are not faulty."""
    return [it for it in installed_variants(plugins).values() if not isinstance(it, PluginError)]


def working_editions(plugins: Plugins = ()) -> list[type[Edition]]:
    """The installed or passed editions that are not faulty."""
    return [it for it in installed_editions(plugins).values() if not isinstance(it, PluginError)]


def _load_each(names: list[str], load: Callable[[str], _Kind]) -> dict[str, _Kind | PluginError]:
    found: dict[str, _Kind | PluginError] = {}
    for name in names:
        try:
            found[name] = load(name)
        except PluginError as fault:
            found[name] = fault
    return found
