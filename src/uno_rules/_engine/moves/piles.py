"""Moving cards between hands and piles.

Each movement goes by position, so that `on_both_sides` can repeat it on the backs of the cards.
"""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, Concatenate, ParamSpec, Protocol

from ..._values.effects import DISCARD_PILE, DRAW_PILE, Holder
from ..._values.rng import Rng
from ...events import (
    CardsMoved,
    Dealt,
    Discarded,
    HandPassed,
    HandsGathered,
    HandTurned,
    Shown,
    TurnedOver,
)
from ..state_fields import Backs, Draft, Pile

# Movements by position, with no rules and no events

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
    piles.hands += ((),)


def draw_from_top(piles: Piles, seat: int, count: int) -> None:
    hands = [*piles.hands]
    hands[seat] += piles.draw_pile[:count]
    piles.hands, piles.draw_pile = tuple(hands), piles.draw_pile[count:]


def reshuffle_discards(piles: Piles, rng: Rng) -> None:
    """Shuffle all discards but the top one, and put them under the draw pile."""
    piles.draw_pile += rng.shuffled(piles.discard_pile[:-1])
    piles.discard_pile = piles.discard_pile[-1:]


def discard_by_position(piles: Piles, seat: int, positions: Sequence[int]) -> None:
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


# What effects and cards do to hands


def move_hands(draft: Draft, moves: Sequence[tuple[int, int]], player: int) -> None:
    """Pass whole hands at once, each from a giver to a receiver."""
    moves = [(giver, receiver) for giver, receiver in moves if giver != receiver]
    for giver, receiver in moves:
        draft.report(HandPassed(giver, receiver, len(draft.hands[giver]), draft.hands[giver]))
    on_both_sides(draft, pass_hands, moves)
    if moves:
        _after_new_hands(draft, [receiver for _, receiver in moves], player)


def redeal_hands(draft: Draft, first: int, player: int) -> None:
    """Shuffle all hands together, and deal them out from the seat `first` on."""
    seats = draft.seats_from(first)
    draft.report(HandsGathered(sum(map(len, draft.hands))))
    on_both_sides(draft, shuffle_hands, seats, draft._rng)
    draft._rng = draft._rng.used()
    report_deal(draft, seats)
    _after_new_hands(draft, seats, player)


def report_deal(draft: Draft, seats: Sequence[int]) -> None:
    for seat in seats:
        draft.report(Dealt(seat, len(draft.hands[seat]), draft.hands[seat]))


def move_cards(draft: Draft, cards: Pile, source: Holder, target: Holder) -> None:
    """Move cards between hands and piles, without their effects."""
    if not cards or source == target:
        return
    positions = positions_of(movable_cards(draft, source), cards)
    if source == draft.turn and draft.drawn:
        _forget_drawn(draft, positions)
    if draft.exposed in (source, target):
        draft.exposed = None
    on_both_sides(draft, transfer, source, positions, target)
    if target == DISCARD_PILE:
        draft.report(Discarded(source, cards))
        return
    draft.report(CardsMoved(source, target, len(cards), cards))
    if source == DISCARD_PILE:
        draft.report(Shown(target, cards))


def turn_over(draft: Draft) -> None:
    """Turn over each hand, and each pile as a whole. The card that comes up sets the colour."""
    backs = draft.backs
    assert backs is not None
    draft.backs = Backs(draft.hands, draft.draw_pile[::-1], draft.discard_pile[::-1])
    draft.hands = backs.hands
    draft.draw_pile, draft.discard_pile = backs.draw_pile[::-1], backs.discard_pile[::-1]
    draft._side_up, draft.color = 1 - draft._side_up, draft.top.color
    draft.report(TurnedOver(draft.discard_pile))
    for seat in draft.active:
        if draft.hands[seat]:
            draft.report(HandTurned(seat, draft.hands[seat]))


def _after_new_hands(draft: Draft, seats: Sequence[int], player: int) -> None:
    """Settle who is exposed, and forget the drawn cards, after these seats got other hands."""
    draft.exposed, options = None, draft.rules.options
    if options.call_after_swap and options.uno_penalty:
        with_one_card = (it for it in draft.seats_from(player) if len(draft.hands[it]) == 1)
        draft.exposed = next((seat for seat in with_one_card if seat in seats), None)
    if draft.turn in seats:
        draft.drawn = draft._drawn_at = ()


def _forget_drawn(draft: Draft, taken: list[int]) -> None:
    """Remove from `drawn` the cards at these positions, which are leaving the hand."""
    hand = draft.hands[draft.turn]
    # Without `_drawn_at` equal cards are alike, and the drawn ones came last.
    last = len(hand) - 1
    positions = draft._drawn_at or [last - it for it in positions_of(hand[::-1], draft.drawn)]
    kept = [position for position in positions if position not in taken]
    draft.drawn = tuple(hand[position] for position in kept)
    if draft.backs:
        draft._drawn_at = tuple(position - sum(it < position for it in taken) for position in kept)
