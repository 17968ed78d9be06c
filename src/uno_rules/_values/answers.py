"""The other values with which variants answer hooks."""

from collections.abc import Iterable
from enum import StrEnum

import attrs

from .cards import Card, to_card


@attrs.frozen
class Face:
    """One kind of card: how many the deck holds, what it scores and what it does."""

    card: Card = attrs.field(converter=to_card)
    copies: int
    points: int
    penalty: int = attrs.field(default=0, kw_only=True)
    """Cards that it adds to the next seat's penalty."""
    skips: int = attrs.field(default=0, kw_only=True)
    """Seats that it skips, at most all the others."""
    reverses: bool = attrs.field(default=False, kw_only=True)


def _card_set(cards: Iterable[Card | str]) -> frozenset[Card]:
    return frozenset(map(to_card, cards))


@attrs.frozen
class Followers:
    """What may follow a first card in one play."""

    cards: frozenset[Card] = attrs.field(converter=_card_set)
    max_cards: int
    """The size of the largest play, the first card included."""


class DrawStep(StrEnum):
    """How a turn goes on after a card is drawn."""

    AGAIN = "again"
    """Draw another card at once. With nothing left to draw, this is `PLAY_OR_PASS`."""
    END_TURN = "end_turn"
    """The next seat is on turn."""
    PLAY_OR_PASS = "play_or_pass"
    """Phase `drawn`: play a drawn card, or pass."""
    PLAY_OR_DRAW = "play_or_draw"
    """Phase `drawn`: play a drawn card, or draw on; pass only when nothing is left to draw."""
    MUST_PLAY = "must_play"
    """Phase `drawn`: play a drawn card; pass only when none is playable."""
