"""The named decks, tables of counts, and what the standard cards do."""

from collections.abc import Mapping

from .._values.answers import Face
from .._values.cards import MAX_CARDS, STANDARD_CARDS, Card
from .._values.errors import ConfigError
from .._values.text import show
from .fields import read_card, read_value, read_word

Counts = tuple[tuple[Card, int], ...]

# Copies of each 1 to 9 in a colour, of W, and of W+4.
_COPIES = {"compact": (1, 8, 4), "classic": (2, 4, 4), "extended": (2, 8, 8)}
DECK_NAMES = tuple(_COPIES)
_PENALTIES = {"+2": 2, "W+4": 4}


def read_deck(value: object) -> str | Counts:
    """A deck's name, or its table of counts in the standard order."""
    if not isinstance(value, Mapping):
        return read_word(DECK_NAMES, value, "deck")
    counts: dict[Card, int] = {}
    for key, copies in value.items():
        card = read_card(key, "deck")
        if card not in STANDARD_CARDS:
            raise ConfigError(
                f"deck cannot hold {show(key)}; use R, Y, G or B with 0 to 9, S, R or +2, "
                "or W or W+4. Other cards come from variants"
            )
        if card in counts:
            raise ConfigError(f"{card} is given twice in deck, once as {show(key)}; remove one")
        counts[card] = read_value(int, copies, f"deck.{card}", (0, MAX_CARDS))
    if (total := sum(counts.values())) > MAX_CARDS:
        raise ConfigError(f"deck holds {total:,} cards; the most is {MAX_CARDS:,}")
    if len({card.number for card in counts if counts[card]} - {None}) < 2:
        raise ConfigError("deck needs number cards of at least two values, to settle who starts")
    return tuple((card, counts[card]) for card in STANDARD_CARDS if counts.get(card))


def standard_faces(deck: str | Counts, action_points: int, wild_points: int) -> dict[Card, Face]:
    """All 54 standard faces, in the order in which the deck is laid out before a shuffle."""
    counts = _named_counts(deck) if isinstance(deck, str) else dict(deck)
    faces = {}
    for card in STANDARD_CARDS:
        symbol_points = wild_points if card.is_wild else action_points
        faces[card] = Face(
            card,
            counts.get(card, 0),
            symbol_points if card.number is None else card.number,
            penalty=_PENALTIES.get(card.rank, 0),
            skips=int(card.rank == "S"),
            reverses=card.rank == "R",
        )
    return faces


def _named_counts(name: str) -> dict[Card, int]:
    numbers, wilds, draw_fours = _COPIES[name]
    by_rank = {"0": 1, "S": 2, "R": 2, "+2": 2, "W": wilds, "W+4": draw_fours}
    return {card: by_rank.get(card.rank, numbers) for card in STANDARD_CARDS}
