"""Who gets to act first when several seats could."""

import random

from ._state import State


def race_order(state: State, chance: random.Random) -> list[int]:
    """The seats that can act, the seat on turn among them, in an order that favours none."""
    if state.exposed is None and not state.rules._hooks.extra_leads:
        return [state.turn]
    seats = [seat for seat in state.seats if seat == state.turn or state.legal_actions(seat)]
    chance.shuffle(seats)
    return seats
