"""Reading the option `deck`."""

from collections.abc import Mapping

from .._decks.standard import DECK_NAMES, STANDARD_CARDS, Counts
from .._values.cards import MAX_CARDS, Card
from .._values.errors import ConfigError
from .._words.text import show
from .fields import read_card, read_value, read_word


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
