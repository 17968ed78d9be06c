"""Checking that a view and a refusal give away no hidden card."""

import json
import random
from collections.abc import Iterable, Sequence

import attrs

from .._engine.moves.piles import positions_of
from .._engine.state_fields import Backs, Pile
from .._game.state import State
from .._game.view_fields import known_cards
from .._values.actions import Action
from .._values.errors import IllegalAction
from .._values.rng import Rng
from ._invariants import require


def redealt(
    state: State, seat: int | None, rng: random.Random, kept: dict[int, Pile] | None = None
) -> State:
    """The state with all cards that the seat cannot see reshuffled, except those in `kept`."""
    view = state.view(seat)
    known = known_cards(view)
    fixed = [positions_of(hand, cards) for hand, cards in zip(state.hands, known, strict=True)]
    for owner, cards in (kept or {}).items():
        fixed[owner] += positions_of(state.hands[owner], cards)
    *hands, draw_pile = _shuffled_together([*state.hands, state.draw_pile], [*fixed, ()], rng)
    hand, challenge = hands[state.turn], state._challenge
    drawn_at = state._drawn_at or positions_of(state.hands[state.turn], state.drawn)
    return attrs.evolve(
        state,
        hands=tuple(hands),
        draw_pile=draw_pile,
        backs=state.backs and _reshuffled_backs(state.backs, view.backs or (), rng),
        drawn=tuple(hand[index] for index in drawn_at),
        challenge=challenge and attrs.evolve(challenge, hand=hands[challenge.seat]),
        rng=Rng.from_seed(rng.getrandbits(64)),
    )


def _reshuffled_backs(backs: Backs, seen: Sequence[Pile | None], rng: random.Random) -> Backs:
    """Reshuffle the backs, except those in `seen` and that of the draw pile's top card."""
    piles = [*backs.hands, backs.draw_pile, backs.discard_pile]
    fixed: list[Sequence[int]] = [*(range(len(it or ())) for it in seen), [0], ()]
    *hands, draw_pile, discard_pile = _shuffled_together(piles, fixed, rng)
    return Backs(tuple(hands), draw_pile, discard_pile)


def _shuffled_together(
    piles: list[Pile], fixed: Sequence[Sequence[int]], rng: random.Random
) -> list[Pile]:
    """Shuffle cards among the piles. Each keeps its size, and its cards at the `fixed` indexes."""
    pairs = list(zip(piles, fixed, strict=True))
    free = [card for pile, stay in pairs for index, card in enumerate(pile) if index not in stay]
    rng.shuffle(free)
    return [
        tuple(card if index in stay else free.pop() for index, card in enumerate(pile))
        for pile, stay in pairs
    ]


def check_secrecy(
    state: State, seat: int | None, sent: Iterable[Action], rng: random.Random
) -> None:
    """Check that neither the seat's view nor the answers to `sent` change with hidden cards."""
    twin, view = redealt(state, seat, rng), state.view(seat)
    data = view.to_dict()
    require(json.loads(json.dumps(data)) == data, "the view is not plain JSON data")
    for event in view.events:
        require(event.describe(), f"{event!r} has no description for seat {seat}")
    if (twins_view := twin.view(seat)).shown != view.shown:
        return  # a variant shows cards for what they are, so the seat could tell the two apart
    require(twins_view == view, f"the view of seat {seat} depends on hidden cards")
    for action in sent:
        if action.seat == seat:
            same = _refusal_of(state, action) == _refusal_of(twin, action)
            require(same, f"the answer to '{action}' depends on hidden cards")


def _refusal_of(state: State, action: Action) -> tuple[str, str] | None:
    """The code and the message with which the action is refused; `None` if it is legal."""
    try:
        state.apply(action)
    except IllegalAction as refusal:
        return refusal.code, str(refusal)
    return None
