"""Moving cards between hands and piles.

Each movement goes by position, so `on_both_sides` can repeat it on the backs of the cards.
"""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, Concatenate, ParamSpec, Protocol

from ..._values.effects import DISCARD_PILE, DRAW_PILE, Holder
from ..._values.rng import Rng
from ..draft import Draft
from ..state_fields import Backs, Pile

_Args = ParamSpec("_Args")


class Piles(Protocol):
    hands: tuple[Pile, ...]
    draw_pile: Pile
    discard_pile: Pile


def on_both_sides(
    draft: Draft,
    movement: Callable[Concatenate[Piles, _Args], None],
    *args: _Args.args,
    **kwargs: _Args.kwargs,
) -> None:
    movement(draft, *args, **kwargs)
    if draft.backs:
        on_backs(draft, movement, *args, **kwargs)


def on_backs(
    draft: Draft,
    movement: Callable[Concatenate[Piles, _Args], None],
    *args: _Args.args,
    **kwargs: _Args.kwargs,
) -> None:
    if old := draft.backs:
        backs: Any = SimpleNamespace(
            hands=old.hands, draw_pile=old.draw_pile, discard_pile=old.discard_pile
        )
        movement(backs, *args, **kwargs)
        draft.backs = Backs(**vars(backs))


def set_hand(piles: Piles, seat: int, cards: Pile) -> None:
    hands = [*piles.hands]
    hands[seat] = cards
    piles.hands = tuple(hands)


def add_hand(piles: Piles) -> None:
    piles.hands += ((),)


def draw_from_top(piles: Piles, seat: int, count: int) -> None:
    hands = [*piles.hands]
    hands[seat] += piles.draw_pile[:count]
    piles.hands, piles.draw_pile = tuple(hands), piles.draw_pile[count:]


def refill(piles: Piles, chance: Rng) -> None:
    piles.draw_pile += chance.shuffled(piles.discard_pile[:-1])
    piles.discard_pile = piles.discard_pile[-1:]


def lay_on_top(piles: Piles, seat: int, positions: Sequence[int]) -> None:
    laid = _take(piles, seat, positions)
    piles.discard_pile += laid


def lay_cards(piles: Piles, seat: int, cards: Pile) -> None:
    hands, rest = [*piles.hands], [*piles.hands[seat]]
    for card in cards:
        rest.remove(card)
    hands[seat] = tuple(rest)
    piles.hands, piles.discard_pile = tuple(hands), piles.discard_pile + cards


def transfer(piles: Piles, source: Holder, positions: Sequence[int], target: Holder) -> None:
    moved = _take(piles, source, positions)
    if isinstance(target, int):
        set_hand(piles, target, piles.hands[target] + moved)
    elif target == DRAW_PILE:
        piles.draw_pile += moved
    else:
        piles.discard_pile = piles.discard_pile[:-1] + moved + piles.discard_pile[-1:]


def pass_hands(piles: Piles, moves: Sequence[tuple[int, int]]) -> None:
    hands = [*piles.hands]
    for giver, receiver in moves:
        hands[receiver] = piles.hands[giver]
    piles.hands = tuple(hands)


def shuffle_hands(piles: Piles, seats: Sequence[int], chance: Rng) -> None:
    gathered = [card for hand in piles.hands for card in hand]
    deal_out(piles, chance.shuffled(gathered), seats)


def deal_out(piles: Piles, cards: Pile, seats: Sequence[int]) -> None:
    """Make these cards the hands, one at a time."""
    dealt = {seat: cards[place :: len(seats)] for place, seat in enumerate(seats)}
    piles.hands = tuple(dealt.get(seat, ()) for seat in range(len(piles.hands)))


def deal_from_top(piles: Piles, count: int, seats: Sequence[int]) -> None:
    deal_out(piles, piles.draw_pile[:count], seats)
    piles.draw_pile = piles.draw_pile[count:]


def turn_up(piles: Piles, position: int) -> None:
    """This card of the draw pile starts the discards, and those above it go under."""
    pile = piles.draw_pile
    piles.discard_pile, piles.draw_pile = (pile[position],), pile[position + 1 :] + pile[:position]


def movable_cards(piles: Piles, holder: Holder) -> Pile:
    if isinstance(holder, int):
        return piles.hands[holder]
    return piles.discard_pile[:-1] if holder == DISCARD_PILE else piles.draw_pile


def positions_of(pile: Pile, cards: Pile, among: Sequence[int] = ()) -> list[int]:
    """Where these cards lie, each the first of its kind; `ValueError` if one is missing."""
    free = list(among or range(len(pile)))
    return [free.pop([pile[place] for place in free].index(card)) for card in cards]


def _take(piles: Piles, source: Holder, positions: Sequence[int]) -> Pile:
    pile = piles.hands[source] if isinstance(source, int) else getattr(piles, source)
    rest = tuple(card for place, card in enumerate(pile) if place not in positions)
    if isinstance(source, int):
        set_hand(piles, source, rest)
    else:
        setattr(piles, source, rest)
    return tuple(pile[place] for place in positions)
