"""A view as a vector of numbers. Seats are counted clockwise from the observer."""

from array import array

from .._engine.state_fields import CORE_PHASES, Pile
from .._game.view import View
from .._rules.rules import Rules
from .._values.cards import MAX_CARDS, Card

HIGHEST = MAX_CARDS
_PILES = 7


def all_cards(rules: Rules) -> list[Card]:
    return list(dict.fromkeys(card for side in rules._cards.deck_sides for card in side.deck))


def all_colors(rules: Rules) -> list[str]:
    return list(dict.fromkeys(color for side in rules._cards.deck_sides for color in side.colors))


class Observer:
    """It writes into an `array`, whose items are quicker to set than NumPy's."""

    def __init__(self, rules: Rules, players: int) -> None:
        cards, flags = all_cards(rules), [*all_colors(rules), *CORE_PHASES]
        self._places = {card: place for place, card in enumerate(cards)}
        self._no_cards = array("f", [0]) * len(cards)
        colors_start = _PILES * len(cards)
        phases_start = colors_start + len(all_colors(rules))
        self._colors = {it: place for place, it in enumerate(all_colors(rules), colors_start)}
        self._phases = {it: place for place, it in enumerate(CORE_PHASES, phases_start)}
        self._blank = array("f", [0]) * (colors_start + len(flags) + 1)
        self._orders = [[(seat + it) % players for it in range(players)] for seat in range(players)]

    def numbers(self, view: View, picked: Pile) -> "array[float]":
        numbers, places, start = self._blank[:], self._places, 0
        last_penalty = (view.penalty_card,) if view.penalty_card else ()
        piles = view.hand, view.drawn, picked, view.discard_pile, picked[-1:], (view.top,)
        for pile in (*piles, last_penalty):
            for card in pile:
                numbers[start + places[card]] += 1
            start += len(places)
        if view.color:
            numbers[self._colors[view.color]] = 1
        numbers[self._phases.get(view.phase, -1)] = 1
        facts: list[float] = [view.direction == 1, view.challengeable, min(view.penalty, HIGHEST)]
        facts += view.draw_size, view.drawn_count
        seats, target = self._orders[view.seat or 0], view.rules.options.target_score
        for side in view.sides:
            if seats[0] in side:
                break
        for seat in seats:
            progress = view.scores[seat] / target
            facts += view.hand_sizes[seat], 0 if progress < 0 else 1 if progress > 1 else progress
            facts += seat in view.active, seat in side, seat == view.turn, seat == view.exposed
        numbers.fromlist(facts)
        if view.rules._plugins:
            self._add_what_plugins_show(numbers, view, seats)
        return numbers

    def _add_what_plugins_show(self, numbers: "array[float]", view: View, seats: list[int]) -> None:
        """Each part comes only with rules that need it, so the spaces of others never change."""
        hooks = view.rules._hooks
        if hooks.on_empty_hand:
            numbers.extend(view.places.index(it) + 1 if it in view.places else 0 for it in seats)
        piles = [view.shown[seat] for seat in seats[1:]] if hooks.visible_cards else []
        if view.backs is not None:
            piles += [view.backs[seat] or () for seat in seats[1:]]
            piles.append((view.draw_back,) if view.draw_back else ())
        for pile in piles:
            counts = self._no_cards[:]
            for card in pile:
                counts[self._places[card]] += 1
            numbers += counts
