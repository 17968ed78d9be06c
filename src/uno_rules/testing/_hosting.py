"""Checking that a state survives a save."""

from .._game.state import State
from .._saving.states import dumps, loads
from ._invariants import require
from ._secrecy import check_secrecy, redealt

__all__ = ["check_saving", "check_secrecy", "redealt"]


def check_saving(state: State) -> State:
    """Check that a state is equal after a save, and return it as it was opened."""
    loaded = loads(dumps(state), plugins=map(type, state.rules._plugins))
    require(loaded == state and hash(loaded) == hash(state), "the state does not survive a save")
    return loaded
