"""Moving cards from the piles into hands."""

from ..._values.cards import Card
from ...events import Drew, Reshuffled
from ..table import Draft


def take_cards(draft: Draft, seat: int, count: int) -> tuple[Card, ...]:
    """Give the seat this many cards, or as many as there are."""
    if len(draft.draw_pile) < count and len(draft.discard_pile) > 1:
        shuffled, draft._chance = draft._chance.shuffle(draft.discard_pile[:-1])
        draft.draw_pile += shuffled
        draft.discard_pile = draft.discard_pile[-1:]
        draft.report(Reshuffled(len(shuffled)))
    cards, draft.draw_pile = draft.draw_pile[:count], draft.draw_pile[count:]
    draft.set_hand(seat, draft.hands[seat] + cards)
    return cards


def make_draw(draft: Draft, seat: int, count: int, reason: str) -> None:
    cards = take_cards(draft, seat, count)
    draft.report(Drew(seat, len(cards), reason, cards))
