"""A Hypothesis strategy for rules: the plugins under test, with any options."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

import attrs
from hypothesis import reject
from hypothesis import strategies as st

from .. import ConfigError, PluginError, Rules
from .._config.options import DECK_NAMES, PRESETS, Options
from .._config.reading import CONFIG_KEYS, merge_variant_settings, read_variant_settings
from .._plugins.discovery import PluginFinder
from .._plugins.variant import Edition, Variant
from .._text import normalize_name
from .._values.cards import STANDARD_CARDS
from .._values.json_data import match_names
from .._values.value_types import ValueType, fields_of

_SMALL_DECKS = st.dictionaries(
    st.sampled_from(STANDARD_CARDS).map(str), st.integers(1, 3), max_size=10
).map(lambda counts: {"R7": 2, "G0": 2, **counts})
_DECK_OF_PENALTIES = {"R0": 2, "G7": 2, "RS": 3, "RR": 3, "R+2": 8, "G+2": 8, "W+4": 8}
_DECK_OF_RUNS = {f"{color}{number}": 2 for color in "RG" for number in range(3, 8)}
# Small decks and hands reach the rare positions soonest.
_ALWAYS_DRAWN = {
    "preset": st.sampled_from(list(PRESETS)),
    "deck": st.sampled_from([*DECK_NAMES, _DECK_OF_PENALTIES, _DECK_OF_RUNS]) | _SMALL_DECKS,
    "decks": st.sampled_from([1, 1, 1, 1, 2]),
    "hand_size": st.sampled_from([1, 2, 3, 7]),
}
# Drawn options may leave nobody able to play. Each of these is then laid over them in turn.
_EASY_TO_DEAL = {"decks": 1, "hand_size": 1, "max_players": 10}
_FALLBACKS: tuple[dict[str, Any], ...] = ({}, _EASY_TO_DEAL, _EASY_TO_DEAL | {"deck": "compact"})


def rule_sets(
    *variants: str | type[Variant], mixed: bool = False, config: Mapping[str, Any] | None = None
) -> st.SearchStrategy[Rules]:
    """Make a strategy for playable rules that have these plugins on, with any options.

    Args:
        *variants: The plugins, by name or class. One may be an edition. A section of the config
            needs its table in `config`.
        mixed: Switch on any of the other installed house rules as well. A warning names each
            that clashes with yours, and so is left out.
        config: What must stay fixed, such as a deck or another plugin that yours needs.

    Raises:
        ConfigError: When the first example is drawn, if the plugins and `config` clash.

    Examples:
        >>> from hypothesis import given, settings
        >>> @settings(max_examples=5, deadline=None, database=None)
        ... @given(rule_sets(config={"hand_size": 2}))
        ... def test_two_cards_are_dealt(rules):
        ...     assert len(uno.new_game(rules, rules.player_counts[0], seed=1).hands[0]) == 2
        >>> test_two_cards_are_dealt()
    """
    return st.deferred(lambda: drawn_rules(FixedConfig(variants, mixed, config or {})))


class FixedConfig:
    """What every drawn rule set has in common: the plugins under test, and the caller's config."""

    def __init__(
        self, variants: Sequence[str | type[Variant]], mixed: bool, config: Mapping[str, Any]
    ) -> None:
        self.mixed, self._plugins = mixed, [it for it in variants if not isinstance(it, str)]
        finder = PluginFinder(self._plugins)
        sections = [kind.name for kind in finder.working(Variant) if kind.is_section]
        self._options = match_names(config, (*CONFIG_KEYS, *sections), "")
        self._settings = read_variant_settings(self._options.pop("variants", ()), finder)
        if "deck" in self._options:  # a fixed deck keeps its size
            self._options.setdefault("decks", 1)
        names = [variant if isinstance(variant, str) else variant.name for variant in variants]
        # Of an edition and a house rule with one name, the name alone means the house rule.
        editions = set(finder.edition_names()) - set(finder.variant_names())
        for variant, name in zip(variants, names, strict=True):
            if name in editions or (isinstance(variant, type) and issubclass(variant, Edition)):
                self._options["preset"] = name
            elif finder.variant_name(name) not in sections:
                self._settings = read_variant_settings([name], finder) | self._settings
            elif not self._options.get(name):
                raise ConfigError(f"{name} is a section; give its table as config=")
        preset = str(self._options.get("preset", "default"))
        edition = None if preset in PRESETS else finder.edition_name(preset)
        self._refused_keys = finder.edition(edition).refuses if edition else ()
        rules = self.laid_over({}, {})  # raises if they clash, which says more than no example
        wanted = set(map(normalize_name, names))
        self.plugins = [type(it) for it in rules.plugins]
        self.under_test = [it for it in self.plugins if normalize_name(it.name) in wanted]
        self.house_rules = [type(it) for it in rules.variants if it.name in self._settings]

    def laid_over(self, options: dict[str, Any], variants: dict[str, Any]) -> Rules:
        """Make playable rules of drawn options and house rules, or raise `ConfigError`."""
        fixed_variants = {
            name: merge_variant_settings(variants.get(name), setting)
            for name, setting in self._settings.items()
        }
        errors = []
        for fallback in _FALLBACKS:
            config = options | fallback
            config = {key: config[key] for key in config if key not in self._refused_keys}
            config |= self._options | {"variants": variants | fixed_variants}
            try:
                rules = Rules.from_dict(config, plugins=self._plugins)
            except PluginError:
                raise
            except ConfigError as error:
                errors.append(error)
            else:
                if rules.player_counts:
                    return rules
        raise errors[0] if errors else ConfigError("no number of players can play these rules")

    @cached_property
    def other_house_rules(self) -> list[type[Variant]]:
        """If `mixed`, the other installed ones that can be on. It warns of those that cannot."""
        taken, found = set(map(normalize_name, self._settings)), []
        for kind in PluginFinder().working(Variant) if self.mixed else ():
            try:
                if normalize_name(kind.name) not in taken and not kind.is_section:
                    self.laid_over({}, {kind.name: True})
                    found.append(kind)
            except ConfigError as clash:
                warnings.warn(f"{kind.name} is left out of the mix: {clash}", stacklevel=1)
        return found


@st.composite
def drawn_rules(draw: st.DrawFn, fixed: FixedConfig) -> Rules:
    """Draw the house rules and all options, and reject a draw whose parts clash."""
    others = [kind for kind in fixed.other_house_rules if draw(st.booleans())]
    options = draw(_option_tables(Options))
    kinds: list[Any] = fixed.house_rules + others
    variants = {kind.name: draw(_option_tables(kind)) for kind in kinds}
    try:
        return fixed.laid_over(options, variants)
    except PluginError:
        raise
    except ConfigError:
        return reject()


@cache
def _option_tables(kind: Any) -> st.SearchStrategy[dict[str, Any]]:
    """A strategy for tables with any of an attrs class's fields."""
    required: dict[str, Any] = dict(_ALWAYS_DRAWN) if kind is Options else {}
    optional: dict[str, Any] = {}
    for name, field in fields_of(kind).items():
        if name not in required:
            table = required if field.default is attrs.NOTHING else optional
            table[name] = _option_values(field.type)
    return st.fixed_dictionaries(required, optional=optional)


def _option_values(wanted: ValueType) -> st.SearchStrategy[Any]:
    """A strategy for the config values of a type. Whole numbers are often small."""
    low, high = wanted.between or (0, 100)
    parts = [_option_values(part) for part in wanted.parts]
    strategies: dict[str, Callable[[], st.SearchStrategy[Any]]] = {
        "union": lambda: st.one_of(parts),
        "choice": lambda: st.sampled_from(wanted.choices),
        "list": lambda: st.lists(parts[0], max_size=4),
        "tuple": lambda: st.tuples(*parts),
        "map": lambda: st.dictionaries(parts[0], parts[1], max_size=4),
        "table": lambda: _option_tables(wanted.cls),
        "null": st.none,
        "boolean": st.booleans,
        "integer": lambda: st.integers(low, min(high, low + 8)) | st.integers(low, high),
        "number": lambda: st.floats(low, high),
        "text": lambda: st.text(max_size=8),
        "card": lambda: st.sampled_from(STANDARD_CARDS),
    }
    return strategies[wanted.kind]()
