"""The base game's cards, and the state of many rounds, as NumPy arrays.

A card is the number of its kind in the observation's layout, and a colour is its number there too.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._decks.faces import Face
from .._engine.moves.dealing import can_open
from .._rules.rules import Rules
from ._observations import Layout

Array = NDArray[Any]

NONE = -1
"""No card, or no colour."""


def which(condition: Array) -> Array:
    """The indexes at which a vector is true. `np.flatnonzero` does the same, more slowly."""
    return condition.nonzero()[0]


class CardTables:
    """What each kind of card is and does, as arrays that are indexed by kind."""

    def __init__(self, rules: Rules, layout: Layout) -> None:
        def by_kind(fact: Callable[[Face], object]) -> Array:
            return np.array([fact(rules.faces[card]) for card in layout.kinds])

        self.kinds = kinds = len(layout.kinds)
        self.deck = np.array([layout.kinds[card] for card in rules.deck], np.int8)
        self.color = by_kind(lambda face: layout.colors.get(face.card.color or "", NONE))
        self.penalty = by_kind(lambda face: face.penalty)
        self.skips = by_kind(lambda face: face.skips)
        self.reverses = by_kind(lambda face: face.reverses)
        self.challengeable = by_kind(lambda face: face.challengeable)
        self.opens = by_kind(lambda face: can_open(rules, face.card))

        # These two are indexed by the colour in force, the top card and then the kind. The last
        # colour, which `NONE` indexes, allows nothing.
        self.matches = np.zeros((len(layout.colors) + 1, kinds, kinds), bool)
        for color, index in layout.colors.items():
            for top, top_kind in layout.kinds.items():
                matching = rules._cards.matches[color][top.rank]
                self.matches[index, top_kind] = [card in matching for card in layout.kinds]
        self.makes_bluff = self.matches & (self.color != NONE)
        if rules.options.bluff_test == "color":
            self.makes_bluff &= self.color == np.arange(len(self.matches))[:, None, None]


class Rounds:
    """The state of many rounds. The first index of each array is the game's number.

    A pickle holds the arrays by these names.
    """

    def __init__(self, size: int, players: int, cards: CardTables) -> None:
        count = np.min_scalar_type(len(cards.deck))  # small arrays stay in the processor's cache
        self.key = np.empty(size, object)  # with `uses`, the round's `Rng`
        self.uses = np.zeros(size, np.intp)
        self.hands = np.zeros((size, players, cards.kinds), count)
        self.hand_sizes = np.zeros((size, players), np.intp)
        self.draw_pile = np.zeros((size, len(cards.deck)), np.int8)  # the next card last
        self.draw_size = np.zeros(size, np.intp)
        self.discard_pile = np.zeros((size, len(cards.deck)), np.int8)  # the top card last
        self.discard_size = np.zeros(size, np.intp)
        self.discard_counts = np.zeros((size, cards.kinds), count)
        self.top = np.zeros(size, np.intp)
        self.color = np.zeros(size, np.intp)  # `NONE` in phase `choose_color`
        self.turn = np.zeros(size, np.intp)
        self.direction = np.zeros(size, np.intp)
        self.penalty = np.zeros(size, np.intp)
        self.challengeable = np.zeros(size, bool)
        self.was_bluff = np.zeros(size, bool)  # the verdict that a challenge would get
        self.drawn = np.full(size, NONE, np.intp)  # a card in phase `drawn` alone
        self.picked = np.full(size, NONE, np.intp)  # a wild that waits for its colour
        self.has_just_called = np.zeros(size, bool)  # under `early_call`
        self.passes = np.zeros(size, np.intp)  # in a row, in phase `turn`
        self.ply = np.zeros(size, np.intp)

    def copy_games(self, games: Array, source: "Rounds") -> None:
        """Replace these games by the same games of `source`."""
        for name, array in vars(self).items():
            array[games] = getattr(source, name).take(games, axis=0)

    def start_discards(self, games: Array | int, top: Array) -> None:
        """Make one card the whole discard pile, in each of these games."""
        self.top[games] = self.discard_pile[games, 0] = top
        self.discard_size[games] = 1
        self.discard_counts[games] = 0
        self.discard_counts[games, top] = 1
