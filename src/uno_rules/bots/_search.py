"""Information-set Monte Carlo search: try each move in many deals that fit the view."""

import random
from math import sqrt

import attrs

from .._engine.table import FINISHED, TURN
from .._state import State
from .._values.actions import Action, CallUno, Catch, Challenge, Play
from .._view import View
from ._hunches import Hunches
from ._prospects import prospects
from ._sampling import sample_state
from ._tips import Situation, TipsBot, advice_in, sensible_actions

_MOST_CANDIDATES = 5
_SHORTEST_PLAYOUT, _LONGEST_PLAYOUT = 4, 50
_CAUTION = 0.5  # standard errors by which a move must beat the advice


@attrs.frozen
class SearchBot:
    """Starts from the advice of `tips`, and departs from it where the playouts clearly disagree."""

    chance: random.Random
    playouts: int
    hunches: Hunches = attrs.field(factory=Hunches)

    def act(self, view: View) -> Action | None:
        self.hunches.update(view)
        advice = TipsBot(self.chance).act(view)
        if advice is None or isinstance(advice, CallUno | Catch):
            return advice
        candidates = _candidates(view, advice)[: self.playouts]
        if len(candidates) == 1:
            return advice
        # Each deal serves all candidates, so that its luck cancels out of their differences.
        gains: dict[Action, list[float]] = {action: [] for action in candidates}
        for _ in range(self.playouts // len(candidates)):
            world = self.hunches.imposed_on(sample_state(view, seed=self.chance.getrandbits(64)))
            results = [_play_out(world.apply(action), action.seat) for action in candidates]
            for action, result in zip(candidates, results, strict=True):
                gains[action].append(result - results[0])
        return max(candidates, key=lambda action: _proven_gain(gains[action]))


def _candidates(view: View, advice: Action) -> list[Action]:
    """The advice first, then the next best moves that really differ from it."""
    legal = sensible_actions(view)
    called = {it.cards for it in legal if isinstance(it, Play) and it.uno}
    others = [
        action
        for action in legal
        # Random deals nearly always hold a bluff, and real players mostly do not.
        if action != advice and not isinstance(action, Challenge)
        if not (isinstance(action, Play) and action.cards in called and not action.uno)
    ]
    others.sort(key=Situation.in_view(view, advice.seat).merit, reverse=True)
    return [advice, *others][:_MOST_CANDIDATES]


def _play_out(state: State, seat: int) -> float:
    """The seat's prospects after everybody has followed the advice for a few moves."""
    for move in range(_LONGEST_PLAYOUT):
        if state.phase in FINISHED:
            return float(state.round_winner in state.side_of(seat))
        if move >= _SHORTEST_PLAYOUT and state.phase == TURN and not state.penalty:
            break
        state = state.apply(advice_in(state))
    return prospects(state, seat)


def _proven_gain(gains: list[float]) -> float:
    """The mean, less an allowance for luck."""
    mean = sum(gains) / len(gains)
    return mean - _CAUTION * sqrt(sum((gain - mean) ** 2 for gain in gains)) / len(gains)
