"""Building a whole state from a view, with the cards that the seat cannot see dealt at random."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle, islice

import attrs

from .._engine.state_fields import PUBLIC_FIELDS, Backs, Draft, Pile, StateFields, make_copier
from .._values.cards import Card
from .._values.rng import Rng
from .view_fields import ViewFields, known_cards

_copy_public_fields = make_copier(Draft, PUBLIC_FIELDS)
_HIDDEN_FIELDS = [it for it in attrs.fields(StateFields) if it.name not in PUBLIC_FIELDS]


def sample_draft(
    view: ViewFields, seed: int | None, cards: tuple[list[Pile], list[Card]] | None = None
) -> Draft:
    """A draft that the view's seat could not tell from the real state.

    `cards` is what each hand must hold, by seat number, and the cards that are left to deal. By
    default those are the view's `known_cards` and `unseen_cards`.
    """
    draft: Draft = _copy_public_fields(view)
    for field in _HIDDEN_FIELDS:  # in case one is not set below
        setattr(draft, field.name, field.default)
    draft._rng, draft._draw_step = Rng.from_seed(seed), view._draw_step
    draft._memories = tuple(
        variant.memory(**view.memory.get(variant.name, {}))
        for variant in view.rules._plugins_with_memory
        if variant.memory
    )
    held, unseen = cards or (known_cards(view), unseen_cards(view))
    rest = _shuffle(draft, unseen)
    draft.hands = _fill_up(held, view.hand_sizes, rest)
    draft.draw_pile = tuple(rest)
    draft._left_hands = _sample_left_hands(draft)
    draft.backs = _sample_backs(draft, view)
    hand = draft.hands[view.turn]
    drawn_at = draft._drawn_at or range(len(hand) - view.drawn_count, len(hand))
    draft.drawn = view.drawn or tuple(hand[index] for index in drawn_at)
    evidence = view._challenge
    draft._challenge = evidence and attrs.evolve(evidence, hand=draft.hands[evidence.seat])
    return draft


def unseen_cards(view: ViewFields) -> list[Card]:
    """The cards that the view shows neither among the discards nor in a hand."""
    return _rest_of(view.deck, chain(view.discard_pile, *known_cards(view)))


def _sample_left_hands(draft: Draft) -> tuple[Pile, ...]:
    """What leavers may have held. Their cards went back into play, so any may be among them."""
    cards = cycle(draft.draw_pile[::-1] or draft.deck)
    return tuple(tuple(islice(cards, leaver.hand_size)) for leaver in draft._leavers)


def _sample_backs(draft: Draft, view: ViewFields) -> Backs | None:
    """For two-sided cards, the backs that the view shows, and random ones for the rest."""
    if view.backs is None:
        return None
    known_of_hands = [backs or () for backs in view.backs]
    known_of_draw_pile = (view.draw_back,) if view.draw_back else ()
    known = [*known_of_hands, known_of_draw_pile, ()]
    sizes = [*view.hand_sizes, view.draw_size, len(view.discard_pile)]
    other_side = view.rules._cards.deck_sides[1 - draft._side_up]
    rest = _shuffle(draft, _rest_of(other_side.deck, chain(*known)))
    *hands, draw_pile, discard_pile = _fill_up(known, sizes, rest)
    return Backs(tuple(hands), draw_pile, discard_pile)


def _rest_of(deck: Pile, taken: Iterable[Card]) -> list[Card]:
    """The deck without the taken cards. Subtracting two counters takes twice as long."""
    to_leave_out, rest = Counter(taken), []
    for card in deck:
        if to_leave_out.get(card):
            to_leave_out[card] -= 1
        else:
            rest.append(card)
    return rest


def _shuffle(draft: Draft, cards: list[Card]) -> Iterator[Card]:
    """Shuffle the cards with the draft's generator, and move that on."""
    shuffled, draft._rng = draft._rng.shuffle(cards)
    return iter(shuffled)


def _fill_up(piles: Sequence[Pile], sizes: Iterable[int], rest: Iterator[Card]) -> tuple[Pile, ...]:
    """The piles, each brought up to its size with cards from `rest`."""
    pairs = zip(piles, sizes, strict=True)
    return tuple((*pile, *islice(rest, size - len(pile))) for pile, size in pairs)
