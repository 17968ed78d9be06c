"""Guessing at the whole state."""

from .._game.sampling import sample_draft
from .._game.state import State
from .._game.view import View


def sample_state(view: View, *, seed: int | None = None) -> State:
    """A state that gives this view, `events` aside, with the unseen cards dealt at random.

    It knows the view alone, not the cards that passed by earlier. Cards and backs that are on
    show stay where they are. Hidden fields of a plugin's memory take their defaults.
    """
    return sample_draft(view, seed).freeze(State)
