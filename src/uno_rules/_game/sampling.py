"""From a view back to a whole state that the seat could not tell from the real one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import attrs

from .._engine.draft import Draft
from .._engine.facts import NOTED_FACTS, Backs, Pile
from .._values.cards import Card
from .._values.chance import Chance
from .._values.copying import make_copier
from .seen import PUBLIC_FACTS, Seen, known_cards

_with_public_facts = make_copier(Draft, PUBLIC_FACTS)


def sample_draft(view: Seen, seed: int | None) -> Draft:
    draft: Draft = _with_public_facts(view)
    for name, value in zip(NOTED_FACTS, view._noted, strict=True):
        setattr(draft, name, value)
    draft._chance, draft.events, draft._draw_step = Chance.from_seed(seed), (), view._draw_step
    draft._memories = tuple(
        variant.memory(**view.memory.get(variant.name, {}))
        for variant in view.rules._with_memory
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


def _sample_backs(draft: Draft, view: Seen) -> Backs | None:
    if view.backs is None:
        return None
    known = [
        *(backs or () for backs in view.backs),
        (view.draw_back,) if view.draw_back else (),
        (),
    ]
    unseen = _shuffled_rest(draft, view.rules._cards.sides[1 - draft._side_up].deck, chain(*known))
    sizes = (*view.hand_sizes, view.draw_size, len(view.discard_pile))
    *hands, draw_pile, discard_pile = _filled(known, sizes, unseen)
    return Backs(tuple(hands), draw_pile, discard_pile)


def _shuffled_rest(draft: Draft, deck: Pile, seen: Iterable[Card]) -> Iterator[Card]:
    rest, draft._chance = draft._chance.shuffle(list((Counter(deck) - Counter(seen)).elements()))
    return iter(rest)


def _filled(known: list[Pile], sizes: Iterable[int], unseen: Iterator[Card]) -> tuple[Pile, ...]:
    pairs = zip(known, sizes, strict=True)
    return tuple((*cards, *islice(unseen, size - len(cards))) for cards, size in pairs)
