"""Moving cards between hands and piles, with no rules and no events.

Each movement goes by position, so that `on_both_sides` can repeat it on the backs of the cards.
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
    """What a movement changes: a draft, or a mutable copy of its backs."""

    hands: tuple[Pile, ...]
    draw_pile: Pile
    discard_pile: Pile


def on_both_sides(
    draft: Draft,
    movement: Callable[Concatenate[Piles, _Args], None],
    *args: _Args.args,
    **kwargs: _Args.kwargs,
) -> None:
    """Make a movement on the sides that are up, and on the backs if the cards have any."""
    movement(draft, *args, **kwargs)
    if old := draft.backs:
        backs: Any = SimpleNamespace(
            hands=old.hands, draw_pile=old.draw_pile, discard_pile=old.discard_pile
        )
        movement(backs, *args, **kwargs)
        draft.backs = Backs(**vars(backs))


def add_hand(piles: Piles) -> None:
    """Add an empty hand for a new seat number."""
    piles.hands += ((),)


def draw_from_top(piles: Piles, seat: int, count: int) -> None:
    """Move cards from the top of the draw pile to a hand."""
    hands = [*piles.hands]
    hands[seat] += piles.draw_pile[:count]
    piles.hands, piles.draw_pile = tuple(hands), piles.draw_pile[count:]


def reshuffle_discards(piles: Piles, rng: Rng) -> None:
    """Shuffle all discards but the top one, and put them under the draw pile."""
    piles.draw_pile += rng.shuffled(piles.discard_pile[:-1])
    piles.discard_pile = piles.discard_pile[-1:]


def discard_by_position(piles: Piles, seat: int, positions: Sequence[int]) -> None:
    """Move the cards at these positions of a hand to the top of the discards."""
    cards = _remove(piles, seat, positions)
    piles.discard_pile += cards


def discard_cards(piles: Piles, seat: int, cards: Pile) -> None:
    """Do what `discard_by_position` does, but faster, for cards that have no backs."""
    hands, rest = [*piles.hands], [*piles.hands[seat]]
    for card in cards:
        rest.remove(card)
    hands[seat] = tuple(rest)
    piles.hands, piles.discard_pile = tuple(hands), piles.discard_pile + cards


def transfer(piles: Piles, source: Holder, positions: Sequence[int], target: Holder) -> None:
    """Move cards to the end of a hand, under the draw pile, or just under the top discard."""
    moved = _remove(piles, source, positions)
    if isinstance(target, int):
        _set_hand(piles, target, piles.hands[target] + moved)
    elif target == DRAW_PILE:
        piles.draw_pile += moved
    else:
        piles.discard_pile = piles.discard_pile[:-1] + moved + piles.discard_pile[-1:]


def pass_hands(piles: Piles, moves: Sequence[tuple[int, int]]) -> None:
    """Move whole hands at once, each from a giver to a receiver."""
    hands = [*piles.hands]
    for giver, receiver in moves:
        hands[receiver] = piles.hands[giver]
    piles.hands = tuple(hands)


def shuffle_hands(piles: Piles, seats: Sequence[int], rng: Rng) -> None:
    """Shuffle all hands together, and deal them out to these seats."""
    gathered = [card for hand in piles.hands for card in hand]
    _deal_out(piles, rng.shuffled(gathered), seats)


def deal_from_top(piles: Piles, count: int, seats: Sequence[int]) -> None:
    """Replace all hands by dealing `count` cards in all from the draw pile to these seats."""
    _deal_out(piles, piles.draw_pile[:count], seats)
    piles.draw_pile = piles.draw_pile[count:]


def turn_up(piles: Piles, position: int) -> None:
    """Start the discards with this card of the draw pile. Those above it go to the bottom."""
    pile = piles.draw_pile
    piles.discard_pile, piles.draw_pile = (pile[position],), pile[position + 1 :] + pile[:position]


def movable_cards(piles: Piles, holder: Holder) -> Pile:
    """The cards that can be taken from a hand or a pile: all but the top discard."""
    if isinstance(holder, int):
        return piles.hands[holder]
    return piles.discard_pile[:-1] if holder == DISCARD_PILE else piles.draw_pile


def positions_of(pile: Pile, cards: Pile, among: Sequence[int] = ()) -> list[int]:
    """Find each card's first free position, `among` these if given. `ValueError` if it has none."""
    free = list(among or range(len(pile)))
    positions = []
    for card in cards:
        free_cards = [pile[position] for position in free]
        positions.append(free.pop(free_cards.index(card)))
    return positions


def _deal_out(piles: Piles, cards: Pile, seats: Sequence[int]) -> None:
    """Replace all hands by dealing these cards one at a time, in the order of `seats`."""
    hands: list[Pile] = [()] * len(piles.hands)
    for index, seat in enumerate(seats):
        hands[seat] = cards[index :: len(seats)]
    piles.hands = tuple(hands)


def _remove(piles: Piles, source: Holder, positions: Sequence[int]) -> Pile:
    """Take the cards at these positions out of a hand or a pile, and return them."""
    pile = piles.hands[source] if isinstance(source, int) else getattr(piles, source)
    rest = tuple(card for position, card in enumerate(pile) if position not in positions)
    if isinstance(source, int):
        _set_hand(piles, source, rest)
    else:
        setattr(piles, source, rest)
    return tuple(pile[position] for position in positions)


def _set_hand(piles: Piles, seat: int, cards: Pile) -> None:
    hands = [*piles.hands]
    hands[seat] = cards
    piles.hands = tuple(hands)
