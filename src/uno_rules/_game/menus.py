"""Legal actions in the order in which a person looks for them."""

from .._values.actions import Action, Play
from .._values.cards import sort_cards
from .view import View


def menu_of(view: View) -> list[Action]:
    """Single cards in the order of the sorted hand, then the other actions, then longer plays."""
    places = {card: place for place, card in enumerate(sort_cards(view.hand))}

    def place(action: Action) -> tuple[int, int]:
        if not isinstance(action, Play):
            return 1, 0
        return len(action.cards) if action.cards[1:] else 0, places[action.cards[0]]

    return sorted(view.legal_actions(), key=place)
