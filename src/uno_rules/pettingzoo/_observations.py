"""A view as a vector of numbers. Seats are counted clockwise from the observer."""

from collections import Counter
from collections.abc import Iterable

from .._engine.phases import CORE_PHASES
from .._game.view import View
from .._values.cards import MAX_CARDS, Card
from ._steps import all_cards, all_colors

HIGHEST = MAX_CARDS


def encode(view: View, seat: int, picked: tuple[Card, ...]) -> list[float]:
    rules, players = view.rules, len(view.hands)
    faces = all_cards(rules)

    def counts(cards: Iterable[Card | None]) -> list[float]:
        held = Counter(cards)
        return [held[card] for card in faces]

    numbers: list[float] = []
    for pile in (view.hand, view.drawn, picked, view.discard_pile):
        numbers += counts(pile)
    for single in (picked[-1:], [view.top], [view.penalty_card]):
        numbers += counts(single)
    numbers += [view.color == color for color in all_colors(rules)]
    numbers += [view.phase == phase for phase in CORE_PHASES]
    numbers += [view.phase not in CORE_PHASES, view.direction == 1, view.challengeable]
    numbers += [min(view.penalty, HIGHEST), view.draw_size, view.drawn_count]
    side = next(side for side in view.sides if seat in side)
    for other in ((seat + offset) % players for offset in range(players)):
        progress = min(1.0, max(0.0, view.scores[other] / rules.options.target_score))
        numbers += [view.hand_sizes[other], progress, other in view.active, other in side]
        numbers += [other == view.turn, other == view.exposed]
    # These come only with rules that need them, so that the spaces of other rules never change.
    seats = [(seat + offset) % players for offset in range(players)]
    if rules._hooks.on_empty_hand:
        numbers += [view.places.index(it) + 1 if it in view.places else 0 for it in seats]
    for other in seats[1:] if rules._hooks.visible_cards else ():
        numbers += counts(view.shown[other])
    if view.backs is not None:
        for backs in (*(view.backs[other] or () for other in seats[1:]), [view.draw_back]):
            numbers += counts(backs)
    return numbers
