"""`Rules`: a table's options and plugins, with the look-up tables that make play fast."""

import os
from collections import deque
from collections.abc import Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, Self
from weakref import WeakValueDictionary

import attrs

from ._config.config_files import read_config_file
from ._config.config_types import Config
from ._config.options import MIN_PLAYERS, Options
from ._config.reading import ParsedConfig, read_config
from ._config.setting_changes import change_settings
from ._config.writing import write_config, write_shortest_config
from ._deck.building import build_card_lookups
from ._deck.lookups import CardLookups
from ._integers import as_int
from ._plugins.binding import Hooks, Listener
from ._plugins.discovery import PluginFinder
from ._plugins.variant import Edition, Plugins, Variant
from ._rulebook.writing import write_rulebook
from ._text import N_, normalize_name, printable
from ._values.cards import Card, Face, to_card
from ._values.errors import ConfigError, quoted_number
from ._values.json_data import comparison_key, to_json_data
from ._words.languages import Lang, TableWords, folders_beside, language_of
from ._words.phrases import Phrase


def _compared(parsed: ParsedConfig) -> tuple[object, ...]:
    """Plugins are compared by name and options: not by their classes, nor by their `__eq__`."""
    plugins = [(plugin.name, comparison_key(to_json_data(plugin))) for plugin in parsed.plugins]
    return parsed.options, parsed.edition is None, *plugins


def _derived(repr: bool = False) -> Any:
    """Declare a field that is worked out from the config, and so is not compared."""
    return attrs.field(init=False, eq=False, repr=repr)


@attrs.frozen(kw_only=True, cache_hash=True)
class Rules:
    """Everything that a table has agreed on: its options, house rules and edition.

    `Rules()` is the `default` preset. Make any other with [`from_dict`][uno_rules.Rules.from_dict]
    or [`load_rules`][uno_rules.load_rules]. Rules are frozen, hashable and picklable, and equal
    when their options and the names and options of their plugins are.
    """

    options: Options = _derived(repr=True)
    """The base game's options by their config keys, such as `rules.options.hand_size`."""
    variants: tuple[Variant, ...] = _derived()
    """The house rules that are on, in the order of their names."""
    edition: Edition | None = _derived()
    """The plugin that brought the preset, or `None` under `default` and `classic`."""
    plugins: tuple[Variant, ...] = _derived(repr=True)
    """The edition and the house rules, in the order in which their hooks are asked."""
    faces: Mapping[Card, Face] = _derived()
    """What each kind of card scores and does, for both sides of two-sided cards."""
    deck: tuple[Card, ...] = _derived()
    """All cards as a round begins, those of plugins included."""
    colors: tuple[str, ...] = _derived()
    """The colours that a wild may name as a round begins."""
    _parsed: ParsedConfig = attrs.field(
        default=ParsedConfig(), alias="_parsed", eq=_compared, repr=False
    )
    _hook_listener: Listener | None = attrs.field(
        default=None, alias="_hook_listener", eq=False, repr=False
    )
    _plugins_with_memory: tuple[Variant, ...] = _derived()
    _hooks: Hooks = _derived()
    _cards: CardLookups = _derived()
    _words: TableWords = _derived()
    _player_count_problems: dict[int, Phrase] = _derived()

    def __new__(cls, *args: object, **fields: object) -> Self:
        """Point to `from_dict` when a config is passed. The real arguments are all private."""
        if args or not all(name.startswith("_") for name in fields):
            raise TypeError(
                "Rules() takes no arguments and gives the default preset; for other rules call "
                "Rules.from_dict({'preset': 'classic', 'hand_size': 5}) or load_rules(path)"
            )
        return object.__new__(cls)

    def __attrs_post_init__(self) -> None:
        derive = partial(object.__setattr__, self)
        for name in ("options", "variants", "edition", "plugins"):
            derive(name, getattr(self._parsed, name))
        derive("_plugins_with_memory", tuple(plugin for plugin in self.plugins if plugin.memory))
        derive("_hooks", Hooks(self.plugins, self._hook_listener))
        derive("_cards", build_card_lookups(self.options, self._hooks))
        derive("faces", MappingProxyType(self._cards.faces))
        derive("deck", self._cards.deck_sides[0].deck)
        derive("colors", self._cards.deck_sides[0].colors)
        names = [(card.rank, *name) for card, face in self.faces.items() for name in face.name]
        derive("_words", (folders_beside(*map(type, self.plugins)), tuple(dict.fromkeys(names))))
        derive("_player_count_problems", _ask_plugins_about_player_counts(self))

    @classmethod
    def from_dict(cls, data: Config | Mapping[str, Any], *, plugins: Plugins = ()) -> "Rules":
        """Make rules from a config.

        Args:
            data: A `preset`, the options that differ from it, and house rules under `variants`.
                Each house rule is `True`, `False` or a dict of its options, or `variants` is a
                list of names. [`Config`][uno_rules.Config] has every key.
            plugins: Classes of house rules and editions that are not installed.

        Raises:
            ConfigError: A key or a value is wrong. The message names it and what would be right.
            PluginError: A plugin that the config names is faulty.

        Examples:
            >>> rules = uno.Rules.from_dict(
            ...     {"preset": "classic", "hand_size": 5, "variants": {"jump_in": True}}
            ... )
            >>> len(rules.deck), rules.options.hand_size, rules.variants
            (108, 5, (JumpIn(wilds=False, during_penalty=True, cancels=False),))
            >>> uno.Rules.from_dict({"hand_sise": 5})
            Traceback (most recent call last):
            uno_rules.ConfigError: unknown key 'hand_sise'; did you mean 'hand_size'?
        """
        return shared_rules(read_config(data, PluginFinder(plugins)))

    def to_dict(self) -> dict[str, Any]:
        """Write every resolved option as plain JSON data, from which `from_dict` makes equal rules.

        Under an edition it names the preset, and leaves out the keys that the edition refuses.
        """
        return write_config(self._parsed)

    def with_setting(self, key: str, value: object) -> "Rules":
        """Make rules that differ from these in one key.

        Args:
            key: An option or a house rule, spelt as in a config. A dot leads into a table, as in
                `points.wild` or `stacking.mode`. Setting a house rule's option switches it on.
                Another `preset` keeps whatever these rules had changed from their own.
            value: The value as in a config, or text as a person types it: `"1,000"`, `"on"`,
                `"no"`, `"unset"`, `"{ wild = 40 }"`. `True` keeps a house rule's options.

        Raises:
            ConfigError: There is no such key, or the value does not fit it or the other rules.

        Examples:
            >>> rules = uno.Rules().with_setting("Hand size", "5")
            >>> rules.options.hand_size
            5
            >>> rules.with_setting("stacking.mode", "same").variants[0].mode
            'same'
        """
        return with_settings(self, {key: value})

    def points(self, card: Card | str) -> int:
        """What a card scores in a hand at the end of a round.

        Raises:
            ConfigError: These rules have no such card.
            NotationError: The text is not a card.
        """
        if face := self.faces.get(to_card(card)):
            return face.points
        raise ConfigError(f"these rules have no card {card}")

    def matching(self, color: str | None, top: Card) -> frozenset[Card]:
        """The cards that go on `top` while `color` is in force, with no penalty pending."""
        return self._cards.matches[color][top.rank]

    def has_hook(self, hook: str) -> bool:
        """Whether any of the `plugins` answers this hook, such as `"offer_actions"`."""
        return bool(getattr(self._hooks, hook))

    def plugin_acts_on(self, cards: tuple[Card, ...]) -> bool:
        """Whether any `on_play` or `on_any_play` is asked about a play of these cards."""
        return not self._cards.watched.isdisjoint(cards)

    @property
    def opening_cards(self) -> frozenset[Card]:
        """The cards that may open a round."""
        return self._cards.opening

    @property
    def deck_sides(self) -> tuple[tuple[Face, ...], ...]:
        """The faces on the fronts of the cards, then those on the backs if there are any."""
        return tuple(side.faces for side in self._cards.deck_sides)

    def rulebook(self, lang: Lang = "en", *, plain: bool = False) -> str:
        """Write these rules out for the players, with this table's cards and numbers.

        The text is Markdown, or with `plain`, plain text for a chat or a terminal.

        Raises:
            PluginError: A plugin's paragraph has a wrong condition or placeholder.
        """
        most_players = max(self.player_counts, default=self.options.max_players)
        language = language_of(lang, self)
        return write_rulebook(self._parsed, self._cards, most_players, language, plain)

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The numbers of players that can start a match, in rising order."""
        counts = range(MIN_PLAYERS, self.options.max_players + 1)
        return tuple(players for players in counts if not player_count_problem(self, players))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules.from_dict, plugins=list(map(type, self.plugins))), (self.to_dict(),)


_rules_in_use: "WeakValueDictionary[object, Rules]" = WeakValueDictionary()
_recent_rules: deque[Rules] = deque(maxlen=16)  # kept alive, so that the next save opens quickly


def shared_rules(parsed: ParsedConfig) -> Rules:
    """Make the rules of a config, or reuse identical ones: their look-up tables take 100 kB."""
    # Equal is not enough: it ignores the plugins' classes, and takes 1 for 1.0. A repr does not.
    key = parsed.options, *((type(it), repr(to_json_data(it))) for it in parsed.plugins)
    rules = _rules_in_use.get(key)
    if rules is None:
        rules = _rules_in_use[key] = Rules(_parsed=parsed)
        _recent_rules.append(rules)
    return rules


def load_rules(path: str | os.PathLike[str], *, plugins: Plugins = ()) -> Rules:
    """Read rules from a TOML or JSON file, or from `[tool.uno_rules]` in a `pyproject.toml`.

    The file has at most 1 MB, in UTF-8 or UTF-16. Its keys, `plugins` and the errors are those of
    [`Rules.from_dict`][uno_rules.Rules.from_dict]. A `ConfigError` names the file, and is also
    raised if that cannot be read or parsed.

    Examples:
        >>> with open("house.toml", "w") as file:
        ...     print('preset = "classic"', "[variants]", "jump_in = true", sep="\\n", file=file)
        >>> rules = uno.load_rules("house.toml")
        >>> len(rules.deck), [variant.name for variant in rules.variants]
        (108, ['jump_in'])
    """
    return load_with(path, {}, plugins)


def load_with(path: str | os.PathLike[str], keys: dict[str, Any], plugins: Plugins = ()) -> Rules:
    """`load_rules`, with these keys in place of the file's."""
    name = os.fsdecode(path)
    try:
        config = read_config_file(name)
        if isinstance(config, Mapping):
            config = {key: config[key] for key in config if normalize_name(key) not in keys} | keys
        return Rules.from_dict(config, plugins=plugins)
    except ConfigError as error:
        error.args = (f"{printable(name)}: {error}",)
        raise


def with_settings(rules: Rules, settings: Mapping[str, object], plugins: Plugins = ()) -> Rules:
    """`Rules.with_setting` for several keys at once, and with more plugins to choose from."""
    finder = PluginFinder([*map(type, rules.plugins), *plugins])
    return shared_rules(change_settings(rules._parsed, settings, finder))


def shortest_config(rules: Rules) -> dict[str, Any]:
    return write_shortest_config(rules._parsed)


def player_count_problem(rules: Rules, players: object) -> Phrase | None:
    """The reason why this many cannot play under these rules, or `None` if they can."""
    count, options = as_int(players), rules.options
    if count is None or not MIN_PLAYERS <= count <= options.max_players:
        message = N_("a table has {fewest} to {most} players, not {players}")
        limits = {"fewest": MIN_PLAYERS, "most": options.max_players}
        return Phrase(message, players=quoted_number(players), **limits)
    deck, dealt = len(rules.deck), count * options.hand_size
    if deck <= dealt:
        message = N_(
            "{hands} hands of {size} need a deck of more than {dealt} cards, "
            "and this one has {deck}"
        )
        return Phrase(message, hands=count, size=options.hand_size, dealt=dealt, deck=deck)
    return rules._player_count_problems.get(count)


def player_count_error(rules: Rules, problem: Phrase) -> ConfigError:
    """The error for a `player_count_problem`, with the keys that would mend it."""
    keys = ["hand_size", "decks"] if "dealt" in problem.params else ["max_players"]
    variant = problem.params.get("variant")
    error = ConfigError(problem, keys=[variant] if variant else keys)
    error._words = rules._words
    return error


def _ask_plugins_about_player_counts(rules: Rules) -> dict[int, Phrase]:
    """The first plugin's reason against each count. If no count is left, raise `ConfigError`."""
    counts = range(MIN_PLAYERS, rules.options.max_players + 1)
    problems: dict[int, Phrase] = {}
    for variant, refuse_players in rules._hooks.refuse_players.items():
        for players in counts:
            if reason := refuse_players(rules, players):
                problem = Phrase("{variant}: {reason}", variant=variant, reason=Phrase(reason))
                problems.setdefault(players, problem)
    if len(problems) == len(counts):
        raise player_count_error(rules, problems[rules.options.max_players])
    return problems
