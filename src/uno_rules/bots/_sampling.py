"""From a view back to a whole state that the seat could not tell from the real one."""

from collections import Counter

import attrs

from .._engine.table import Draft
from .._state import State
from .._values.cards import Card
from .._values.chance import Chance
from .._view import View


def sample_state(view: View, *, seed: int | None = None) -> State:
    """A state that gives this view, `events` aside, with the unseen cards dealt at random.

    It knows the view alone, not the cards that passed by earlier. Hidden fields of a variant's
    memory take their defaults.
    """
    chance, notes = Chance.from_seed(seed), view._bookkeeping
    seen = Counter(view.discard_pile + sum(filter(None, view.hands), ()))
    unseen, chance = chance.shuffle(list((Counter(view.rules.deck) - seen).elements()))
    hands: list[tuple[Card, ...]] = []
    for hand, size in zip(view.hands, view.hand_sizes, strict=True):
        if hand is None:
            hand, unseen = unseen[:size], unseen[size:]
        hands.append(hand)
    challenge = notes.challenge and attrs.evolve(notes.challenge, hand=hands[notes.challenge.seat])
    drawn = view.drawn or hands[view.turn][len(hands[view.turn]) - view.drawn_count :]
    return Draft(
        rules=view.rules,
        seats=view.seats,
        active=view.active,
        hands=tuple(hands),
        scores=view.scores,
        chance=chance,
        memories=tuple(
            variant.memory(**view.memory.get(variant.name, {}))
            for variant in view.rules.variants
            if variant.memory
        ),
        draw_pile=unseen,
        discard_pile=view.discard_pile,
        color=view.color,
        turn=view.turn,
        direction=view.direction,
        phase=view.phase,
        penalty=view.penalty,
        penalty_card=view.penalty_card,
        exposed=view.exposed,
        drawn=drawn,
        round=view.round,
        ply=view.ply,
        round_winner=view.round_winner,
        winners=view.winners,
        starter=notes.starter,
        passes=notes.passes,
        skips=notes.skips,
        draw_step=notes.draw_step,
        challenge=challenge,
        questions=notes.questions,
    ).freeze(State)
