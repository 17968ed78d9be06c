"""`Rules`: a table's options and variants, with the look-up tables that make play fast."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any

import attrs

from .._values.answers import Face, Followers
from .._values.cards import MAX_CARDS, Card, to_card
from .._values.errors import ConfigError, PluginError
from .._values.plain import plain
from .._values.repertoire import Repertoires
from .._values.text import fold, listed, show
from .binding import Hooks, bind_hooks
from .decks import standard_faces
from .discovery import Plugins, read_variants, variant_names
from .fields import fields_of, match_names
from .options import Options, read_options, write_options
from .variant import Variant

MIN_PLAYERS, MAX_PLAYERS = 2, 10
_OPTION_KEYS = ("preset", *fields_of(Options))


def _by_name_and_options(variants: tuple[Variant, ...]) -> tuple[object, ...]:
    return tuple((variant.name, attrs.astuple(variant)) for variant in variants)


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
    _hooks: Hooks = attrs.field(init=False, eq=False, repr=False)
    faces: Mapping[Card, Face] = attrs.field(init=False, eq=False, repr=False)
    """Every kind of card that these rules know."""
    deck: tuple[Card, ...] = attrs.field(init=False, eq=False, repr=False)
    """All cards, those of the variants included."""
    colors: tuple[str, ...] = attrs.field(init=False, eq=False, repr=False)
    """The colours that a wild may name."""
    _matches: dict[str | None, dict[str, frozenset[Card]]] = attrs.field(
        init=False, eq=False, repr=False
    )
    _followers: dict[Card, Followers] = attrs.field(init=False, eq=False, repr=False)
    _repertoires: Repertoires = attrs.field(init=False, eq=False, repr=False)
    _objections: dict[int, str] = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        def derive(name: str, value: object) -> None:
            object.__setattr__(self, name, value)

        derive("_hooks", bind_hooks(self.variants))
        derive("faces", MappingProxyType(_gather_faces(self.options, self._hooks)))
        derive("deck", tuple(f.card for f in self.faces.values() for _ in range(f.copies)))
        derive("colors", tuple(dict.fromkeys(card.color for card in self.faces if card.color)))
        derive("_matches", _match_table(self))
        derive("_followers", _gather_followers(self))
        derive("_repertoires", Repertoires(tuple(self.faces), self.colors))
        derive("_objections", _gather_objections(self))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, plugins: Plugins = ()) -> "Rules":
        """Read a config. `plugins` adds variant classes that are not installed."""
        plugins = tuple(plugins)
        _refuse_misplaced_keys(data, plugins)
        config = match_names(data, (*_OPTION_KEYS, "variants", "$schema"), "")
        config.pop("$schema", None)
        variants = read_variants(config.pop("variants", ()), plugins)
        return assemble(read_options(config), variants)

    def to_dict(self) -> dict[str, Any]:
        """Every option, resolved, as plain JSON data that `from_dict` reads back."""
        variants = {variant.name: plain(variant) for variant in self.variants}
        return {**write_options(self.options), "variants": variants}

    def points(self, card: Card | str) -> int:
        """What a card scores."""
        if face := self.faces.get(to_card(card)):
            return face.points
        raise ConfigError(f"these rules have no card {card}")

    @property
    def player_counts(self) -> tuple[int, ...]:
        """The numbers of players that can start a match."""
        counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
        return tuple(players for players in counts if not objection_to(self, players))

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.options, self.variants)


def assemble(options: Options, variants: tuple[Variant, ...]) -> Rules:
    return Rules(_options=options, _variants=variants)


@lru_cache(maxsize=32)
def _unpickle(options: Options, variants: tuple[Variant, ...]) -> Rules:
    return assemble(options, variants)


def objection_to(rules: Rules, players: object) -> str | None:
    """Why this many cannot sit at the table."""
    if type(players) is not int or not MIN_PLAYERS <= players <= MAX_PLAYERS:
        return f"a table has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {show(players)}"
    if len(rules.deck) <= (dealt := players * rules.options.hand_size):
        return (
            f"{players} hands of {rules.options.hand_size} need a deck of more than {dealt} cards, "
            f"and this one has {len(rules.deck)}"
        )
    return rules._objections.get(players)


def _refuse_misplaced_keys(data: Mapping[str, Any], plugins: Plugins) -> None:
    """Both slips are easy to make in TOML, and deserve more than "unknown key"."""
    options = set(map(fold, _OPTION_KEYS))
    keys = _by_fold(data)
    inside = _by_fold(data[keys["variants"]]) if "variants" in keys else {}
    if keys.keys() <= {*options, "variants"} and not inside:
        return  # without the slow search for installed variants
    variants = set(map(fold, variant_names(plugins)))
    if outside := keys.keys() & (variants - options):
        raise ConfigError(f"{show(keys[min(outside)])} is a variant; move it under [variants]")
    if strays := inside.keys() & (options - variants):
        raise ConfigError(f"{show(inside[min(strays)])} is not a variant; move it above [variants]")


def _by_fold(table: object) -> dict[str, str]:
    names = table if isinstance(table, Mapping) else ()
    return {fold(name): name for name in names if isinstance(name, str)}


def _gather_faces(options: Options, hooks: Hooks) -> dict[Card, Face]:
    faces = standard_faces(options.deck, options.points.action, options.points.wild)
    for variant, add_cards in hooks.add_cards.items():
        for face in add_cards() or ():
            if face.card in faces:
                raise PluginError(f"variant {variant!r} adds {face.card}, which is already defined")
            faces[face.card] = face
    if (total := sum(face.copies for face in faces.values())) > MAX_CARDS:
        raise ConfigError(
            f"with the cards of {listed(hooks.add_cards)} the deck holds {total:,}; "
            f"the most is {MAX_CARDS:,}"
        )
    return faces


def _match_table(rules: Rules) -> dict[str | None, dict[str, frozenset[Card]]]:
    """The cards that may be played, by the colour in force and the top card's rank."""
    by_rank: dict[str, set[Card]] = {card.rank: set() for card in rules.faces}
    for card in rules.faces:
        if rules.options.match_symbols or card.rank not in ("S", "R"):
            by_rank[card.rank].add(card)
    table: dict[str | None, dict[str, frozenset[Card]]] = {}
    for color in rules.colors:
        by_color = frozenset(card for card in rules.faces if card.color in (color, None))
        table[color] = {rank: by_color | same_rank for rank, same_rank in by_rank.items()}
    return table


def _gather_followers(rules: Rules) -> dict[Card, Followers]:
    gathered = {}
    for card in rules.faces:
        answers = {
            variant: answer
            for variant, followers in rules._hooks.followers.items()
            if (answer := followers(card, rules.faces))
        }
        if len(answers) > 1:
            raise ConfigError(
                f"the variants {listed(map(repr, answers))} each say what may follow {card}; "
                "switch on only one of them"
            )
        if answers:
            (gathered[card],) = answers.values()
    return gathered


def _gather_objections(rules: Rules) -> dict[int, str]:
    counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    objections: dict[int, str] = {}
    for variant, refuse_players in rules._hooks.refuse_players.items():
        for players in counts:
            if reason := refuse_players(rules, players):
                objections.setdefault(players, f"{variant}: {reason}")
    if len(objections) == len(counts):
        raise ConfigError(objections[MAX_PLAYERS])
    return objections
