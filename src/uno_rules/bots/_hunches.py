"""What a seat gives away by not playing: most players draw only when nothing fits."""

from typing import Any

import attrs

from .. import events
from .._engine.state_fields import DRAWN
from .._game.state import State
from .._game.view import View
from .._values.cards import Card


@attrs.define
class _Hunch:
    """This many of a seat's cards are none of these."""

    count: int
    lacking: frozenset[Card]


@attrs.define
class Hunches:
    _by_seat: dict[int, _Hunch] = attrs.field(factory=dict)
    _last_seen: tuple[int, int] = (0, 0)

    def to_data(self) -> tuple[Any, ...]:
        return {seat: (it.count, it.lacking) for seat, it in self._by_seat.items()}, self._last_seen

    @classmethod
    def from_data(cls, data: tuple[Any, ...]) -> "Hunches":
        by_seat, last_seen = data
        return cls({seat: _Hunch(*hunch) for seat, hunch in by_seat.items()}, last_seen)

    def update(self, view: View) -> None:
        last_round, last_ply = self._last_seen
        if view.round != last_round or view.ply < last_ply:
            self._by_seat.clear()
        self._last_seen = view.round, view.ply
        for event in view.events:
            match event:
                case events.Passed(seat) | events.Drew(seat, _, "turn") if view.phase != DRAWN:
                    just_drawn = event.count if isinstance(event, events.Drew) else 0
                    matches = view.rules._cards.matches[view.color][view.top.rank]
                    self._by_seat[seat] = _Hunch(view.hand_sizes[seat] - just_drawn, matches)
                case events.Played(seat, cards) if hunch := self._by_seat.get(seat):
                    hunch.count -= sum(card not in hunch.lacking for card in cards)
                case events.HandPassed() | events.HandsGathered() | events.TurnedOver():
                    self._by_seat.clear()
        self._by_seat = {
            seat: hunch
            for seat, hunch in self._by_seat.items()
            if seat in view.active and seat != view.seat and not view.shown[seat]
        }

    def imposed_on(self, world: State) -> State:
        """Trade the cards that a seat is thought to lack for others from the draw pile."""
        hands, pile = [list(hand) for hand in world.hands], list(world.draw_pile)
        for seat, hunch in self._by_seat.items():
            if seat == world.turn and world.drawn:
                continue  # its drawn cards must stay in its hand
            hand = hands[seat]
            # From the bottom, so that the cards traded away are not the next to be drawn.
            spares = (at for at in reversed(range(len(pile))) if pile[at] not in hunch.lacking)
            for place in range(min(hunch.count, len(hand))):
                if hand[place] in hunch.lacking and (at := next(spares, None)) is not None:
                    hand[place], pile[at] = pile[at], hand[place]
        return attrs.evolve(world, hands=tuple(map(tuple, hands)), draw_pile=tuple(pile))
