"""Information-set Monte Carlo search: try each move in many deals that fit the view."""

import random
from itertools import count
from math import sqrt
from typing import Any

import attrs

from .._engine.state_fields import FINISHED, TURN
from .._game.state import State
from .._game.view import View
from .._values.actions import Action, CallUno, Catch, Challenge, Play
from ._hunches import Hunches
from ._options import sensible_actions
from ._prospects import prospects
from ._sampling import sample_state
from ._tips import Situation, TipsBot, advice_in

_MOST_CANDIDATES = 5
_SHORTEST_PLAYOUT, _LONGEST_PLAYOUT = 4, 50
_CAUTION = 0.5  # standard errors by which a move must beat the advice


@attrs.frozen(getstate_setstate=False)
class SearchBot:
    """Starts from the advice of `tips`, and departs from it where the playouts clearly disagree."""

    chance: random.Random
    playouts: int
    hunches: Hunches = attrs.field(factory=Hunches)

    def __setstate__(self, stored: dict[str, Any]) -> None:
        for name, value in stored.items():
            if name == "hunches_as_data":
                name, value = "hunches", Hunches.from_data(value)
            object.__setattr__(self, name, value)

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
    for move in count():
        if seat in state.places:
            return 1 - state.places.index(seat) / (len(state.hands) - 1)
        if state.phase in FINISHED:
            return float(seat in state.winners or state.round_winner in state.side_of(seat))
        is_calm = state.phase == TURN and not state.penalty
        if move >= (_SHORTEST_PLAYOUT if is_calm else _LONGEST_PLAYOUT):
            break
        state = state.apply(advice_in(state))
    return prospects(state, seat) * (1 - len(state.places) / (len(state.hands) - 1))


def _proven_gain(gains: list[float]) -> float:
    """The mean, less an allowance for luck."""
    mean = sum(gains) / len(gains)
    return mean - _CAUTION * sqrt(sum((gain - mean) ** 2 for gain in gains)) / len(gains)
