"""Which of its legal actions a bot looks at."""

from collections.abc import Sequence

from .._engine.listing import list_actions
from .._game.view import View
from .._values.actions import Action, CallUno, Catch, Choice
from ._sampling import sample_state

_LONGEST_LIST = 64


def is_pointless_call(view: View, action: Action) -> bool:
    """An early call gains nothing for a bot, whose plays carry the call anyway."""
    return isinstance(action, CallUno) and view.seat != view.exposed


def is_unasked(view: View, action: Action) -> bool:
    return isinstance(action, Choice) and view.seat not in view.waiting


def sensible_actions(view: View) -> Sequence[Action]:
    """The legal actions, without telling on a partner, and not more than can be weighed quickly."""
    legal = view.legal_actions()
    if len(legal) > _LONGEST_LIST and view.seat is not None:
        # What a seat may do depends on its view alone, so any sample lists the same.
        legal = list_actions(sample_state(view, seed=0), view.seat, largest_only=True) or legal
    side = next((side for side in view.sides if view.seat in side), ())
    return [
        action
        for action in legal
        if not (isinstance(action, Catch) and action.target in side)
        if not is_pointless_call(view, action)
    ]
