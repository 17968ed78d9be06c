"""The cards that plugins put on show, by the hook `visible_cards`."""

from collections import Counter

from .._values.cards import Card
from .._values.errors import PluginError
from .draft import as_table
from .state_fields import Pile, Table


def cards_on_show(state: Table, seat: int | None) -> tuple[Pile, ...]:
    """By seat number, the cards that plugins let this seat see, in the order of the hand."""
    table, shown = as_table(state), [Counter[Card]() for _ in state.hands]
    for plugin, visible_cards in state.rules._hooks.visible_cards.items():
        for owner, cards in (visible_cards(table, seat) or {}).items():
            if not 0 <= owner < len(shown):
                raise PluginError(
                    f"variant {plugin!r} shows the cards of seat {owner}, which does not exist"
                )
            shown[owner] |= Counter(cards)
    return tuple(map(_in_hand_order, state.hands, shown))


def _in_hand_order(hand: Pile, wanted: Counter[Card]) -> Pile:
    """Those of the wanted cards that the hand holds, in its order."""
    picked = []
    for card in hand:
        if wanted[card]:
            wanted[card] -= 1
            picked.append(card)
    return tuple(picked)
