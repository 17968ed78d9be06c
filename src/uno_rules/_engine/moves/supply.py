"""Drawing cards from the piles into hands."""

from collections.abc import Callable
from functools import partial

from ...events import Drew, Reshuffled
from ..draft import Draft, shared
from ..facts import Pile
from .piles import draw_from_top, on_backs, on_both_sides, refill
from .turns import clear_penalty

_reshuffled = shared(Reshuffled)


def take_cards(draft: Draft, seat: int, count: int) -> Pile:
    """Give the seat this many cards, or as many as there are."""
    if len(draft.draw_pile) < count and len(draft.discard_pile) > 1:
        draft.report(_reshuffled(len(draft.discard_pile) - 1))
        on_both_sides(draft, refill, draft._chance)
        draft._chance = draft._chance.used()
    cards = draft.draw_pile[:count]
    draw_from_top(draft, seat, count)
    if draft.backs:
        on_backs(draft, draw_from_top, seat, count)
    return cards


def take_more(draft: Draft, seat: int, cards: Pile, goes_on: Callable[[Pile], bool]) -> Pile:
    """Draw on from these cards, one at a time, while `goes_on` holds and there are any."""
    while draft.supply and goes_on(cards):
        cards += take_cards(draft, seat, 1)
    return cards


def make_draw(draft: Draft, seat: int, count: int, reason: str) -> None:
    cards = take_cards(draft, seat, count)
    draft.report(Drew(seat, len(cards), reason, cards))


def take_penalty(draft: Draft, seat: int, reason: str, extra: int = 0) -> None:
    """The seat draws the pending penalty, and `extra` cards after it."""
    if draft.rules._hooks.continue_penalty:
        cards = take_cards(draft, seat, draft.penalty)
        cards = take_more(draft, seat, cards, partial(_penalty_goes_on, draft))
        cards += take_cards(draft, seat, extra)
    else:
        cards = take_cards(draft, seat, draft.penalty + extra)
    clear_penalty(draft)
    draft.report(Drew(seat, len(cards), reason, cards))


def _penalty_goes_on(draft: Draft, so_far: Pile) -> bool:
    table = draft.snapshot()
    return any(hook(table, so_far) for hook in draft.rules._hooks.continue_penalty.values())
