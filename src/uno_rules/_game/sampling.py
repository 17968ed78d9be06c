"""From a view back to a whole state that the seat could not tell from the real one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import attrs

from .._engine.draft import Draft
from .._engine.state_fields import BOOKKEEPING_FIELDS, Backs, Pile
from .._util.copying import make_copier
from .._util.pickling import fill_defaults
from .._values.cards import Card
from .._values.rng import Rng
from .view_fields import PUBLIC_FIELDS, ViewFields, known_cards

_with_public_facts = make_copier(Draft, PUBLIC_FIELDS)


def sample_draft(view: ViewFields, seed: int | None) -> Draft:
    draft: Draft = _with_public_facts(view)
    fill_defaults(draft)  # for any hidden field that is not set below
    for name, value in zip(BOOKKEEPING_FIELDS, view._bookkeeping, strict=True):
        setattr(draft, name, value)
    draft._rng, draft.events, draft._draw_step = Rng.from_seed(seed), (), view._draw_step
    draft._memories = tuple(
        variant.memory(**view.memory.get(variant.name, {}))
        for variant in view.rules._plugins_with_memory
        if variant.memory
    )
    known = known_cards(view)
    unseen = _shuffled_rest(draft, draft.deck, chain(view.discard_pile, *known))
    draft.hands, draft.draw_pile = _filled(known, view.hand_sizes, unseen), tuple(unseen)
    draft.backs = _sample_backs(draft, view)
    hand = draft.hands[view.turn]
    drawn_at = draft._drawn_at or range(len(hand) - view.drawn_count, len(hand))
    draft.drawn = view.drawn or tuple(hand[place] for place in drawn_at)
    evidence = view._challenge
    draft._challenge = evidence and attrs.evolve(evidence, hand=draft.hands[evidence.seat])
    return draft


def _sample_backs(draft: Draft, view: ViewFields) -> Backs | None:
    if view.backs is None:
        return None
    known = [
        *(backs or () for backs in view.backs),
        (view.draw_back,) if view.draw_back else (),
        (),
    ]
    unseen = _shuffled_rest(
        draft, view.rules._cards.deck_sides[1 - draft._side_up].deck, chain(*known)
    )
    sizes = (*view.hand_sizes, view.draw_size, len(view.discard_pile))
    *hands, draw_pile, discard_pile = _filled(known, sizes, unseen)
    return Backs(tuple(hands), draw_pile, discard_pile)


def _shuffled_rest(draft: Draft, deck: Pile, seen: Iterable[Card]) -> Iterator[Card]:
    rest, draft._rng = draft._rng.shuffle(list((Counter(deck) - Counter(seen)).elements()))
    return iter(rest)


def _filled(known: list[Pile], sizes: Iterable[int], unseen: Iterator[Card]) -> tuple[Pile, ...]:
    pairs = zip(known, sizes, strict=True)
    return tuple((*cards, *islice(unseen, size - len(cards))) for cards, size in pairs)
