"""What a host relies on: views keep secrets, and saves keep everything."""

import json
import random
from collections.abc import Iterable, Sequence

import attrs

from .._engine.moves.piles import positions_of
from .._engine.state_fields import Backs, Pile
from .._game.state import State
from .._game.view_fields import known_cards
from .._saving.states import dumps, loads
from .._values.actions import Action
from .._values.errors import IllegalAction
from .._values.rng import Rng
from ._invariants import require


def redealt(
    state: State, seat: int | None, chance: random.Random, kept: dict[int, Pile] | None = None
) -> State:
    """The same state, but for everything that the seat cannot see. `kept` cards stay too."""
    view = state.view(seat)
    known = known_cards(view)
    fixed = [positions_of(hand, cards) for hand, cards in zip(state.hands, known, strict=True)]
    for owner, cards in (kept or {}).items():
        fixed[owner] += positions_of(state.hands[owner], cards)
    *hands, draw_pile = _shuffled_together([*state.hands, state.draw_pile], [*fixed, ()], chance)
    hand, challenge = hands[state.turn], state._challenge
    drawn_at = state._drawn_at or positions_of(state.hands[state.turn], state.drawn)
    return attrs.evolve(
        state,
        hands=tuple(hands),
        draw_pile=draw_pile,
        backs=state.backs and _other_backs(state.backs, view.backs or (), chance),
        drawn=tuple(hand[place] for place in drawn_at),
        challenge=challenge and attrs.evolve(challenge, hand=hands[challenge.seat]),
        rng=Rng.from_seed(chance.getrandbits(64)),
    )


def _other_backs(backs: Backs, seen: Sequence[Pile | None], chance: random.Random) -> Backs:
    piles = [*backs.hands, backs.draw_pile, backs.discard_pile]
    fixed: list[Sequence[int]] = [*(range(len(it or ())) for it in seen), [0], ()]
    *hands, draw_pile, discard_pile = _shuffled_together(piles, fixed, chance)
    return Backs(tuple(hands), draw_pile, discard_pile)


def _shuffled_together(
    piles: list[Pile], fixed: Sequence[Sequence[int]], chance: random.Random
) -> list[Pile]:
    pairs = list(zip(piles, fixed, strict=True))
    free = [card for pile, stay in pairs for place, card in enumerate(pile) if place not in stay]
    chance.shuffle(free)
    return [
        tuple(card if place in stay else free.pop() for place, card in enumerate(pile))
        for pile, stay in pairs
    ]


def check_secrecy(
    state: State, seat: int | None, sent: Iterable[Action], chance: random.Random
) -> None:
    twin, view = redealt(state, seat, chance), state.view(seat)
    data = view.to_dict()
    require(json.loads(json.dumps(data)) == data, "the view is not plain JSON data")
    for event in view.events:
        require(event.describe(), f"{event!r} has no description for seat {seat}")
    if (twins_view := twin.view(seat)).shown != view.shown:
        return  # a variant shows cards for what they are, so the seat could tell the two apart
    require(twins_view == view, f"the view of seat {seat} depends on hidden cards")
    for action in sent:
        if action.seat == seat:
            same = _verdict(state, action) == _verdict(twin, action)
            require(same, f"the answer to '{action}' depends on hidden cards")


def check_saving(state: State) -> State:
    """Gives the state as it comes back from a save."""
    loaded = loads(dumps(state), plugins=map(type, state.rules._plugins))
    require(loaded == state and hash(loaded) == hash(state), "the state does not survive a save")
    return loaded


def _verdict(state: State, action: Action) -> tuple[str, str] | None:
    try:
        state.apply(action)
    except IllegalAction as refusal:
        return refusal.code, str(refusal)
    return None
