"""Cards: their notation, and the faces that say what they do."""

import re
import threading
from collections.abc import Iterable, Mapping, Sequence
from weakref import WeakValueDictionary

import attrs

from .._integers import as_int_if_possible
from .._text import N_, short_repr
from .._words.languages import AnyRules, Lang, language_of
from .._words.phrases import card_name
from .card_svg import draw_card
from .errors import NotationError, notation_error

COLORS = ("red", "yellow", "green", "blue")
MAX_CARDS = 1000

COLOR_WORD = "[a-z]{2,16}"
_LETTER_OF = {color: color[0].upper() for color in COLORS}
_COLOR_OF = {letter: color for color, letter in _LETTER_OF.items()}
_COLORED_RANK = r"\+?(?:0|[1-9][0-9]?)|[A-VX-Z][A-Z0-9+]{0,15}"
_WILD_RANK = r"W(?:\+[1-9][0-9]?|[A-Z][A-Z0-9+]{0,15})?"

# Every card in use. Weak, so that text from players cannot fill the memory with invented cards.
_interned: "WeakValueDictionary[tuple[str | None, str], Card]" = WeakValueDictionary()
_interning = threading.Lock()


def _is_well_formed(color: object, rank: object) -> bool:
    if color is not None and not (isinstance(color, str) and re.fullmatch(COLOR_WORD, color)):
        return False
    pattern = _WILD_RANK if color is None else _COLORED_RANK
    return isinstance(rank, str) and bool(re.fullmatch(pattern, rank))


class _WithText:
    """A slot for a card's notation, declared here so that it is not an attrs field."""

    __slots__ = ("_text",)
    _text: str


# Any comparison method here would slow every `in`, `count` and `remove` on a hand.
@attrs.frozen(eq=False, init=False, repr=False)
class Card(_WithText):
    """A card. Equal cards are one object, so `is` and `==` agree.

    `str(card)` is its notation, which [`parse_card`][uno_rules.parse_card] reads. A colour or a
    rank that is not well formed is a `NotationError`.
    """

    color: str | None
    """`red`, `yellow`, `green`, `blue` or a plugin's own colour; `None` for a wild."""
    rank: str
    """`0` to `9`, `S`, `R`, `+2` or a plugin's own. A wild's is its whole text, such as `W+4`."""

    def __new__(cls, color: str | None, rank: str) -> "Card":
        if not _is_well_formed(color, rank):
            raise NotationError(
                f"no card has the colour {short_repr(color)} and the rank {short_repr(rank)}; "
                "write one like Card('red', '5') or Card(None, 'W+4')"
            )
        card = object.__new__(cls)
        object.__setattr__(card, "color", color)
        object.__setattr__(card, "rank", rank)
        prefix = _LETTER_OF.get(color, f"{color}:") if color else ""
        object.__setattr__(card, "_text", prefix + rank)
        with _interning:
            return _interned.setdefault((color, rank), card)

    @property
    def is_wild(self) -> bool:
        """Whether the card has no colour of its own."""
        return self.color is None

    @property
    def number(self) -> int | None:
        """The face value of a number card; `None` for any other."""
        return int(self.rank) if self.rank.isdigit() else None

    def name(self, lang: Lang = "en", *, rules: AnyRules | None = None) -> str:
        """Say what players call the card, such as "red 5" or "紅色 5".

        `rules` brings the names that a table gives its cards, by `cards` or by a plugin.
        """
        return card_name(self.color, self.rank, language_of(lang, rules))

    def svg(
        self, lang: Lang = "en", *, rules: AnyRules | None = None, colors: Sequence[str] = COLORS
    ) -> str:
        """Draw the card, 60 by 90 pixels. Each colour has a shape too, for those who cannot see it.

        `rules` brings the table's own names and symbols. A wild shows `colors`, as in a view.
        """
        return draw_card(self.color, self.rank, language_of(lang, rules), colors or COLORS)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Card {self}>"

    def __reduce__(self) -> tuple[type["Card"], tuple[str | None, str]]:
        return Card, (self.color, self.rank)


STANDARD_CARDS = (
    *(Card(color, rank) for color in COLORS for rank in (*"0123456789", "S", "R", "+2")),
    Card(None, "W"),
    Card(None, "W+4"),
)
SYMBOL_RANKS = ("S", "R")
"""The ranks that `match_symbols` is about."""
Cards = str | Iterable[Card | str]


def parse_card(text: str) -> Card:
    """Read a card's notation, such as `R5`, `g+2`, `W+4` or `pink:3`, in either case.

    Other text is a `NotationError`. Whether any deck holds the card is not checked.
    """
    word = text.strip().upper() if isinstance(text, str) and text.isascii() else ""
    color: str | None
    if ":" in word:
        color, _, rank = word.partition(":")
        color = color.lower()
    elif word[:1] in _COLOR_OF:
        color, rank = _COLOR_OF[word[0]], word[1:]
    else:
        color, rank = None, word
    if known := _interned.get((color, rank)):
        return known
    if not _is_well_formed(color, rank):
        message = N_("{text} is not a card; write one like R5, GS, YR, B+2, W or W+4")
        raise notation_error(message, text=short_repr(text))
    return Card(color, rank)


def to_card(card: Card | str) -> Card:
    return card if isinstance(card, Card) else parse_card(card)


def to_cards(cards: Cards) -> tuple[Card, ...]:
    """Convert `"R5 G7"`, or a sequence of cards or of their texts, to a tuple of cards."""
    if type(cards) is tuple and set(map(type, cards)) == {Card}:
        return cards
    if not isinstance(cards, Iterable):
        message = N_("{text} is not a list of cards; write one like 'R5 G7 W+4'")
        raise notation_error(message, text=short_repr(cards))
    return tuple(map(to_card, cards.split() if isinstance(cards, str) else cards))


def sort_cards(cards: Cards) -> tuple[Card, ...]:
    """Sort cards as people hold a hand: by colour, numbers before actions, and wilds last.

    Examples:
        >>> uno.sort_cards("W RS B2 R9")
        (<Card R9>, <Card RS>, <Card B2>, <Card W>)
    """
    return tuple(sorted(to_cards(cards), key=_sort_key))


def _sort_key(card: Card) -> tuple[object, ...]:
    """Order by colour, then by kind of card, then by its number or the size of its penalty."""
    color_order = COLORS.index(card.color) if card.color in COLORS else len(COLORS)
    if card.rank.isdigit():
        kind_order, symbol, digits = 0, "", card.rank
    else:
        symbol, _, digits = card.rank.partition("+")
        kind_order = {"S": 1, "R": 2, "": 3, "W": 3}.get(symbol, 4)
    return card.is_wild, color_order, card.color or "", kind_order, symbol, len(digits), digits


def cards_to_text(cards: Iterable[Card]) -> str:
    return " ".join([card._text for card in cards])


def without(cards: tuple[Card, ...], removed: Iterable[Card]) -> tuple[Card, ...]:
    """Take one copy of each removed card out; `ValueError` if one is missing."""
    rest = [*cards]
    for card in removed:
        rest.remove(card)
    return tuple(rest)


# What a card does. This is all that the engine knows of one.


def _to_names(
    name: str | Mapping[str, str] | Iterable[tuple[str, str]],
) -> tuple[tuple[str, str], ...]:
    """Pairs of a language's tag and a name. The tag of a name for all languages is empty."""
    return (("", name),) if isinstance(name, str) else tuple(dict(name).items())


@attrs.frozen
class Face:
    """One kind of card and what it does, such as `Face("R+6", copies=2, points=30, penalty=6)`.

    Attributes:
        points: What it scores in a hand at the end of a round.
        penalty: The cards that it adds to the next seat's penalty.
        penalty_unit: What narration counts its penalty in: `cards`, `presses`, or `until_color`
            for a draw that goes on until the colour comes. It changes nothing in the game.
        skips: The seats that it skips, at most all the others.
        challengeable: Whether playing it can be a bluff, as with a +4. It needs a `penalty`.
        names_color: For a wild: whether its play names a colour. If not, no colour is in force
            until one is set.
        changes_color: For a coloured card: whether its play names a colour, like the Jack in
            Mau-Mau. As the opening card it keeps its own.
        opens: Whether it may open a round. A wild with a penalty never does.
        alone: Whether it is never part of a play of several cards.
        own_penalty: Whether its penalty is of its own kind: it answers no penalty, and no card
            answers it.
        takes_along: Any of these cards in its player's hand go under it, and do nothing. It
            needs `alone`.
        turns_over: Whether it turns all cards over, in a deck that has backs.
        on_back: For `replace_deck`: whether these copies are on the backs of the cards.
        name: What this table calls the card's rank: text, or a dict of texts by language. Without
            one, the catalogues name it.
    """

    card: Card = attrs.field(converter=to_card)
    copies: int = attrs.field(converter=as_int_if_possible)
    points: int = attrs.field(converter=as_int_if_possible)
    penalty: int = attrs.field(default=0, kw_only=True, converter=as_int_if_possible)
    skips: int = attrs.field(default=0, kw_only=True, converter=as_int_if_possible)
    reverses: bool = attrs.field(default=False, kw_only=True)
    challengeable: bool = attrs.field(default=False, kw_only=True)
    names_color: bool = attrs.field(default=True, kw_only=True)
    opens: bool = attrs.field(default=True, kw_only=True)
    alone: bool = attrs.field(default=False, kw_only=True)
    own_penalty: bool = attrs.field(default=False, kw_only=True)
    takes_along: tuple[Card, ...] = attrs.field(default=(), kw_only=True, converter=to_cards)
    turns_over: bool = attrs.field(default=False, kw_only=True)
    on_back: bool = attrs.field(default=False, kw_only=True)
    changes_color: bool = attrs.field(default=False, kw_only=True)
    penalty_unit: str = attrs.field(default="cards", kw_only=True)
    name: tuple[tuple[str, str], ...] = attrs.field(default=(), kw_only=True, converter=_to_names)

    @property
    def needs_color(self) -> bool:
        """Whether a play that ends on this card must name a colour."""
        return self.names_color if self.card.is_wild else self.changes_color


def _to_card_set(cards: Iterable[Card | str]) -> frozenset[Card]:
    return frozenset(map(to_card, cards))


@attrs.frozen
class Followers:
    """What may follow a first card in one play. The hook `followers` returns one."""

    cards: frozenset[Card] = attrs.field(converter=_to_card_set)
    """The cards, or their texts, of which any selection may follow."""
    max_cards: int = attrs.field(converter=as_int_if_possible)
    """The size of the largest play, the first card included."""
