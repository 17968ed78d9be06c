"""What a host relies on: views keep secrets, and saves keep everything."""

import json
import random
from collections.abc import Iterable

import attrs

from .._saving.states import dumps, loads
from .._state import State
from .._values.actions import Action
from .._values.chance import Chance
from .._values.errors import IllegalAction
from ._invariants import require


def redealt(state: State, seat: int | None, chance: random.Random) -> State:
    """The same state, but for everything that the seat cannot see."""
    hidden = [other for other, hand in enumerate(state.view(seat).hands) if hand is None]
    cards = [*state.draw_pile, *(card for other in hidden for card in state.hands[other])]
    chance.shuffle(cards)
    hands = list(state.hands)
    for other in hidden:
        hands[other] = tuple(cards.pop() for _ in hands[other])
    challenge = state._challenge
    return attrs.evolve(
        state,
        hands=tuple(hands),
        draw_pile=tuple(cards),
        drawn=hands[state.turn][: len(state.drawn)] if state.turn in hidden else state.drawn,
        challenge=challenge and attrs.evolve(challenge, hand=hands[challenge.seat]),
        chance=Chance.from_seed(chance.getrandbits(64)),
    )


def check_secrecy(
    state: State, seat: int | None, sent: Iterable[Action], chance: random.Random
) -> None:
    twin, view = redealt(state, seat, chance), state.view(seat)
    require(twin.view(seat) == view, f"the view of seat {seat} depends on hidden cards")
    data = view.to_dict()
    require(json.loads(json.dumps(data)) == data, "the view is not plain JSON data")
    for event in view.events:
        require(event.describe(), f"{event!r} has no description for seat {seat}")
    for action in sent:
        if action.seat == seat:
            same = _verdict(state, action) == _verdict(twin, action)
            require(same, f"the answer to '{action}' depends on hidden cards")


def check_saving(state: State) -> State:
    """Gives the state as it comes back from a save."""
    loaded = loads(dumps(state), plugins=[type(variant) for variant in state.rules.variants])
    require(loaded == state and hash(loaded) == hash(state), "the state does not survive a save")
    return loaded


def _verdict(state: State, action: Action) -> tuple[str, str] | None:
    try:
        state.apply(action)
    except IllegalAction as refusal:
        return refusal.code, str(refusal)
    return None
