"""Starting a round."""

from collections.abc import Sequence

from ..._values.actions import Deal
from ..._values.cards import Card, without
from ...events import DrewForStart, Flipped, RoundStarted
from ..state_fields import TURN, Backs, Draft, Pile, Table, cached_event, neighbor
from . import piles
from .piles import report_deal
from .playing import apply_card_faces
from .plugin_effects import ask_for_effects
from .turns import clear_penalty, finish_play

_drew_for_start, _flipped = cached_event(DrewForStart), cached_event(Flipped)


def draw_for_start(draft: Draft) -> int:
    """Let the seats draw for the highest card, and return the first round's starting seat."""
    contenders = draft.seats
    if not draft.rules._cards.has_two_numbers:
        starter, draft._rng = draft._rng.pick(contenders)
        return starter
    while len(contenders) > 1:
        numbers = {seat: _draw_number(draft, seat) for seat in contenders}
        highest = max(numbers.values())
        contenders = tuple(seat for seat in contenders if numbers[seat] == highest)
    (winner,) = contenders
    deals = draft.rules.options.opening == "high_card_deals"
    return neighbor(draft.seats, winner, 1) if deals else winner


def _draw_number(draft: Draft, seat: int) -> int:
    """Draw a card for the start and put it back. Return what it counts."""
    while True:
        card, draft._rng = draft._rng.pick(draft.rules.deck)
        draft.report(_drew_for_start(seat, card.rank))
        if card.number is not None or draft.rules.options.opening == "high_card_deals":
            return card.number or 0


def deal_next_round(draft: Draft, action: Deal, before: Table) -> None:
    """Start the next round, one seat further on."""
    draft.round += 1
    start_round(draft, neighbor(draft.seats, draft._starter, 1))


def start_round(draft: Draft, starter: int, deck_top: Pile = ()) -> None:
    """Shuffle, deal, turn up the opening card and let it act."""
    draft.active, draft.places, draft.round_winner = draft.seats, (), None
    draft.phase, draft.direction, draft._side_up = TURN, 1, 0
    draft.turn = draft._starter = starter
    draft.report(RoundStarted(draft.round, starter))
    dealt = len(draft.seats) * draft.rules.options.hand_size
    draft.draw_pile = shuffled_deck(draft, deck_top)
    while draft.rules._cards.opening.isdisjoint(draft.draw_pile[dealt:]):
        draft.draw_pile = shuffled_deck(draft, ())
    if backs := paired_backs(draft, [None] * len(draft.draw_pile)):
        draft.backs = Backs(draft.hands, backs, ())
    seats = draft.seats_from(starter)
    piles.on_both_sides(draft, piles.deal_from_top, dealt, seats)
    report_deal(draft, seats)
    _turn_up_opening_card(draft)
    draft._next_turn = _apply_opening_card(draft)
    ask_for_effects(draft, "on_deal", starter)
    finish_play(draft, starter)


def shuffled_deck(draft: Draft, on_top: Pile) -> Pile:
    """The whole deck: these cards first, and the rest shuffled."""
    rest, draft._rng = draft._rng.shuffle(without(draft.rules.deck, on_top))
    return on_top + rest


def paired_backs(draft: Draft, fixed: Sequence[Card | None]) -> Pile:
    """Give each card a back, at random where none is fixed. One-sided cards get nothing."""
    if len(draft.rules._cards.deck_sides) == 1:
        return ()
    free = without(draft.rules._cards.deck_sides[1].deck, filter(None, fixed))
    shuffled, draft._rng = draft._rng.shuffle(free)
    spare = iter(shuffled)
    return tuple(back or next(spare) for back in fixed)


def _turn_up_opening_card(draft: Draft) -> None:
    for position, card in enumerate(draft.draw_pile):
        opens = card in draft.rules._cards.opening
        draft.report(_flipped(card, opens))
        if opens:
            piles.on_both_sides(draft, piles.turn_up, position)
            draft.color = card.color
            return


def _apply_opening_card(draft: Draft) -> int:
    """Let the opening card act, and return the seat that faces it.

    It skips one seat at most, and a Reverse skips none.
    """
    options, face = draft.rules.options, draft.rules.faces[draft.top]
    if face.card.is_wild:
        return draft.turn
    apply_card_faces(draft, (face.card,))
    draft._skips = min(face.skips, 1)
    if options.opening_action == "reverse_only":
        clear_penalty(draft)
        draft._skips = 0
    dealer_starts = face.reverses and options.opening == "high_card_deals"
    return draft.next_seat(draft.turn) if dealer_starts else draft.turn
