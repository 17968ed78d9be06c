"""A quick guess at who will win a round, so that a playout need not run to its end."""

from math import exp, log

from .._game.state import State

# From `tools/fit_prospects.py`: a logistic regression on duels between `tips` bots.
_WEIGHTS = (
    -0.004,
    -0.499,
    -0.252,
    0.693,
    0.211,
    2.157,
    -0.495,
    0.149,
    0.142,
    -0.055,
    -0.135,
    -0.17,
    1.858,
)


def traits(state: State, seat: int) -> tuple[float, ...]:
    hand, faces = state.hands[seat], state.rules.faces
    size, on_turn = len(hand), seat == state.turn
    wilds = sum(card.is_wild for card in hand)
    penalties = sum(faces[card].penalty for card in hand)
    extra_turns = sum(bool(faces[card].skips or faces[card].reverses) for card in hand)
    colors = len({card.color for card in hand} - {None})
    in_color = sum(card.color == state.color for card in hand)
    can_play = not state.rules._cards.matches[state.color][state.top.rank].isdisjoint(hand)
    return (
        *(size, log(size), colors, in_color / size),
        *(wilds, wilds / size, wilds == size),
        *(penalties, extra_turns, extra_turns / size),
        *(on_turn, on_turn and can_play, (on_turn and can_play) / size),
    )


def prospects(state: State, seat: int) -> float:
    """The chance that the seat's side wins the round."""
    strengths = {
        other: sum(w * trait for w, trait in zip(_WEIGHTS, traits(state, other), strict=True))
        for other in state.active
    }
    best = max(strengths.values())
    odds = {other: exp(strength - best) for other, strength in strengths.items()}
    return sum(odds.get(partner, 0) for partner in state.side_of(seat)) / sum(odds.values())
