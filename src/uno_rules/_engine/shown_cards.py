"""What variants put on show."""

from collections import Counter

from .._values.cards import Card
from .._values.errors import PluginError
from .draft import as_table
from .state_fields import Pile, Table


def cards_on_show(state: Table, seat: int | None) -> tuple[Pile, ...]:
    """By seat number, the cards that variants let this seat see, in the order of the hand."""
    table, shown = as_table(state), [Counter[Card]() for _ in state.hands]
    for variant, visible_cards in state.rules._hooks.visible_cards.items():
        for owner, cards in (visible_cards(table, seat) or {}).items():
            if not 0 <= owner < len(shown):
                raise PluginError(f"variant {variant!r} shows the cards of no seat, {owner}")
            shown[owner] |= Counter(cards)
    return tuple(map(_picked, state.hands, shown))


def _picked(hand: Pile, wanted: Counter[Card]) -> Pile:
    picked = []
    for card in hand:
        if wanted[card]:
            wanted[card] -= 1
            picked.append(card)
    return tuple(picked)
