"""Building a play one card at a time, for tap-by-tap clients and the environments."""

from collections import Counter
from collections.abc import Iterable

import attrs

from .._engine.state_fields import Pile
from .._values.actions import Action, ChooseColor, Play
from .._values.cards import Card


@attrs.frozen
class NextSteps:
    """What can follow some picked cards, from `View.next_steps`. Each leads to a legal action."""

    cards: tuple[Card, ...]
    """The cards that may be picked next."""
    colors: tuple[str, ...]
    """The colours that may be named now: for the picked wild, or with no card, when asked."""
    plays: tuple[Play, ...]
    """The finished plays of just the picked cards: one for each colour, and for the call."""


def steps_after(legal: Iterable[Action], picked: Pile) -> NextSteps:
    """Find what can follow the picked cards among the legal actions."""
    cards: dict[Card, None] = {}
    colors: dict[str, None] = {}
    plays = []
    for action in legal:
        if type(action) is not Play:
            if type(action) is ChooseColor and not picked:
                colors[action.color] = None
        elif not picked:
            cards[action.cards[0]] = None
        elif action.cards[0] is picked[0]:
            if len(action.cards) > len(picked):
                cards |= dict.fromkeys(_next_cards(action.cards, picked))
            elif play := _in_picked_order(action, picked):
                plays.append(play)
                if play.color:
                    colors[play.color] = None
    return NextSteps(tuple(cards), tuple(colors), tuple(plays))


def _next_cards(cards: Pile, picked: Pile) -> Pile:
    """The cards of a play that may be picked next. All but its first and last go in any order."""
    between, picked_between = Counter(cards[1:-1]), Counter(picked[1:])
    if not picked_between <= between:
        return ()
    return tuple(between - picked_between) or cards[-1:]


def _in_picked_order(play: Play, picked: Pile) -> Play | None:
    """The play with its cards in the picked order, or `None` if other cards were picked."""
    if play.cards == picked:
        return play
    is_same = play.cards[-1] is picked[-1] and Counter(play.cards) == Counter(picked)
    return Play(play.seat, picked, play.color, play.uno) if is_same else None
