"""Cards and their notation."""

import re
import threading
from collections.abc import Iterable
from weakref import WeakValueDictionary

import attrs

from .._util.text import N_, short_repr
from .._words.card_names import card_name
from .._words.languages import Lang, language_of
from .._words.phrases import Narrator
from .card_svg import draw_card
from .errors import NotationError, notation_error

COLORS = ("red", "yellow", "green", "blue")
MAX_CARDS = 1000

COLOR_WORD = "[a-z]{2,16}"
_LETTER_OF = {color: color[0].upper() for color in COLORS}
_COLOR_OF = {letter: color for color, letter in _LETTER_OF.items()}
_COLORED_RANK = r"\+?(?:0|[1-9][0-9]?)|[A-VX-Z][A-Z0-9+]{0,15}"
_WILD_RANK = r"W(?:\+[1-9][0-9]?|[A-Z][A-Z0-9+]{0,15})?"

# Weak, so that text from strangers cannot fill the memory with invented cards.
_interned: "WeakValueDictionary[tuple[str | None, str], Card]" = WeakValueDictionary()
_interning = threading.Lock()


class _WithText:
    """Keeps a card's text out of its attrs fields."""

    __slots__ = ("_text",)
    _text: str


# Any comparison method here would slow every `in`, `count` and `remove` on a hand.
@attrs.frozen(eq=False, init=False, repr=False)
class Card(_WithText):
    """A card. Equal cards are one object."""

    color: str | None
    """`red`, `yellow`, `green`, `blue` or a plugin's own colour; `None` for a wild."""
    rank: str
    """`0` to `9`, `S`, `R`, `+2`; a wild's rank is its whole text, such as `W+4`."""

    def __new__(cls, color: str | None, rank: str) -> "Card":
        if not _well_formed(color, rank):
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

    def name(self, lang: Lang = "en") -> str:
        """What players call it: "red 5", "紅色 5"."""
        return card_name(self.color, self.rank, language_of(lang))

    def svg(self, lang: Lang = "en") -> str:
        """A picture, 60 by 90 pixels. Each colour has a shape too, so it reads without colour."""
        return draw_card(self.color, self.rank, language_of(lang))

    def _repr_svg_(self) -> str:
        return self.svg()

    def _format_with(self, narrator: Narrator, how: str) -> str:
        return self._text if narrator.language._is_english else self.name(narrator.language)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Card {self}>"

    def __reduce__(self) -> tuple[type["Card"], tuple[str | None, str]]:
        return Card, (self.color, self.rank)


Cards = str | Iterable[Card | str]


def parse_card(text: str) -> Card:
    """Read a card such as `R5`, `g+2` or `W+4`. Whether a deck holds it is not checked."""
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
    if not _well_formed(color, rank):
        message = N_("{text} is not a card; write one like R5, GS, YR, B+2, W or W+4")
        raise notation_error(message, text=short_repr(text))
    return Card(color, rank)


def to_card(card: Card | str) -> Card:
    return card if isinstance(card, Card) else parse_card(card)


def to_cards(cards: Cards) -> tuple[Card, ...]:
    """Take `"R5 G7"` as well as a sequence of cards or of their texts."""
    if type(cards) is tuple and set(map(type, cards)) == {Card}:
        return cards
    if not isinstance(cards, Iterable):
        raise NotationError(
            f"{short_repr(cards)} is not a list of cards; write one like 'R5 G7 W+4'"
        )
    return tuple(map(to_card, cards.split() if isinstance(cards, str) else cards))


def sort_cards(cards: Cards) -> tuple[Card, ...]:
    """The order in which people hold a hand: by colour, numbers before actions, wilds last."""
    return tuple(sorted(to_cards(cards), key=_place_in_hand))


def _place_in_hand(card: Card) -> tuple[object, ...]:
    color = COLORS.index(card.color) if card.color in COLORS else len(COLORS) + card.is_wild
    symbol, _, size = ("", "", card.rank) if card.rank.isdigit() else card.rank.partition("+")
    kind = 0 if card.rank.isdigit() else {"S": 1, "R": 2, "": 3, "W": 3}.get(symbol, 4)
    return color, card.color or "", kind, symbol, len(size), size


def cards_to_text(cards: Iterable[Card]) -> str:
    return " ".join([card._text for card in cards])


def without(cards: tuple[Card, ...], removed: Iterable[Card]) -> tuple[Card, ...]:
    """Take one copy of each removed card out; `ValueError` if one is missing."""
    rest = [*cards]
    for card in removed:
        rest.remove(card)
    return tuple(rest)


def _well_formed(color: object, rank: object) -> bool:
    if not isinstance(rank, str):
        return False
    if color is None:
        return bool(re.fullmatch(_WILD_RANK, rank))
    return bool(
        isinstance(color, str)
        and re.fullmatch(COLOR_WORD, color)
        and re.fullmatch(_COLORED_RANK, rank)
    )
