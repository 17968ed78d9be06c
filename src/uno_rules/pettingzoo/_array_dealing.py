"""Dealing many rounds of the base game at once, each as `new_game` would with its seed."""

from collections.abc import Sequence

import numpy as np

from .._rules.rules import Rules
from .._values.rng import key_of_seed, random_bytes
from ._array_state import Array, CardTables, Rounds, which


class Dealer:
    """Deals each game's next round ahead of time, since many deals at once cost far less each."""

    def __init__(self, rules: Rules, players: int, size: int, cards: CardTables) -> None:
        self._options, self._players, self._cards = rules.options, players, cards
        self._numbers = [card.number for card in rules.deck]
        self._upcoming = Rounds(size, players, cards)
        self._upcoming_seeds: list[int | None] = [None] * size

    def deal(self, rounds: Rounds, games: Array, seeds: list[int]) -> None:
        """Start a new round in these games. `seeds` has the seed of every game's next round."""
        ready = self._upcoming_seeds
        if any(ready[game] != seeds[game] for game in games.tolist()):
            due = [game for game, seed in enumerate(seeds) if ready[game] != seed]
            self._prepare(np.array(due), [key_of_seed(seeds[game]) for game in due])
            self._upcoming_seeds = list(seeds)
        rounds.copy_games(games, self._upcoming)

    def _prepare(self, games: Array, keys: list[str]) -> None:
        """Deal the upcoming rounds of these games, each from its key."""
        rounds, players, hand_size = self._upcoming, self._players, self._options.hand_size
        starter, uses = np.array([self._draw_for_start(key) for key in keys]).T
        dealt, pile = np.hsplit(self._shuffle_decks(keys, uses), [players * hand_size])
        rounds.key[games], rounds.uses[games] = keys, uses

        rounds.hands[games], rounds.hand_sizes[games] = 0, hand_size
        seats = (starter[:, None] + np.arange(players)) % players
        for one_card_each in np.hsplit(dealt, hand_size):
            rounds.hands[games[:, None], seats, one_card_each] += 1

        # The first card that can open does so, and those above it go under the pile.
        opener = self._cards.opens.take(pile).argmax(axis=1)
        for row in which(opener):
            pile[row] = np.concatenate([pile[row, opener[row] :], pile[row, : opener[row]]])
        top, draw_pile = pile[:, 0], np.fliplr(pile[:, 1:])
        rounds.draw_size[games] = draw_pile.shape[1]
        rounds.draw_pile[games, : draw_pile.shape[1]] = draw_pile
        rounds.start_discards(games, top)
        self._let_opening_card_act(games, top, starter)

    def _draw_for_start(self, key: str) -> tuple[int, int]:
        """Find the starting seat by the highest card. Also return how often the key was used."""
        highest_deals = self._options.opening == "high_card_deals"
        contenders, uses = list(range(self._players)), 0
        while len(contenders) > 1:
            numbers = {}
            for seat in contenders:
                while seat not in numbers:
                    word = int.from_bytes(random_bytes(key, uses, 1), "little")
                    number = self._numbers[word % len(self._numbers)]
                    uses += 1
                    if number is not None or highest_deals:
                        numbers[seat] = number or 0
            highest = max(numbers.values())
            contenders = [seat for seat in contenders if numbers[seat] == highest]
        return (contenders[0] + highest_deals) % self._players, uses

    def _shuffle_decks(self, keys: list[str], uses: Array) -> Array:
        """Shuffle a deck for each key until a deal leaves a card that can open. Adds to `uses`."""
        deck, dealt = self._cards.deck, self._players * self._options.hand_size
        decks = np.empty((len(keys), len(deck)), deck.dtype)
        due = np.arange(len(keys))
        while len(due):
            decks[due] = shuffles(deck, [keys[row] for row in due.tolist()], uses[due].tolist())
            uses[due] += 1
            due = which(self._cards.opens.take(decks[:, dealt:]).sum(axis=1) == 0)
        return decks

    def _let_opening_card_act(self, games: Array, top: Array, starter: Array) -> None:
        """Set the colour, the direction, the penalty and the seat on turn of upcoming rounds."""
        rounds, cards = self._upcoming, self._cards
        all_act = self._options.opening_action == "all"
        dealer_starts = cards.reverses[top] & (self._options.opening == "high_card_deals")
        rounds.color[games] = cards.color[top]
        rounds.direction[games] = np.where(cards.reverses[top], -1, 1)
        rounds.penalty[games] = cards.penalty[top] * all_act
        rounds.turn[games] = (starter + cards.skips[top] * all_act - dealer_starts) % self._players


def shuffles(cards: Array, keys: Sequence[str], uses: Sequence[int]) -> Array:
    """The cards in the order of `Rng.shuffled`, in one row for each key and use."""
    digests = [random_bytes(key, use, len(cards)) for key, use in zip(keys, uses, strict=True)]
    words = np.frombuffer(b"".join(digests), "<u8").reshape(len(keys), -1)
    return cards.take(words.argsort(axis=1))  # random 64-bit words do not tie, so any sort serves
