"""Playing and observing many rounds of the base game at once, on NumPy arrays.

This is a second implementation of the rules, for tables with no plugin. A property test holds it
to the engine. It needs no scores, since whoever goes out wins a match of one round, and no catches,
since the environments call UNO with each play.
"""

import numpy as np

from .._engine.state_fields import CHOOSE_COLOR, DRAWN, TURN
from ._array_dealing import Dealer, shuffles
from ._array_state import NONE, Array, CardTables, Rounds, which
from ._encoding import Encoding
from ._observations import SEAT_WIDTH, seat_numbers


class ArrayGames:
    """Rounds of the base game side by side. An argument `games` is an array of games' numbers."""

    def __init__(self, encoding: Encoding, size: int, max_moves: int) -> None:
        rules, players = encoding._rules, encoding._players
        self._encoding, self._layout, self._steps = encoding, encoding._layout, encoding._verb_steps
        self._options, self._players, self._max_moves = rules.options, players, max_moves
        self._cards = CardTables(rules, self._layout)
        self._dealer = Dealer(rules, players, size, self._cards)
        self._rounds = Rounds(size, players, self._cards)
        self._all = np.arange(size)
        self._seat_at = np.arange(2 * players) % players  # `_seat_at[n]` is a quick `n % players`

    def to_pickle(self) -> dict[str, Array]:
        """The state of the games."""
        return vars(self._rounds)

    def load_pickle(self, stored: dict[str, Array]) -> None:
        """Undo `to_pickle`."""
        for name, array in stored.items():
            getattr(self._rounds, name)[:] = array

    def deal(self, games: Array, seeds: list[int]) -> None:
        """Start a new round in these games. `seeds` has the seed of every game's next round."""
        self._dealer.deal(self._rounds, games, seeds)

    def step(self, steps: Array) -> tuple[Array, Array, Array]:
        """Take one open step in each game. Return the rewards, `terminated` and `truncated`."""
        rounds, kinds = self._rounds, self._cards.kinds
        is_card = steps < kinds  # the cards' steps come first, and then the colours'
        is_color = ~is_card & (steps < kinds + len(self._layout.colors))
        is_call, is_pass = steps == self._steps["uno"], steps == self._steps["pass"]
        card = np.where(is_card, steps, rounds.picked)
        color = np.where(is_color, steps - kinds, self._cards.color[card])
        picks_wild = is_card & (color == NONE)
        rounds.picked, rounds.has_just_called = np.where(picks_wild, steps, NONE), is_call

        # A move ends phase `drawn`, and any move but a pass ends a run of passes.
        is_move = ~(picks_wild | is_call)
        rounds.ply += is_move
        rounds.passes += is_pass & (rounds.drawn == NONE)
        rounds.passes *= is_pass | ~is_move
        rounds.drawn = np.where(is_move, NONE, rounds.drawn)

        playing = which(is_move & (card != NONE))
        drawing = which(steps == self._steps["draw"])
        challenging = which(steps == self._steps["challenge"])
        seats_on = is_pass.astype(np.intp)  # how far the turn moves
        seats_on[playing] = self._play(playing, card[playing], color[playing])
        seats_on[drawing] = self._draw(drawing)
        if len(challenging):
            seats_on[challenging] = self._challenge(challenging)
        rounds.turn = self._seat_at[rounds.turn + rounds.direction * seats_on]
        rounds.color = np.where(is_color, color, rounds.color)  # for an opening wild
        return self._results()

    def observe(self) -> tuple[Array, Array, Array]:
        """Return the observations and the masks of the seats on turn, and those seats."""
        hand = _rows(self._rounds.hands, self._all, self._rounds.turn)
        return self._observations(hand), self._masks(hand), self._rounds.turn.copy()

    def _results(self) -> tuple[Array, Array, Array]:
        """The rewards, `terminated` and `truncated` of the games as they stand."""
        rounds = self._rounds
        won, winners = np.divmod(which(rounds.hand_sizes.ravel() == 0), self._players)
        rewards = np.zeros(rounds.hand_sizes.shape, np.float32)
        rewards[won] = -1 / (self._players - 1)
        rewards[won, winners] = 1
        terminated = rounds.passes >= self._players  # blocked
        terminated[won] = True
        return rewards, terminated, (rounds.ply >= self._max_moves) & ~terminated

    # The moves. Each is made by the seat on turn, and returns by how many seats the turn moves on.

    def _play(self, games: Array, card: Array, color: Array) -> Array:
        """Play this card, which leaves this colour in force."""
        rounds, cards, options = self._rounds, self._cards, self._options
        if options.wild_draw_four == "challenge":
            tested = games[cards.challengeable[card]]
            rounds.challengeable[tested] = True
            rounds.was_bluff[tested] = self._would_bluff(tested)
        seats = rounds.turn[games]
        rounds.hands[games, seats, card] -= 1
        rounds.hand_sizes[games, seats] -= 1
        rounds.discard_pile[games, rounds.discard_size[games]] = rounds.top[games] = card
        rounds.discard_size[games] += 1
        rounds.discard_counts[games, card] += 1
        rounds.color[games], rounds.penalty[games] = color, cards.penalty[card]

        skips: Array = cards.skips[card]
        rounds.direction[games[cards.reverses[card]]] *= -1
        if options.reverse_skips and self._players == 2:
            skips += cards.reverses[card]
        return 1 + skips

    def _draw(self, games: Array) -> Array:
        """Take the penalty, or else draw one card."""
        rounds, options = self._rounds, self._options
        penalty = rounds.penalty[games]
        self._give_cards(games, rounds.turn[games], np.maximum(penalty, 1))
        self._clear_penalty(games)
        if options.after_draw == "may_play":
            drew = games[penalty == 0]  # its card still lies just past the end of the pile
            rounds.drawn[drew] = rounds.draw_pile[drew, rounds.draw_size[drew]]
        return np.where(penalty, options.penalty_skips, options.after_draw == "end_turn")

    def _challenge(self, games: Array) -> Array:
        """Challenge the +4 of the seat before."""
        rounds, options = self._rounds, self._options
        bluff: Array = rounds.was_bluff[games]
        loser = self._seat_at[rounds.turn[games] - rounds.direction[games] * bluff]
        extra = np.where(bluff, options.bluff_extra, options.challenge_extra)
        self._give_cards(games, loser, rounds.penalty[games] + extra)
        self._clear_penalty(games)
        return ~bluff

    def _clear_penalty(self, games: Array) -> None:
        """End the penalty, and the chance to challenge it."""
        self._rounds.penalty[games], self._rounds.challengeable[games] = 0, False

    def _give_cards(self, games: Array, seats: Array, counts: Array) -> None:
        """Move this many cards from the draw pile to each seat's hand, or as many as there are."""
        rounds = self._rounds
        for game in games[rounds.draw_size[games] < counts]:
            self._reshuffle(game)
        counts = np.minimum(counts, rounds.draw_size[games])
        rounds.hand_sizes[games, seats] += counts
        while len(due := which(counts)):  # one card at a time, for the games that need more
            games, seats, counts = games[due], seats[due], counts[due] - 1
            rounds.draw_size[games] = size = rounds.draw_size[games] - 1
            rounds.hands[games, seats, rounds.draw_pile[games, size]] += 1

    def _reshuffle(self, game: int) -> None:
        """Shuffle one game's discards, all but the top card, and put them under its draw pile."""
        rounds = self._rounds
        discards = rounds.discard_pile[game, : rounds.discard_size[game] - 1]
        if len(discards):
            [shuffled] = shuffles(discards, [rounds.key[game]], [rounds.uses[game]])
            undrawn = rounds.draw_pile[game, : rounds.draw_size[game]]
            pile = np.concatenate([shuffled[::-1], undrawn])
            rounds.draw_pile[game, : len(pile)], rounds.draw_size[game] = pile, len(pile)
            rounds.uses[game] += 1
            rounds.start_discards(game, rounds.top[game])

    # What the seats on turn may do, and what they observe

    def _would_bluff(self, games: Array) -> Array:
        """Whether a +4 of the seat on turn would be a bluff."""
        rounds = self._rounds
        makes_bluff = _rows(self._cards.makes_bluff, rounds.color[games], rounds.top[games])
        held = _rows(rounds.hands, games, rounds.turn[games]) > 0
        return np.asarray((makes_bluff & held).any(axis=1))

    def _playable(self, hand: Array) -> Array:
        """By game and kind, whether the seat on turn may pick such a card now."""
        rounds, cards = self._rounds, self._cards
        color = np.where((rounds.penalty > 0) | (rounds.picked != NONE), NONE, rounds.color)
        playable: Array = _rows(cards.matches, color, rounds.top) & (hand > 0)

        has_drawn = which(rounds.drawn != NONE)
        drawn_card_fits = playable[has_drawn, rounds.drawn[has_drawn]]
        playable[has_drawn] = False
        playable[has_drawn, rounds.drawn[has_drawn]] = drawn_card_fits

        if self._options.wild_draw_four == "strict":
            for kind in which(cards.challengeable):
                holding = which(playable[:, kind])
                playable[holding, kind] = ~self._would_bluff(holding)
        return playable

    def _masks(self, hand: Array) -> Array:
        """The open steps of the seats on turn, which hold these hands."""
        rounds, options, kinds = self._rounds, self._options, self._cards.kinds
        masks = np.zeros((len(hand), len(self._encoding.step_names)), bool)
        masks[:, :kinds] = playable = self._playable(hand)
        names_color = (rounds.picked != NONE) | (rounds.color == NONE)
        masks[which(names_color), kinds : kinds + len(self._layout.colors)] = True

        may_draw_or_pass = ~names_color
        if options.must_play:
            may_draw_or_pass &= ~playable.any(axis=1)
        has_supply = rounds.draw_size + rounds.discard_size > 1
        can_draw = (rounds.penalty > 0) | (has_supply & (rounds.drawn == NONE))
        masks[:, self._steps["draw"]] = may_draw_or_pass & can_draw
        masks[:, self._steps["pass"]] = may_draw_or_pass & ~can_draw
        masks[:, self._steps["challenge"]] = rounds.challengeable
        if options.early_call and options.uno_penalty:
            holds_two = rounds.hand_sizes[self._all, rounds.turn] == 2
            masks[:, self._steps["uno"]] = holds_two & ~rounds.has_just_called & ~names_color
        return masks.view(np.int8)

    def _observations(self, hand: Array) -> Array:
        """The observations of the seats on turn, which hold these hands."""
        rounds, layout, kinds = self._rounds, self._layout, self._cards.kinds
        # All are counts, and small integers are quicker to write than floats.
        numbers = np.zeros((len(hand), layout.size), hand.dtype)

        def set_flag(start: int, offsets: Array) -> None:
            """Set one number of the part at `start`, in each game whose offset is not `NONE`."""
            games = which(offsets != NONE)
            numbers.ravel()[games * layout.size + start + offsets[games]] = 1

        numbers[:, layout.hand : layout.hand + kinds] = hand
        numbers[:, layout.discards : layout.discards + kinds] = rounds.discard_counts
        set_flag(layout.drawn, rounds.drawn)
        set_flag(layout.picked, rounds.picked)
        set_flag(layout.last_picked, rounds.picked)
        set_flag(layout.top, rounds.top)
        set_flag(layout.penalty_card, np.where(rounds.penalty > 0, rounds.top, NONE))
        set_flag(layout.color, rounds.color)

        has_drawn, lacks_color = rounds.drawn != NONE, rounds.color == NONE
        numbers[:, layout.phases[TURN]] = ~(has_drawn | lacks_color)
        numbers[:, layout.phases[DRAWN]] = numbers[:, layout.drawn_count] = has_drawn
        numbers[:, layout.phases[CHOOSE_COLOR]] = lacks_color
        numbers[:, layout.clockwise] = rounds.direction == 1
        numbers[:, layout.challengeable] = rounds.challengeable
        numbers[:, layout.penalty] = rounds.penalty
        numbers[:, layout.draw_size] = rounds.draw_size

        # But for the hands' sizes, the seats look to every observer as to seat 0 on its turn.
        seats = tuple(range(self._players))
        sides, scores = tuple((seat,) for seat in seats), (0,) * len(seats)
        seat_part = seat_numbers(0, 0, None, seats, sides, scores, target_score=1)
        numbers[:, layout.seats :] = np.array(seat_part, hand.dtype)
        for offset in seats:
            sizes = _rows(rounds.hand_sizes, self._all, self._seat_at[rounds.turn + offset])
            numbers[:, layout.seats + offset * SEAT_WIDTH] = sizes
        return numbers.astype(np.float32)


def _rows(array: Array, first: Array, second: Array) -> Array:
    """`array[first, second]`, which NumPy looks up several times as fast by a single index."""
    merged = array.reshape(-1, *array.shape[2:])
    rows: Array = merged.take(first * array.shape[1] + second, axis=0)
    return rows
