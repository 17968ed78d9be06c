"""Who gets to act first when several seats could."""

import random

from .._game.state import State


def acting_order(state: State, chance: random.Random) -> list[int]:
    """The seats that can act, the seat on turn among them, in an order that favours none."""
    hooks = state.rules._hooks
    if state.exposed is None and not (hooks.extra_leads or hooks.offer_actions or state.waiting):
        return [state.turn]
    seats = [seat for seat in state.seats if seat == state.turn or state.legal_actions(seat)]
    chance.shuffle(seats)
    return seats
