"""The description of a card. It is all that the engine knows of one."""

from collections.abc import Iterable

import attrs

from .._util.integers import as_int_if_possible
from .._util.pickling import unpickle_with_defaults
from .._values.cards import Card, to_card, to_cards


@unpickle_with_defaults
@attrs.frozen
class Face:
    """One kind of card: how many the deck holds, what it scores and what it does."""

    card: Card = attrs.field(converter=to_card)
    copies: int = attrs.field(converter=as_int_if_possible)
    points: int = attrs.field(converter=as_int_if_possible)
    penalty: int = attrs.field(default=0, kw_only=True, converter=as_int_if_possible)
    """Cards that it adds to the next seat's penalty."""
    skips: int = attrs.field(default=0, kw_only=True, converter=as_int_if_possible)
    """Seats that it skips, at most all the others."""
    reverses: bool = attrs.field(default=False, kw_only=True)
    """Whether it turns the direction."""
    challengeable: bool = attrs.field(default=False, kw_only=True)
    """Whether playing it can be a bluff, as with a +4. It needs a penalty."""
    names_color: bool = attrs.field(default=True, kw_only=True)
    """For a wild: whether its play names a colour. If not, none is in force until one is set."""
    opens: bool = attrs.field(default=True, kw_only=True)
    """Whether it may open a round. A wild with a penalty never does."""
    alone: bool = attrs.field(default=False, kw_only=True)
    """Whether it is never part of a several-card play."""
    own_penalty: bool = attrs.field(default=False, kw_only=True)
    """Whether its penalty is of its own kind: it answers no penalty, and no card answers it."""
    takes_along: tuple[Card, ...] = attrs.field(default=(), kw_only=True, converter=to_cards)
    """Any of these in its player's hand go under it, and do nothing. It needs `alone`."""
    turns_over: bool = attrs.field(default=False, kw_only=True)
    """Whether it turns all cards over, in a deck that has backs."""
    on_back: bool = attrs.field(default=False, kw_only=True)
    """For `replace_deck`: whether these copies are on the backs of the cards."""


def _card_set(cards: Iterable[Card | str]) -> frozenset[Card]:
    return frozenset(map(to_card, cards))


@attrs.frozen
class Followers:
    """What may follow a first card in one play."""

    cards: frozenset[Card] = attrs.field(converter=_card_set)
    max_cards: int = attrs.field(converter=as_int_if_possible)
    """The size of the largest play, the first card included."""
