"""Finding house rules and editions by name. Only those that are switched on are ever imported."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from .._text import N_, join_words, normalize_name, short_repr
from .._values.errors import ConfigError, PluginError, config_error
from .._words.phrases import suggest
from .class_checks import implemented_hooks
from .variant import Edition, Plugins, Variant

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_Kind = TypeVar("_Kind", bound=Variant)
_GROUPS = {Variant: "uno_rules", Edition: "uno_rules.editions"}
_BUNDLED_PACKAGES = ("uno_house_rules.", "uno_editions.")


@cache
def _entry_points() -> dict[type[Variant], tuple[EntryPoint, ...]]:
    """The installed house rules and editions."""
    from importlib.metadata import entry_points  # slow to import and to scan

    found = entry_points()
    return {base: tuple(found.select(group=group)) for base, group in _GROUPS.items()}


def scan_again() -> None:
    """Notice what was installed since this process last looked."""
    from importlib import invalidate_caches

    invalidate_caches()
    _entry_points.cache_clear()


def is_bundled(plugin: type[Variant] | EntryPoint) -> bool:
    module = plugin.__module__ if isinstance(plugin, type) else plugin.value
    return module.startswith(_BUNDLED_PACKAGES)


class PluginFinder:
    """Finds the plugins that one config may name: those installed, and those that were passed.

    A user's plugin takes the place of a bundled one of the same name. But rules that were made
    with the bundled one keep it: they pass its class, or their save names it as `bundled`.
    """

    def __init__(self, plugins: Plugins = (), bundled: Collection[str] = ()) -> None:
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
        return self._find(Edition, name)

    def each(self, base: type[_Kind]) -> dict[str, type[_Kind] | PluginError]:
        """By name, each house rule's or each edition's class, or what is wrong with it."""
        scan_again()
        found: dict[str, type[_Kind] | PluginError] = {}
        for name in self._names(base):
            try:
                found[name] = self._find(base, name)
            except PluginError as fault:
                found[name] = fault
        return found

    def working(self, base: type[_Kind]) -> list[type[_Kind]]:
        """The house rules, or the editions, that are not faulty."""
        return [kind for kind in self.each(base).values() if not isinstance(kind, PluginError)]

    def unknown_variant(self, name: object) -> ConfigError:
        """The error for a name that no house rule has."""
        keys, found = [name[:80]] if isinstance(name, str) else [], short_repr(name)
        if edition := self.edition_name(name):
            message = N_('{found} is an edition; write preset = "{edition}"')
            return config_error(message, *keys, found=found, edition=edition)
        advice = suggest(name, self.variant_names())
        return config_error("unknown variant {found}; {advice}", *keys, found=found, advice=advice)

    def _names(self, base: type[Variant]) -> list[str]:
        return sorted({it.name for it in self._candidates(base)})

    def _candidates(self, base: type[Variant]) -> list[Any]:
        """The classes and entry points of this sort, without those that another replaces."""
        passed = [kind for kind in self._passed if _base_of(kind) is base]
        own_passed = {it.name for it in passed if not is_bundled(it)}
        found: list[Any] = [*passed, *_entry_points()[base]]
        kept = {*self._bundled, *({it.name for it in passed} - own_passed)}
        kept &= {it.name for it in found if is_bundled(it)}  # those of this sort only
        own = {
            normalize_name(it.name) for it in found if not is_bundled(it) and it.name not in kept
        }
        return [
            it
            for it in found
            if (
                is_bundled(it)
                if it.name in kept
                else not is_bundled(it) or normalize_name(it.name) not in own
            )
        ]

    def _proper_name(self, base: type[Variant], spelling: object) -> str | None:
        if found := _matching_name(spelling, [it.name for it in self._candidates(base)]):
            return found
        scan_again()
        return _matching_name(spelling, [it.name for it in self._candidates(base)])

    def _find(self, base: type[_Kind], name: str) -> type[_Kind]:
        named = [it for it in self._candidates(base) if it.name == name]
        kinds = {it if isinstance(it, type) else _load(it, base) for it in named}
        if not kinds:
            raise self.unknown_variant(name)
        if len(kinds) > 1:
            owners = join_words(sorted(f"{kind.__module__}.{kind.__qualname__}" for kind in kinds))
            raise PluginError(f"{owners} are each named {name!r}; rename or remove all but one")
        kind: Any = kinds.pop()
        implemented_hooks(kind)
        return kind  # type: ignore[no-any-return]


def _is_plugin(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Variant) and kind not in (Variant, Edition)


def _base_of(kind: type[Variant]) -> type[Variant]:
    return Edition if issubclass(kind, Edition) else Variant


def _matching_name(spelling: object, names: list[str]) -> str | None:
    """The name that is spelt so, exactly or else apart from case and separators."""
    if not isinstance(spelling, str):
        return None
    if spelling in names:
        return spelling
    return {normalize_name(name): name for name in names}.get(normalize_name(spelling))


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
        raise PluginError(f"{about} is an edition; its entry point belongs in {_GROUPS[Edition]!r}")
    if kind.name != entry.name:
        raise PluginError(f"{about} calls itself {kind.name!r}; the two names must agree")
    return kind
