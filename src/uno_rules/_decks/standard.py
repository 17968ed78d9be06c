"""The standard game's cards, described like any others."""

from .._values.cards import COLORS, Card
from .faces import Face

RANKS = (*"0123456789", "S", "R", "+2")
STANDARD_CARDS = (
    *(Card(color, rank) for color in COLORS for rank in RANKS),
    Card(None, "W"),
    Card(None, "W+4"),
)
SYMBOL_RANKS = ("S", "R")
"""The ranks that `match_symbols` is about."""

Counts = tuple[tuple[Card, int], ...]

# Copies of each 1 to 9 in a colour, of W, and of W+4.
_COPIES = {"compact": (1, 8, 4), "classic": (2, 4, 4), "extended": (2, 8, 8)}
DECK_NAMES = tuple(_COPIES)


def standard_faces(deck: str | Counts, action_points: int, wild_points: int) -> list[Face]:
    """All 54 standard faces, in the order in which the deck is laid out before a shuffle."""
    counts = _named_counts(deck) if isinstance(deck, str) else dict(deck)
    symbol_points = {False: action_points, True: wild_points}
    return [
        Face(
            card,
            counts.get(card, 0),
            symbol_points[card.is_wild] if card.number is None else card.number,
            penalty={"+2": 2, "W+4": 4}.get(card.rank, 0),
            skips=int(card.rank == "S"),
            reverses=card.rank == "R",
            challengeable=card.rank == "W+4",
        )
        for card in STANDARD_CARDS
    ]


def _named_counts(name: str) -> dict[Card, int]:
    """How many of each standard card one of the named decks holds."""
    numbers, wilds, draw_fours = _COPIES[name]
    by_rank = {"0": 1, "S": 2, "R": 2, "+2": 2, "W": wilds, "W+4": draw_fours}
    return {card: by_rank.get(card.rank, numbers) for card in STANDARD_CARDS}
