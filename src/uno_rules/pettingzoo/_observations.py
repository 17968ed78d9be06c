"""The observation vector: where each of its parts lies, and writing it for one seat.

Seats are counted clockwise from the observer. Trained agents depend on every position, so the
layout of released rules can never change.
"""

from array import array
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .._engine.state_fields import CORE_PHASES, Pile, all_sides
from .._game.state import State
from .._game.view import View
from .._ruleset import Rules
from .._values.cards import MAX_CARDS

Observation = NDArray[np.float32]

SEAT_WIDTH = 6  # the length of a seat's part: see `_seat_numbers`
_FLOAT32 = np.dtype(np.float32)


class Layout:
    """The index at which each part of an observation starts, and the writing of one.

    A part for cards has one count for each of `kinds`, and the part `color` one flag for each of
    `colors`. Both dictionaries give the offset within the part.
    """

    def __init__(self, rules: Rules, players: int) -> None:
        faces = [face for side in rules.deck_sides for face in side]
        cards = dict.fromkeys(face.card for face in faces if face.copies)
        colors = dict.fromkeys(face.card.color for face in faces if face.card.color)
        self.kinds = {card: offset for offset, card in enumerate(cards)}
        self.colors = {color: offset for offset, color in enumerate(colors)}
        self.size = 0

        self.hand = self._reserve(len(cards))
        self.drawn = self._reserve(len(cards))
        self.picked = self._reserve(len(cards))
        self.discards = self._reserve(len(cards))
        self.last_picked = self._reserve(len(cards))
        self.top = self._reserve(len(cards))
        self.penalty_card = self._reserve(len(cards))
        self.color = self._reserve(len(colors))
        self.phases = {phase: self._reserve(1) for phase in CORE_PHASES}
        self.other_phase = self._reserve(1)
        self.clockwise = self._reserve(1)
        self.challengeable = self._reserve(1)
        self.penalty = self._reserve(1)
        self.draw_size = self._reserve(1)
        self.drawn_count = self._reserve(1)
        self.seats = self._reserve(SEAT_WIDTH * players)

        # The other parts exist only under rules that need them.
        other_hands, has_backs = len(cards) * (players - 1), len(rules.deck_sides) > 1
        self.places = self._reserve(players) if rules.has_hook("on_empty_hand") else None
        self.shown = self._reserve(other_hands) if rules.has_hook("visible_cards") else None
        self.backs = self._reserve(other_hands + len(cards)) if has_backs else None
        self.optional_parts = [*filter(None, (self.places, self.shown, self.backs))]

        self._blank = array("f", [0]) * self.size  # its items are quicker to set than NumPy's
        self._last_discards: tuple[Pile, array[float]] = (), self._blank

    def _reserve(self, width: int) -> int:
        """Add a part of this width at the end, and return its start."""
        self.size += width
        return self.size - width

    def observation(self, table: State | View, seat: int, picked: Pile) -> Observation:
        """What the seat observes, with these cards picked. A state mostly saves making a view."""
        if self.optional_parts and isinstance(table, State):
            table = table.view(seat)
        numbers = self._count_discards(table.discard_pile)[:]
        self._count(numbers, self.hand, table.hands[seat] or ())
        if table.drawn and seat == table.turn:
            self._count(numbers, self.drawn, table.drawn)
        if picked:
            self._count(numbers, self.picked, picked)
            numbers[self.last_picked + self.kinds[picked[-1]]] = 1
        numbers[self.top + self.kinds[table.discard_pile[-1]]] = 1
        if table.color:
            numbers[self.color + self.colors[table.color]] = 1
        numbers[self.phases.get(table.phase, self.other_phase)] = 1
        if table.direction == 1:
            numbers[self.clockwise] = 1
        if table.penalty_card:
            numbers[self.challengeable] = table.challengeable
            numbers[self.penalty_card + self.kinds[table.penalty_card]] = 1
            numbers[self.penalty] = min(table.penalty, MAX_CARDS)

        if isinstance(table, State):
            hand_sizes, sides = tuple(map(len, table.hands)), all_sides(table)
            numbers[self.draw_size] = len(table.draw_pile)
            numbers[self.drawn_count] = len(table.drawn)
        else:
            hand_sizes, sides = table.hand_sizes, table.sides
            numbers[self.draw_size] = table.draw_size
            numbers[self.drawn_count] = table.drawn_count
            if self.optional_parts:
                self._add_optional_parts(numbers, table, seat)
        target, players = table.rules.options.target_score, len(hand_sizes)
        seats = _seat_numbers(
            seat, table.turn, table.exposed, table.active, sides, table.scores, target
        )
        numbers[self.seats : self.seats + len(seats)] = seats
        for other, size in enumerate(hand_sizes):
            numbers[self.seats + (other - seat) % players * SEAT_WIDTH] = size
        return np.frombuffer(numbers, _FLOAT32)

    def _count_discards(self, pile: Pile) -> "array[float]":
        """An observation with only the discards in it. Do not change the result.

        The pile mostly grows by a card at a time, so this goes on from the last count if it can.
        """
        counted, numbers = self._last_discards
        if pile is not counted:
            if pile[: len(counted)] != counted:
                counted, numbers = (), self._blank
            numbers = numbers[:]
            self._count(numbers, self.discards, pile[len(counted) :])
            self._last_discards = pile, numbers
        return numbers

    def _add_optional_parts(self, numbers: "array[float]", view: View, seat: int) -> None:
        players, width = len(view.hands), len(self.kinds)
        if self.places:
            for place, finisher in enumerate(view.places, 1):
                numbers[self.places + (finisher - seat) % players] = place
        for index, other in enumerate(seats_from(seat, players)[1:]):
            if self.shown:
                self._count(numbers, self.shown + index * width, view.shown[other])
            if self.backs and view.backs:
                self._count(numbers, self.backs + index * width, view.backs[other] or ())
        if self.backs and view.draw_back:
            self._count(numbers, self.backs + (players - 1) * width, (view.draw_back,))

    def _count(self, numbers: "array[float]", start: int, cards: Pile) -> None:
        """Add the cards to the counts of the part at `start`."""
        kinds = self.kinds
        for card in cards:
            numbers[start + kinds[card]] += 1.0


@lru_cache(maxsize=1024)
def _seat_numbers(
    observer: int,
    turn: int,
    exposed: int | None,
    active: tuple[int, ...],
    sides: tuple[tuple[int, ...], ...],
    scores: tuple[int, ...],
    target_score: int,
) -> "array[float]":
    """The part `seats` of an observation, with 0 for each hand's size. Do not change the result."""
    partners = next(side for side in sides if observer in side)
    numbers = array("f")
    for seat in seats_from(observer, len(scores)):
        progress = min(max(scores[seat] / target_score, 0), 1)
        numbers.extend([0, progress, seat in active, seat in partners])
        numbers.extend([seat == turn, seat == exposed])
    return numbers


def seats_from(first: int, players: int) -> list[int]:
    """All seats, clockwise from this one."""
    return [*range(first, players), *range(first)]
