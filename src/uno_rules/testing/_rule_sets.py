"""Drawing rules: the plugins under test, with any options."""

import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import NoneType
from typing import Any, get_args, get_origin

import attrs
from hypothesis import reject
from hypothesis import strategies as st

from .._config.fields import fields_of, literal_values, match_names, union_members
from .._config.options import PRESETS, Options
from .._decks.standard import DECK_NAMES, STANDARD_CARDS
from .._plugins.discovery import PluginFinder, working_variants
from .._plugins.variant import Edition, Variant
from .._rules.config_reading import merge_variant_settings, read_variant_settings
from .._rules.rules import Rules
from .._util.text import normalize_name
from .._values.cards import Card
from .._values.errors import ConfigError, PluginError

_SMALL_DECKS = st.dictionaries(
    st.sampled_from(STANDARD_CARDS).map(str), st.integers(1, 3), max_size=10
).map(lambda counts: {"R7": 2, "G0": 2, **counts})
_LONG_STACKS = {"R0": 2, "G7": 2, "RS": 3, "RR": 3, "R+2": 8, "G+2": 8, "W+4": 8}
_LONG_RUNS = {f"{color}{number}": 2 for color in "RG" for number in range(3, 8)}
_CORNERS = {
    "deck": st.sampled_from([*DECK_NAMES, _LONG_STACKS, _LONG_RUNS]) | _SMALL_DECKS,
    "hand_size": st.sampled_from([1, 2, 3, 7]),
}
# Drawn options may clash with the deck or the table, so these are tried in turn.
_ROOMY = {"hand_size": 1, "max_players": 10}
_CONCESSIONS: tuple[dict[str, Any], ...] = ({}, _ROOMY, _ROOMY | {"deck": "compact"})


def rule_sets(
    *variants: str | type[Variant], mixed: bool = False, config: Mapping[str, Any] | None = None
) -> st.SearchStrategy[Rules]:
    """Rules with these plugins on, by name or class, and any options. One may be an edition.

    With `mixed`, any other installed house rules are on as well; a warning names those that
    clash. `config` holds what must stay fixed, such as a deck or another plugin that yours needs.
    """
    return st.deferred(lambda: _drawn_rules(_Subject(variants, config or {}), mixed))


class _Subject:
    """What is on in every rule set."""

    def __init__(self, variants: Sequence[str | type[Variant]], config: Mapping[str, Any]) -> None:
        self.plugins = [variant for variant in variants if not isinstance(variant, str)]
        catalog = PluginFinder(self.plugins)
        self.fixed = match_names(config, ["preset", "variants", *fields_of(Options)], "")
        self.settings = read_variant_settings(self.fixed.pop("variants", ()), catalog)
        for variant in variants:
            name = variant if isinstance(variant, str) else variant.name
            if _is_edition(variant, catalog):
                self.fixed["preset"] = name
            else:
                self.settings = read_variant_settings([name], catalog) | self.settings
        self.kinds = [catalog.variant(it) for it in self.settings if self.settings[it] is not False]
        preset = str(self.fixed.get("preset", "default"))
        edition = None if preset in PRESETS else catalog.edition_name(preset)
        self.refused = catalog.edition(edition).refuses if edition else ()
        self.rules({}, {})  # if they clash, say so rather than find no example

    def rules(self, options: dict[str, Any], variants: dict[str, Any]) -> Rules:
        """Raises the `ConfigError` if no concession helps."""
        switches = {
            it: merge_variant_settings(variants.get(it), self.settings[it]) for it in self.settings
        }
        errors = []
        for concession in _CONCESSIONS:
            config = options | concession
            config = {key: config[key] for key in config if key not in self.refused}
            config |= self.fixed | {"variants": variants | switches}
            try:
                rules = Rules.from_dict(config, plugins=self.plugins)
            except PluginError:
                raise
            except ConfigError as error:
                errors.append(error)
            else:
                if rules.player_counts:
                    return rules
        raise errors[0] if errors else ConfigError("no number of players can play these rules")

    @cached_property
    def companions(self) -> list[type[Variant]]:
        """The other installed plugins that can be on beside it."""
        taken, found = set(map(normalize_name, self.settings)), []
        for kind in working_variants():
            try:
                if normalize_name(kind.name) not in taken:
                    self.rules({}, {kind.name: True})
                    found.append(kind)
            except ConfigError as clash:
                warnings.warn(f"{kind.name} is left out of the mix: {clash}", stacklevel=1)
        return found


def _is_edition(variant: str | type[Variant], catalog: PluginFinder) -> bool:
    if isinstance(variant, str):
        return variant not in catalog.variant_names() and variant in catalog.edition_names()
    return issubclass(variant, Edition)


@st.composite
def _drawn_rules(draw: st.DrawFn, subject: _Subject, mixed: bool) -> Rules:
    kinds = subject.kinds + [
        it for it in (subject.companions if mixed else ()) if draw(st.booleans())
    ]
    options = draw(_tables(Options, _CORNERS)) | {"preset": draw(st.sampled_from(list(PRESETS)))}
    try:
        return subject.rules(options, {kind.name: draw(_tables(kind, {})) for kind in kinds})
    except PluginError:
        raise
    except ConfigError:
        return reject()


def _tables(kind: Any, special: dict[str, Any]) -> st.SearchStrategy[dict[str, Any]]:
    """Any of an attrs class's fields, by their annotations."""
    fields = fields_of(kind)
    values = {
        name: special[name] if name in special else _values(field.hint, field.between)
        for name, field in fields.items()
    }
    always = {name for name in fields if name in special or fields[name].default is attrs.NOTHING}
    return st.fixed_dictionaries(
        {name: values[name] for name in values if name in always},
        optional={name: values[name] for name in values if name not in always},
    )


def _values(hint: Any, between: tuple[int, int] | None) -> st.SearchStrategy[Any]:
    low, high = between or (0, 100)
    if len(union_members(hint)) > 1:
        return st.one_of([_values(part, between) for part in union_members(hint)])
    if words := literal_values(hint):
        return st.sampled_from(words)
    if get_origin(hint) is tuple:
        parts = [_values(part, between) for part in get_args(hint) if part is not ...]
        return st.lists(parts[0], max_size=4) if ... in get_args(hint) else st.tuples(*parts)
    scalars: dict[object, st.SearchStrategy[Any]] = {
        NoneType: st.none(),
        bool: st.booleans(),
        int: st.integers(low, min(high, low + 8)) | st.integers(low, high),
        float: st.floats(low, high),
        str: st.text(max_size=8),
        Card: st.sampled_from(STANDARD_CARDS),
    }
    return scalars[hint] if hint in scalars else _tables(hint, {})
