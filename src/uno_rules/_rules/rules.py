"""`Rules`: a table's options and plugins, with the look-up tables that make play fast."""

from collections import deque
from collections.abc import Mapping
from functools import partial
from types import MappingProxyType
from typing import Any
from weakref import WeakValueDictionary

import attrs

from .._config.options import MIN_PLAYERS, Options, write_options
from .._decks.faces import Face
from .._decks.lookups import CardLookups
from .._plugins.binding import Hooks
from .._plugins.discovery import PluginFinder
from .._plugins.variant import Edition, Plugins, Variant
from .._util.integers import as_int, number_repr
from .._util.text import N_
from .._values.cards import Card, to_card
from .._values.errors import ConfigError
from .._values.json_data import to_json_data
from .._words.languages import Lang, language_of
from .._words.phrases import Phrase
from .config_reading import ParsedConfig, read_config, read_switches
from .deck_building import gather_cards, gather_followers
from .rulebook import write_rulebook


def _by_name_and_options(variants: tuple[Variant, ...]) -> tuple[object, ...]:
    return tuple((variant.name, attrs.astuple(variant)) for variant in variants)


def _derived() -> Any:
    return attrs.field(init=False, eq=False, repr=False)


@attrs.frozen(kw_only=True, cache_hash=True)
class Rules:
    """Everything that a table has agreed on. `Rules()` is the default preset.

    Make any other with `Rules.from_dict` or `load_rules`.
    """

    options: Options = attrs.field(factory=Options, alias="_options")
    """The base game's options by their config keys, such as `rules.options.hand_size`."""
    variants: tuple[Variant, ...] = attrs.field(
        default=(), alias="_variants", eq=_by_name_and_options
    )
    """The house rules that are on, in the order of their names."""
    edition: Edition | None = attrs.field(
        default=None, alias="_edition", eq=lambda edition: edition and edition.name
    )
    """The plugin that brought the preset, if one did."""
    faces: Mapping[Card, Face] = _derived()
    """Every kind of card that these rules know, on either side."""
    deck: tuple[Card, ...] = _derived()
    """All cards as they are dealt, those of plugins included."""
    colors: tuple[str, ...] = _derived()
    """The colours that a wild may name as a round begins."""
    _plugins: tuple[Variant, ...] = _derived()
    _plugins_with_memory: tuple[Variant, ...] = _derived()
    _hooks: Hooks = _derived()
    _cards: CardLookups = _derived()
    _player_count_problems: dict[int, Phrase] = _derived()

    def __attrs_post_init__(self) -> None:
        def derive(name: str, value: object) -> None:
            object.__setattr__(self, name, value)

        derive("_plugins", (self.edition, *self.variants) if self.edition else self.variants)
        derive("_plugins_with_memory", tuple(plugin for plugin in self._plugins if plugin.memory))
        derive("_hooks", Hooks(self._plugins))
        derive("_cards", gather_cards(self.options, self._hooks))
        derive("faces", MappingProxyType(self._cards.faces))
        derive("deck", self._cards.deck_sides[0].deck)
        derive("colors", self._cards.deck_sides[0].colors)
        self._cards.followers = gather_followers(self.faces, self._hooks)
        self._cards.go_singly &= not (self._cards.followers or self._hooks.extra_plays)
        derive("_player_count_problems", _gather_objections(self))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, plugins: Plugins = ()) -> "Rules":
        """Read a config. `plugins` adds house rules and editions that are not installed."""
        return shared_rules(read_config(data, PluginFinder(plugins)))

    def to_dict(self) -> dict[str, Any]:
        """Every option, resolved, as plain JSON data that `from_dict` reads back.

        Under an edition it names the preset, and leaves out the keys that the edition refuses.
        """
        config = write_options(self.options)
        variants = {variant.name: to_json_data(variant) for variant in self.variants}
        if edition := self.edition:
            kept = {key: value for key, value in config.items() if key not in edition.refuses}
            config = {"preset": edition.name, **kept}
            catalog = PluginFinder(map(type, self.variants))
            for name in read_switches(edition.preset.get("variants", ()), catalog):
                variants.setdefault(name, False)
        return {**config, "variants": variants}

    def points(self, card: Card | str) -> int:
        """What a card scores."""
        if face := self.faces.get(to_card(card)):
            return face.points
        raise ConfigError(f"these rules have no card {card}")

    def rulebook(self, lang: Lang = "en") -> str:
        """This table's rules as Markdown, for its players."""
        setup = ParsedConfig(self.options, self.variants, self.edition)
        return write_rulebook(setup, self._cards, language_of(lang))

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The numbers of players that can start a match."""
        return tuple(
            players for players in _counts(self) if not player_count_problem(self, players)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules.from_dict, plugins=list(map(type, self._plugins))), (self.to_dict(),)


# Keyed by the plugins' classes too, which equal rules need not share.
_in_use: "WeakValueDictionary[ParsedConfig, Rules]" = WeakValueDictionary()
_recent: deque[Rules] = deque(maxlen=16)  # so that opening one save after another is quick


def shared_rules(setup: ParsedConfig) -> Rules:
    """The look-up tables take 100 kB, so tables with the same setup share one `Rules`."""
    rules = _in_use.get(setup)
    if rules is None:
        rules = Rules(_options=setup.options, _variants=setup.variants, _edition=setup.edition)
        _in_use[setup] = rules
        _recent.append(rules)
    return rules


def player_count_problem(rules: Rules, players: object) -> Phrase | None:
    """Why this many cannot sit at the table."""
    count, options = as_int(players), rules.options
    if count is None or count not in _counts(rules):
        message = N_("a table has {fewest} to {most} players, not {players}")
        limits = {"fewest": MIN_PLAYERS, "most": options.max_players}
        return Phrase(message, players=number_repr(players), **limits)
    if len(rules.deck) <= (dealt := count * options.hand_size):
        message = N_(
            "{hands} hands of {size} need a deck of more than {dealt} cards, "
            "and this one has {deck}"
        )
        return Phrase(
            message, hands=count, size=options.hand_size, dealt=dealt, deck=len(rules.deck)
        )
    return rules._player_count_problems.get(count)


def _counts(rules: Rules) -> range:
    return range(MIN_PLAYERS, rules.options.max_players + 1)


def _gather_objections(rules: Rules) -> dict[int, Phrase]:
    objections: dict[int, Phrase] = {}
    for variant, refuse_players in rules._hooks.refuse_players.items():
        for players in _counts(rules):
            if reason := refuse_players(rules, players):
                why = Phrase("{variant}: {reason}", variant=variant, reason=Phrase(reason))
                objections.setdefault(players, why)
    if len(objections) == len(_counts(rules)):
        raise ConfigError(str(objections[rules.options.max_players]))
    return objections
